"""Keep background work going: wake it on any change, and start it again when it fails."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from approval_bot.core.times.backoff import pause_after
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Worker
from approval_bot.gateway.runtime import lookout
from approval_bot.store.database import diagnose, is_damage
from approval_bot.store.migrate import NewerFormat

log = logging.getLogger(__name__)

SETTLE = 0.03
"""A pause before waking, so that the answer to a tap goes out first."""
BEAT = 5
"""Timers end on a multiple of this many seconds, since waking costs more than most steps do."""
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0
FAILURES_UNTIL_STALLED = 4


@dataclass
class _Ringer:
    bells: Sequence[asyncio.Event]
    _is_about_to: bool = False

    def ring_soon(self) -> None:
        if not self._is_about_to:
            self._is_about_to = True
            asyncio.get_running_loop().call_later(SETTLE, self._ring)

    def _ring(self) -> None:
        self._is_about_to = False
        for bell in self.bells:
            bell.set()


async def run_all(gateway: Gateway, workers: Sequence[Worker]) -> None:
    """Runs until it is cancelled, or the database proves damaged or newer than this release."""
    bells, news = [asyncio.Event() for _ in workers], asyncio.Event()
    gateway.db.on_change = _Ringer(bells).ring_soon
    with lookout.watching(gateway, _Ringer([news]).ring_soon) as watcher:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_keep_going(gateway, watcher, news))
            for worker, bell in zip(workers, bells, strict=True):
                unrung = worker.timer_from is not None
                tasks.create_task(_keep_going(gateway, worker, asyncio.Event() if unrung else bell))


async def _keep_going(gateway: Gateway, worker: Worker, bell: asyncio.Event) -> None:
    task, failures = asyncio.current_task(), 0
    await asyncio.sleep(worker.timer_from or 0)
    while True:
        bell.clear()
        try:
            more = await worker.step(gateway)
        except (Exception, asyncio.CancelledError) as error:
            # A step that awaits something cancelled would otherwise end its worker in silence.
            if task and task.cancelling():
                raise
            cause = _cause(gateway, worker, error)
            if (failures := failures + 1) >= FAILURES_UNTIL_STALLED:
                gateway.troubles.stall(worker.name, cause)
            await asyncio.sleep(pause_after(failures, FIRST_PAUSE, LONGEST_PAUSE))
            continue
        failures = 0
        gateway.troubles.resume(worker.name)
        if more:
            await asyncio.sleep(0)
            continue
        with suppress(TimeoutError):
            async with asyncio.timeout(_to_the_beat(worker.sooner() or worker.every)):
                await bell.wait()


def _to_the_beat(pause: float) -> float:
    return pause - (asyncio.get_running_loop().time() % BEAT if pause % BEAT == 0 else 0)


def _cause(gateway: Gateway, worker: Worker, error: BaseException) -> str:
    """Log a failure, or raise it if no worker can go on."""
    if isinstance(error, NewerFormat) or (isinstance(error, sqlite3.Error) and is_damage(error)):
        raise error
    if isinstance(error, sqlite3.Error):
        cause = str(diagnose(error, gateway.settings.database))
        log.error("The %s worker waits: %s", worker.name, cause)
        return cause
    log.error("The %s worker failed and will start again", worker.name, exc_info=error)
    return explain(error)
