"""Noticing a "Remember…" that a hook has just recorded, so that its card need not wait a night."""

import asyncio
from contextlib import suppress

from approval_bot.capture import journal
from approval_bot.gateway.context import Gateway
from approval_bot.store import tasks

TASK = "standing-orders"
_MARK = b'"standing"'
_LATEST_FILES = 8
_MOST_BYTES = 1024 * 1024


class Watch:
    """It only looks for the hook's mark. A task reads the records, outside the bot's process."""

    def __init__(self) -> None:
        self._read_to: dict[str, int] = {}
        self._owed = False

    async def step(self, gateway: Gateway) -> bool:
        if await asyncio.to_thread(self._has_news, str(gateway.settings.inbox)) or self._owed:
            # A task that is already running may have passed this record.
            self._owed = not await tasks.add(gateway.db, TASK, "", "", gateway.now())
        return False

    def _has_news(self, inbox: str) -> bool:
        found, before, self._read_to = False, self._read_to, {}
        with suppress(OSError):
            for name in journal.names(inbox)[-_LATEST_FILES:]:
                with suppress(OSError), journal.open_file(inbox, name) as file:
                    end = file.seek(0, 2)
                    start = file.seek(max(before.get(name, 0), end - _MOST_BYTES))
                    # `read` sets aside as much memory as it is asked for, whatever is there.
                    found |= _MARK in file.read(max(0, end - start))
                    self._read_to[name] = file.tell()
        return found
