"""What was asked of the model, and the budget for lessons."""

from dataclasses import astuple, dataclass
from datetime import date, datetime

from approval_bot.store.database import Database


@dataclass(frozen=True)
class Spent:
    purpose: str
    model: str
    tokens_in: int = 0
    tokens_out: int = 0
    error: str = ""


@dataclass(frozen=True)
class Total:
    calls: int
    failed: int
    tokens_in: int
    tokens_out: int


async def record(db: Database, spent: Spent, now: datetime) -> None:
    await db.run("INSERT INTO model_calls VALUES (NULL, ?, ?, ?, ?, ?, ?)", now, *astuple(spent))


async def total_since(db: Database, since: datetime) -> Total:
    [row] = await db.all(
        """SELECT count(*), total(error != ''), total(tokens_in), total(tokens_out)
           FROM model_calls WHERE at >= ?""",
        since,
    )
    return Total(*map(int, row))


async def last_error(db: Database, since: datetime) -> str:
    """Why the latest call failed; empty if it did not, or if there was none."""
    sql = "SELECT error FROM model_calls WHERE at >= ? ORDER BY id DESC LIMIT 1"
    return await db.value(sql, since) or ""


async def lessons_on(db: Database, day: date) -> int:
    return int(await db.value("SELECT count(*) FROM lesson_calls WHERE day = ?", day.isoformat()))


async def charge(db: Database, day: date, session: str) -> bool:
    """False if the agent session has had its call."""
    sql = "INSERT OR IGNORE INTO lesson_calls (day, session) VALUES (?, ?)"
    return bool(await db.run(sql, day.isoformat(), session))


async def release(db: Database, session: str) -> None:
    """The agent session may have another call. This one still counts against its day."""
    await db.run("UPDATE lesson_calls SET session = NULL WHERE session = ?", session)
