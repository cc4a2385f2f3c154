"""Claude Code."""

from approval_bot.hosts.host import Host

HOST = Host(
    name="claude-code",
    title="Claude Code",
    variables=("CLAUDE_CONFIG_DIR",),
    training=None,
    proof_needs_program=False,
    reads_first_of=("CLAUDE.md", "AGENTS.md"),
    after_connecting="Claude Code reads hooks when a session starts.",
)
