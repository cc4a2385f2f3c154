"""Signs of life for whatever supervises the bot: systemd's watchdog, or `approval-bot health`."""

import os
import socket
import time
from contextlib import suppress
from pathlib import Path

from approval_bot.core.errors import Refused
from approval_bot.disk.locks import runs_in
from approval_bot.gateway.context import Gateway

STALE_AFTER = 90
_FILE = "pulse"


class Pulse:
    def __init__(self) -> None:
        limit = os.environ.get("WATCHDOG_USEC", "")
        self.every = min(15, int(limit) / 4e6) if limit.isdecimal() and int(limit) else 15
        self._last = -self.every

    async def step(self, gateway: Gateway) -> bool:
        if time.monotonic() - self._last >= self.every / 2:
            # It stops if the event loop or a transaction hangs. A restart mends no broken route.
            await gateway.db.outside_version()
            self._last = time.monotonic()
            _tell_systemd(b"READY=1\nWATCHDOG=1")
            (gateway.settings.home / _FILE).touch()
        return False


def _tell_systemd(state: bytes) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link, suppress(BlockingIOError):
            link.setblocking(False)
            link.sendto(state, f"\0{address[1:]}" if address[0] == "@" else address)


def check(home: Path) -> None:
    """Refuses unless the bot runs and has shown life lately. It opens no database."""
    stopped = Refused(f"The bot is not running in {home}.", "Start it with `approval-bot run`.")
    try:
        silence = abs(time.time() - (home / _FILE).stat().st_mtime)
    except FileNotFoundError:
        raise stopped from None
    if not runs_in(home):
        raise stopped
    if silence > STALE_AFTER:
        raise Refused(f"The bot has shown no life for {silence:.0f} s.", "Restart it.")
