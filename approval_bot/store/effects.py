"""Each rule's effect, as it was last measured."""

from dataclasses import astuple
from datetime import datetime

from approval_bot.core.evidence.effect import Measurement, Result, Share
from approval_bot.store.database import Database, Row


def _measurement(row: Row) -> Measurement:
    return Measurement(
        Result(row["result"]),
        row["text"],
        Share(row["failed_before"], row["sessions_before"]),
        Share(row["failed_after"], row["sessions_after"]),
        row["seen_before"],
        row["seen_since"],
    )


async def get(db: Database, proposal: str) -> Measurement | None:
    row = await db.one("SELECT * FROM effects WHERE proposal = ?", proposal)
    return _measurement(row) if row else None


async def every(db: Database) -> dict[str, Measurement]:
    """By the id of the rule's proposal."""
    return {row["proposal"]: _measurement(row) for row in await db.all("SELECT * FROM effects")}


async def save(db: Database, proposal: str, found: Measurement) -> None:
    counts = (*astuple(found.before), *astuple(found.after), found.seen_before, found.seen_since)
    sql = "INSERT OR REPLACE INTO effects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    await db.run(sql, proposal, found.result, found.text, *counts)


async def set_avoided(db: Database, proposal: str, repeats: int, now: datetime) -> None:
    await db.run("INSERT OR REPLACE INTO avoided_repeats VALUES (?, ?, ?)", proposal, repeats, now)


async def avoided(db: Database, since: datetime) -> dict[str, int]:
    """By rule, an estimate for the week before it was last measured."""
    return await db.pairs("SELECT proposal, repeats FROM avoided_repeats WHERE at >= ?", since)
