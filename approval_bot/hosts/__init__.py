"""Agent runtimes, one module each behind `protocol.Host`."""

from importlib import import_module

from approval_bot.hosts.protocol import Host

TITLES = {
    "openclaw": "OpenClaw",
    "hermes": "Hermes",
    "claude-code": "Claude Code",
    "codex": "Codex",
}
SLOW = ("openclaw",)
"""Hosts whose load proof takes half a minute and a gigabyte."""
WITH_QUEUE = ("openclaw", "hermes")


def named(name: str) -> Host:
    """Imported on demand, since the bot itself runs no host."""
    host: Host = import_module(f"{__name__}.{name.replace('-', '_')}").HOST
    return host
