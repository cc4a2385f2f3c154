"""Store what the readers find. Reading again adds only what is new."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from approval_bot.core.evidence.reading import BadLine, Reading
from approval_bot.store import events, old_genes, projects, typed_messages
from approval_bot.store.database import Database

MAX_PLACES = 100
_ROWS_AT_ONCE = 500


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

    def count(self, reading: Reading) -> None:
        self.entries += reading.entries
        self.failed_calls += reading.failed_calls
        self.unmarked_failures += reading.unmarked_failures
        self.ignored.update(event.set_aside for event in reading.events if event.set_aside)
        self.bad_lines += len(reading.bad_lines)
        self.bad_places += reading.bad_lines[: MAX_PLACES - len(self.bad_places)]
        self.not_understood.update(reading.not_understood)
        if reading.unread:
            self.unread_files.append(reading.source)
        if reading.problem:
            self.problems.append(reading.problem)


async def store(db: Database, readings: Iterable[Reading], now: datetime) -> Ingested:
    total = Ingested()
    for batch in _batches(readings):
        total.new_events += await _keep(db, batch, now)
        for reading in batch:
            total.count(reading)
    return total


def _batches(readings: Iterable[Reading]) -> Iterator[list[Reading]]:
    """A transaction for each small file would take longer than reading it."""
    batch, rows = [], 0
    for reading in readings:
        batch.append(reading)
        rows += 1 + len(reading.events) + len(reading.uses) + len(reading.heard)
        rows += len(reading.bad_lines)
        if rows >= _ROWS_AT_ONCE:
            yield batch
            batch, rows = [], 0
    yield batch


async def _keep(db: Database, batch: Sequence[Reading], now: datetime) -> int:
    kept = [each for each in batch if each.events or each.uses or each.genes or each.cursor]
    if not kept:
        return 0
    found = [event for each in kept for event in each.events]
    heard = [message for each in kept for message in each.heard]
    repositories = {folder: remote for each in kept for folder, remote in each.repositories.items()}
    async with db.transaction():
        await typed_messages.replace_earlier_feedback(db, heard, found)
        await typed_messages.add(db, (message for each in kept for message in each.typed), now)
        if repositories:
            await projects.add_repositories(db, repositories)
        # A call that one of our own guards refused is no failure of the agent's.
        added = await events.add(db, [e for e in found if e.set_aside != "guard"], now)
        await events.add_uses(db, (use for each in kept for use in each.uses))
        for gene in (gene for each in kept for gene in each.genes):
            await old_genes.save(db, gene)
        await events.set_cursors(db, {each.source: each.cursor for each in kept if each.cursor})
    return added
