"""Keep background work going: wake it on any change, and start it again when it fails."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress

from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Worker
from approval_bot.store.database import diagnose, is_damage
from approval_bot.store.migrate import NewerFormat

log = logging.getLogger(__name__)

LOOK_EVERY = 0.25
SETTLE = 0.03
"""A pause before waking, so that the answer to a tap goes out first."""
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0
FAILURES_UNTIL_STALLED = 4


async def run_all(gateway: Gateway, workers: Sequence[Worker]) -> None:
    """Runs until it is cancelled, or the database proves damaged or newer than this release."""
    bells = [asyncio.Event() for _ in workers]

    def ring() -> None:
        for bell in bells:
            bell.set()

    gateway.db.on_change = ring
    watcher = Worker("watcher", _Watcher().step, LOOK_EVERY)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_keep_going(gateway, watcher, asyncio.Event()))
        for worker, bell in zip(workers, bells, strict=True):
            tasks.create_task(_keep_going(gateway, worker, bell))


async def _keep_going(gateway: Gateway, worker: Worker, bell: asyncio.Event) -> None:
    task, failures = asyncio.current_task(), 0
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
            await asyncio.sleep(min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(failures - 1, 20)))
            continue
        failures = 0
        gateway.troubles.resume(worker.name)
        if more:
            await asyncio.sleep(0)
            continue
        with suppress(TimeoutError):
            async with asyncio.timeout(worker.every):
                await bell.wait()
            await asyncio.sleep(SETTLE)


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


class _Watcher:
    """Other processes cannot ring our bells, so look at what they can change."""

    seen: object = None

    async def step(self, gateway: Gateway) -> bool:
        state = gateway.inbox.waiting(), await gateway.db.outside_version()
        if state != self.seen:
            await gateway.db.check_format(gateway.settings.database)
            self.seen = state
            gateway.db.on_change()
        return False
