"""Store what the readers find. Reading again adds only what is new."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from approval_bot.core.evidence.reading import BadLine, Reading
from approval_bot.store import events, old_genes, projects, typed_messages
from approval_bot.store.database import Database

MAX_PLACES = 100


@dataclass
class Ingested:
    entries: int = 0
    failed_calls: int = 0
    unmarked_failures: int = 0
    ignored: Counter[str] = field(default_factory=Counter)
    bad_lines: int = 0
    bad_places: list[BadLine] = field(default_factory=list)
    """The first of the bad lines."""
    not_understood: Counter[str] = field(default_factory=Counter)
    unread_files: list[str] = field(default_factory=list)
    new_events: int = 0
    problems: list[str] = field(default_factory=list)


async def store(db: Database, readings: Iterable[Reading], now: datetime) -> Ingested:
    total = Ingested()
    for reading in readings:
        if reading.events or reading.uses or reading.genes or reading.cursor:
            total.new_events += await _keep(db, reading, now)
        total.entries += reading.entries
        total.failed_calls += reading.failed_calls
        total.unmarked_failures += reading.unmarked_failures
        total.ignored.update(event.set_aside for event in reading.events if event.set_aside)
        total.bad_lines += len(reading.bad_lines)
        total.bad_places += reading.bad_lines[: MAX_PLACES - len(total.bad_places)]
        total.not_understood.update(reading.not_understood)
        if reading.unread:
            total.unread_files.append(reading.source)
        if reading.problem:
            total.problems.append(reading.problem)
    return total


async def _keep(db: Database, reading: Reading, now: datetime) -> int:
    async with db.transaction():
        await typed_messages.replace_earlier_feedback(db, reading.heard, reading.events)
        await typed_messages.add(db, reading.typed, now)
        if reading.repositories:
            await projects.add_repositories(db, reading.repositories)
        # A call that one of our own guards refused is no failure of the agent's.
        added = await events.add(db, [e for e in reading.events if e.set_aside != "guard"], now)
        await events.add_uses(db, reading.uses)
        for gene in reading.genes:
            await old_genes.save(db, gene)
        if reading.cursor:
            await events.set_cursor(db, reading.source, reading.cursor)
    return added
