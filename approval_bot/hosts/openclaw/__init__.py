"""OpenClaw."""

from approval_bot.hosts.host import Host, Training

HOST = Host(
    name="openclaw",
    title="OpenClaw",
    variables=(
        *("OPENCLAW_HOME", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH", "OPENCLAW_PROFILE"),
        *("OPENCLAW_WORKSPACE_DIR", "OPENCLAW_GATEWAY_PORT"),
        *("OPENCLAW_NO_AUTO_UPDATE", "OPENCLAW_DISABLE_BONJOUR"),
    ),
    training=Training(
        usual_agent="main", program="openclaw", pupil=f"{__name__}.agent:OpenClawAgent"
    ),
    start_event="",
    pre_call_event="before_tool_call",
    has_queue=True,
    slow_to_prove=True,
)
