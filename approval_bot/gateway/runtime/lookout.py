"""Notice what other processes do: letters in the inbox, and commits to the database."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from watchdog import events
from watchdog.observers import Observer

from approval_bot.disk.doorbell import bell_in
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Worker

log = logging.getLogger(__name__)

SLOW_LOOK = 5.0
"""The safety net: a network file system reports no change that another machine makes."""
QUICK_LOOK = 0.5
_CHANGES = [events.FileCreatedEvent, events.FileMovedEvent, events.FileModifiedEvent]


@contextmanager
def watching(gateway: Gateway, wake: Callable[[], None]) -> Iterator[Worker]:
    """The worker that looks. The system calls `wake` when there may be something to see."""
    observer, every = Observer(), SLOW_LOOK
    handler, bell = _Forward(wake), bell_in(gateway.settings.home)
    observer.start()
    try:
        bell.parent.mkdir(parents=True, exist_ok=True)
        bell.touch()
        for folder in (gateway.settings.inbox, bell.parent):
            observer.schedule(handler, str(folder), event_filter=[*_CHANGES])
    except OSError as error:
        log.warning("The inbox cannot be watched, so it is looked at often. %s", explain(error))
        every = QUICK_LOOK
    try:
        yield Worker("watcher", _Look().step, every)
    finally:
        observer.stop()
        observer.join()


class _Forward(events.FileSystemEventHandler):
    """From the observer's thread to the event loop."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._loop, self._wake = asyncio.get_running_loop(), wake

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self._loop.call_soon_threadsafe(self._wake)


class _Look:
    seen: object = None

    async def step(self, gateway: Gateway) -> bool:
        state = gateway.inbox.waiting(), await gateway.db.outside_version()
        if state != self.seen:
            await gateway.db.check_format(gateway.settings.database)
            self.seen = state
            gateway.db.on_change()
        return False
