"""The commits that git targets are owed."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from datetime import datetime

from approval_bot.store.database import Database


@dataclass(frozen=True)
class Change:
    target: str
    proposal: str | None
    at: datetime
    author: str
    message: str
    path: str
    bundle: str | None = None
    block: str | None = None
    attempt: str | None = None


async def add(db: Database, change: Change) -> None:
    sql = "INSERT INTO git_changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    await db.run(sql, *astuple(change))


async def owed(db: Database, target: str, limit: int) -> dict[int, Change]:
    """By number, oldest first."""
    sql = "SELECT * FROM git_changes WHERE target = ? ORDER BY id LIMIT ?"
    return {
        number: Change(target, proposal, datetime.fromisoformat(at), *rest)
        for number, _, proposal, at, *rest in await db.all(sql, target, limit)
    }


async def targets_owed(db: Database, proposal: str) -> list[str]:
    rows = await db.all("SELECT DISTINCT target FROM git_changes WHERE proposal = ?", proposal)
    return [target for (target,) in rows]


async def note_attempt(db: Database, commits: Mapping[int, str]) -> None:
    await db.run_many("UPDATE git_changes SET attempt = ?2 WHERE id = ?1", commits.items())


async def drop(db: Database, numbers: Iterable[int]) -> None:
    await db.run_many("DELETE FROM git_changes WHERE id = ?", [(number,) for number in numbers])


async def touch_cards(db: Database, target: str) -> None:
    sql = """INSERT INTO changed SELECT DISTINCT proposal FROM git_changes
             WHERE target = ? AND proposal IS NOT NULL"""
    await db.run(sql, target)
