"""Approved changes to a host's memory, which its worker makes."""

import json
from dataclasses import asdict, dataclass

from approval_bot.core.visit import Memory
from approval_bot.store.database import Database

_ONE = "target = ? AND proposal = ? AND undoing = ?"


@dataclass(frozen=True)
class Errand:
    target: str
    proposal: str
    undoing: bool

    @property
    def key(self) -> str:
        """Its name in an order and in the report."""
        return f"{self.proposal} {'undo' if self.undoing else 'do'}"


async def add(db: Database, errand: Errand, change: Memory) -> None:
    """Unless it is there already."""
    await db.run(
        "INSERT OR IGNORE INTO memory_errands VALUES (?, ?, ?, ?)",
        *_values(errand),
        json.dumps(asdict(change)),
    )


async def owed(db: Database, target: str) -> dict[Errand, Memory]:
    rows = await db.all(
        """SELECT proposal, undoing, change FROM memory_errands
           WHERE target = ? AND change IS NOT NULL ORDER BY proposal""",
        target,
    )
    return {Errand(target, row[0], bool(row[1])): _change(row[2]) for row in rows}


async def mark_done(db: Database, errand: Errand) -> None:
    await db.run(f"UPDATE memory_errands SET change = NULL WHERE {_ONE}", *_values(errand))


async def take_if_done(db: Database, errand: Errand) -> bool:
    sql = f"DELETE FROM memory_errands WHERE {_ONE} AND change IS NULL"
    return bool(await db.run(sql, *_values(errand)))


async def drop(db: Database, errand: Errand) -> None:
    await db.run(f"DELETE FROM memory_errands WHERE {_ONE}", *_values(errand))


def _values(errand: Errand) -> tuple[str, str, bool]:
    return errand.target, errand.proposal, errand.undoing


def _change(text: str) -> Memory:
    fields = json.loads(text)
    return Memory(fields["file"], tuple(fields["remove"]), tuple(fields["add"]))
