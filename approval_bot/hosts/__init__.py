"""Agent runtimes. Each has a folder, with its traits, its `driver` and its `transcript` format."""

from approval_bot.hosts import claude_code, codex, hermes, openclaw
from approval_bot.hosts.host import Host

ALL = (openclaw.HOST, hermes.HOST, claude_code.HOST, codex.HOST)
_BY_NAME = {host.name: host for host in ALL}
NAMES = tuple(_BY_NAME)


def named(name: str) -> Host:
    return _BY_NAME[name]
