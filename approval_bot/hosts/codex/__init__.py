"""Codex."""

from approval_bot.hosts.host import Host

HOST = Host(
    name="codex",
    title="Codex",
    variables=("CODEX_HOME",),
    training=None,
    reads_first_of=("AGENTS.override.md", "AGENTS.md"),
    after_connecting="Codex skips a new hook until you trust it: start Codex and type /hooks.",
)
