"""The one record of trouble, which the digest, `status`, `doctor` and the alerts all read.

Each subject is cleared only by its own success, so one thing that works cannot hide another.
"""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from approval_bot.core.times.clock import Clock
from approval_bot.core.trouble import Area, Trouble
from approval_bot.store import troubles
from approval_bot.store.database import Database
from approval_bot.text.scrub import well_formed

log = logging.getLogger(__name__)


class Troubles:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock
        self._stalls: dict[str, Trouble] = {}
        self._shared: list[Trouble] | None = None

    async def within(self, *areas: Area) -> list[Trouble]:
        """In the order of `areas`."""
        found = await troubles.every(self._db)
        if self._stalls or self._shared is not None:
            # The workers run in this process, which knows better than the table.
            found = [each for each in found if each.area is not Area.WORKER] + self.stalls()
        return [each for area in areas for each in found if each.area is area]

    async def apart_from_route(self) -> list[Trouble]:
        return await self.within(Area.JOB, Area.OTHER, Area.WORKER, Area.HOST)

    async def of(self, area: Area, subject: str) -> Trouble | None:
        return next(iter(await self._all_of(area, subject)), None)

    async def _all_of(self, area: Area, subject: str) -> list[Trouble]:
        return [each for each in await self.within(area) if each.subject == subject]

    async def record(
        self, area: Area, subject: str, cause: str, remedy: str = "", since: datetime | None = None
    ) -> None:
        """Say how a subject is doing. No cause means that it works."""
        await self.record_all(area, subject, [cause] if cause else [], remedy, since)

    async def record_all(
        self,
        area: Area,
        subject: str,
        causes: Sequence[str],
        remedy: str = "",
        since: datetime | None = None,
    ) -> None:
        """These causes take the place of all that the subject had."""
        known = await self._all_of(area, subject)
        since = known[0].since if known else since or self._clock()
        found = [Trouble(area, subject, well_formed(cause), remedy, since) for cause in causes]
        if found == known:
            return  # A write would wake the worker that has just failed.
        if found and area is Area.OTHER:  # The other areas log their failures in more detail.
            log.warning("Trouble with %s: %s", subject, found[0])
        async with self._db.transaction():
            await troubles.drop(self._db, area, subject)
            await troubles.add(self._db, found)

    async def clear(self, area: Area, subject: str) -> None:
        await self.record_all(area, subject, [])

    def stall(self, worker: str, cause: str) -> None:
        """A worker keeps failing. This stays in memory, as the database may be what fails."""
        known = self._stalls.get(worker)
        since = known.since if known else self._clock()
        self._stalls[worker] = Trouble(Area.WORKER, worker, cause, "", since)
        if known is None:
            self._db.on_change()

    def resume(self, worker: str) -> None:
        if self._stalls.pop(worker, None):
            self._db.on_change()

    def stalls(self) -> list[Trouble]:
        """Those of this process's own workers."""
        return [self._stalls[worker] for worker in sorted(self._stalls)]

    async def share_stalls(self) -> None:
        """Copy them to the table for other processes, if it can be written."""
        stalls = self.stalls()
        if stalls == self._shared:
            return
        with suppress(sqlite3.OperationalError):
            if stalls or any(each.area is Area.WORKER for each in await troubles.every(self._db)):
                async with self._db.transaction():
                    await troubles.drop(self._db, Area.WORKER)
                    await troubles.add(self._db, stalls)
            self._shared = stalls
