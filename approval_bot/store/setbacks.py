"""Messages that were tried and have not gone yet."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from approval_bot.core.errors import Refused
from approval_bot.store.database import Database

STRIKES = 2
"""After so many failures of its own, a message makes way for the others."""


class Part(StrEnum):
    TEXT = "text"
    FILES = "files"


class Setback(NamedTuple):
    cause: str
    remedy: str
    since: datetime


async def record(
    db: Database, message: int, part: Part, why: Refused, since: datetime, *, strike: bool
) -> None:
    """The first time stays. A repeated failure writes nothing, since a write wakes every worker."""
    await db.run(
        """INSERT INTO setbacks SELECT id, ?2, ?3, ?4, ?5, ?6 FROM outbox WHERE id = ?1
           ON CONFLICT (message, part) DO UPDATE SET strikes = strikes + ?4, cause = ?5, remedy = ?6
           WHERE cause != ?5 OR (?4 AND strikes < ?7)""",
        *(message, part, since, strike, why.cause, why.remedy, STRIKES),
    )


async def clear(db: Database, message: int, part: Part) -> None:
    await db.run("DELETE FROM setbacks WHERE message = ? AND part = ?", message, part)


async def exist(db: Database) -> bool:
    return bool(await db.value("SELECT 1 FROM setbacks"))


async def oldest(db: Database, now: datetime, at_least: timedelta) -> Setback | None:
    """One that seems to lie ahead counts too: the clock has been put back since."""
    sql = "SELECT cause, remedy, since FROM setbacks WHERE since <= ? OR since >= ? ORDER BY since"
    row = await db.one(sql, now - at_least, now + at_least)
    return Setback(row[0], row[1], datetime.fromisoformat(row[2])) if row else None
