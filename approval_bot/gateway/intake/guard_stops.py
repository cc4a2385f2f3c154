"""Take the stops that hooks wrote to the journal. Agents write there, so none is trusted."""

import asyncio
import os
import time
from collections.abc import Iterator
from contextlib import suppress

from approval_bot.capture import journal
from approval_bot.capture.approved import guarding
from approval_bot.capture.calls import json_object
from approval_bot.core.times.moments import parse_moment
from approval_bot.gateway.context import Gateway
from approval_bot.store import guard_stops
from approval_bot.store.guard_stops import Stop
from approval_bot.text.scrub import label

_MARK_SECONDS = 30 * 86400


async def take(gateway: Gateway) -> None:
    """Call it before reading the counts."""
    known = await guard_stops.positions(gateway.db)
    stops, read_to = await asyncio.to_thread(_read, str(gateway.settings.inbox), known)
    if read_to != known:
        await guard_stops.add(gateway.db, stops, read_to)


def _read(inbox: str, known: dict[str, int]) -> tuple[list[Stop], dict[str, int]]:
    stops: list[Stop] = []
    read_to = {}
    with suppress(OSError):  # Learning reads the same files, and reports one that cannot be read.
        for name in filter(str.isprintable, journal.names(inbox)):
            with suppress(OSError), journal.open_file(inbox, name) as file:
                read_to[name] = file.seek(known.get(name, 0))
                for line in file:
                    if line.endswith(b"\n"):
                        read_to[name] += len(line)
                        stops += _stop_in(line)
    return stops, read_to


def _stop_in(line: bytes) -> Iterator[Stop]:
    record = json_object(line.decode(errors="replace")) if b'"guard"' in line else {}
    if record.get("record") in (guarding.STOP, guarding.RETRY):
        names = ("uid", "guard", "record", "agent", "session", "call_id")
        with suppress(ValueError):
            at = parse_moment(record.get("ts"))
            yield Stop(at=at, **{name: label(record.get(name)) for name in names})


def sweep_marks(inbox: str) -> None:
    """Forget which guards have spoken in agent sessions that are long over."""
    with suppress(OSError):
        folder = journal.open_folder(inbox)
        try:
            for name in (n for n in os.listdir(folder) if n.startswith(guarding.MARK_PREFIX)):
                with suppress(OSError):
                    if time.time() - os.lstat(name, dir_fd=folder).st_mtime > _MARK_SECONDS:
                        os.unlink(name, dir_fd=folder)
        finally:
            os.close(folder)
