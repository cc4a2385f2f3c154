"""Hermes."""

from approval_bot.hosts.host import Host

HOST = Host(
    name="hermes",
    title="Hermes",
    variables=("HERMES_HOME",),
    training=None,
    start_event="pre_llm_call",
    pre_call_event="pre_tool_call",
    has_queue=True,
    reads_first_of=(".hermes.md", "AGENTS.md", "CLAUDE.md", ".cursorrules"),
    after_connecting="A running Hermes needs a restart: `hermes gateway restart`.",
)
