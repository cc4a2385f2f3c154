"""Keep background work going: wake it on any change, and start it again when it fails."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress

from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Worker
from approval_bot.store.database import diagnose, is_damage

log = logging.getLogger(__name__)

LOOK_EVERY = 0.25
SETTLE = 0.03
"""A pause before waking, so that the answer to a tap goes out first."""
LONGEST_PAUSE = 60


async def run_all(gateway: Gateway, workers: Sequence[Worker]) -> None:
    """Runs until it is cancelled, or the database proves damaged."""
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
    pause = 1
    while True:
        bell.clear()
        try:
            while await worker.step(gateway):
                await asyncio.sleep(0)
        except Exception as error:
            _note_failure(gateway, worker, error)
            await asyncio.sleep(pause)
            pause = min(LONGEST_PAUSE, pause * 2)
            continue
        pause = 1
        with suppress(TimeoutError):
            async with asyncio.timeout(worker.every):
                await bell.wait()
            await asyncio.sleep(SETTLE)


def _note_failure(gateway: Gateway, worker: Worker, error: Exception) -> None:
    if not isinstance(error, sqlite3.Error):
        log.error("The %s worker failed and will start again", worker.name, exc_info=error)
    elif is_damage(error):
        raise error
    else:
        log.error(
            "The %s worker waits: %s", worker.name, diagnose(error, gateway.settings.database)
        )


class _Watcher:
    """Other processes cannot ring our bells, so look at what they can change."""

    seen: object = None

    async def step(self, gateway: Gateway) -> bool:
        state = gateway.inbox.waiting(), await gateway.db.outside_version()
        if state != self.seen:
            self.seen = state
            gateway.db.on_change()
        return False
