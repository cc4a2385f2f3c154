"""Look often and cheaply. Only when something has changed is it read, and not by the bot itself."""

import asyncio
import time
from datetime import timedelta
from pathlib import Path

from approval_bot.disk import stamps
from approval_bot.features.drift import ledger
from approval_bot.features.drift.survey import Survey, Surveyor
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Named
from approval_bot.gateway.runtime import children
from approval_bot.gateway.runtime.lull import Lull
from approval_bot.store import watched

LEAST_PAUSE = 5
_LONGEST_PAUSE = 900
_REST, _REST_WHEN_ASTIR = 4000, 1000
"""The pause between looks, as a multiple of the processor time that one takes."""
_ASTIR_SECONDS = 60
"""One outside change is often followed by another."""
_QUIET_SECONDS, _MOST_WAITS = 2, 15
_PROJECTS_EVERY = timedelta(minutes=10)
_PROJECTS_FROM = timedelta(days=30)
_READ_AND_REPORT = Named("features.drift.reporting:read_and_report")


class Watcher:
    def __init__(self) -> None:
        self._next = self._next_projects = self._astir_until = 0.0
        self._cost = float("inf")
        self._surveyor, self._lull = Surveyor(), Lull()

    async def step(self, gateway: Gateway) -> bool:
        if time.monotonic() < self._next:
            return False
        if time.monotonic() >= self._next_projects:
            await watched.note_projects(gateway.db, gateway.now() - _PROJECTS_FROM)
            self._next_projects = time.monotonic() + _PROJECTS_EVERY.total_seconds()
        revision, survey = await gateway.db.revision(), await self._surveyor.take(gateway)
        boot_files = [stamps.of_file(file) for file in survey.boot_files]
        if not self._lull.lasts(_sign(survey), boot_files, revision):
            async with gateway.lock("drift"):
                is_stale = revision != await gateway.db.revision()
                is_due = is_stale or await ledger.needs_reading(gateway, survey)
            if is_due:
                await self._look_closely(gateway, survey)
            self._lull.looked()
        self._rest(survey.cost)
        return False

    async def _look_closely(self, gateway: Gateway, survey: Survey) -> None:
        """A copy or an update takes a while, and should make one message."""
        for _ in range(_MOST_WAITS):
            await asyncio.sleep(_QUIET_SECONDS)
            earlier, survey = survey, await self._surveyor.take(gateway)
            if survey == earlier:
                break
        self._surveyor.forget_plugins()
        if await look_apart(gateway) and await watched.open_drifts(gateway.db):
            self._astir_until = time.monotonic() + _ASTIR_SECONDS

    def _rest(self, cost: float) -> None:
        # A look that walked the plugins is no measure of the next.
        usual, self._cost, now = min(cost, self._cost), cost, time.monotonic()
        rest = usual * (_REST_WHEN_ASTIR if now < self._astir_until else _REST)
        self._next = now + min(_LONGEST_PAUSE, max(LEAST_PAUSE, rest))


def _sign(survey: Survey) -> int:
    """It is kept between looks in place of the survey, which may be large."""
    return hash((frozenset(survey.items.items()), frozenset(survey.names)))


async def look(gateway: Gateway) -> None:
    """All of it in this process, as suits a command."""
    await watched.note_projects(gateway.db, gateway.now() - _PROJECTS_FROM)
    await _READ_AND_REPORT(gateway)


async def look_apart(gateway: Gateway) -> bool:
    """Whether anything had changed. A child process reads it, so that the bot stays small."""
    async with gateway.lock("drift"):
        is_due = await ledger.needs_reading(gateway, await Surveyor().take(gateway))
    if is_due:
        await children.call_with_gateway(gateway, _READ_AND_REPORT)
    return is_due


async def follow_targets(gateway: Gateway, left: set[Path]) -> None:
    """Stop watching the places that were left, and take the baseline of new ones."""
    await look(gateway)
