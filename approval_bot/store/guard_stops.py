"""The calls that guards stopped, and the second tries that they let through."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import datetime

from approval_bot.capture.approved.guarding import RETRY, STOP
from approval_bot.core.guard import KIND
from approval_bot.store.database import Database, Row


@dataclass(frozen=True)
class Stop:
    uid: str
    guard: str
    record: str
    at: datetime
    agent: str
    session: str
    call_id: str


@dataclass(frozen=True)
class Tally:
    stopped: int = 0
    insisted: int = 0
    """How often the agent tried again, and was let through."""

    @property
    def prevented(self) -> int:
        return max(0, self.stopped - self.insisted)


async def positions(db: Database) -> dict[str, int]:
    return await db.pairs("SELECT * FROM guard_journal")


async def add(db: Database, stops: Sequence[Stop], read_to: dict[str, int]) -> None:
    """One that arrives twice is counted once."""
    async with db.transaction():
        sql = "INSERT OR IGNORE INTO guard_stops VALUES (?, ?, ?, ?, ?, ?, ?)"
        await db.run_many(sql, map(astuple, stops))
        await db.run("DELETE FROM guard_journal")
        await db.run_many("INSERT INTO guard_journal VALUES (?, ?)", read_to.items())
        sql = "INSERT INTO changed SELECT id FROM proposals WHERE id = ?"
        await db.run_many(sql, {(stop.guard,) for stop in stops})


async def tallies(db: Database, since: datetime | None = None) -> defaultdict[str, Tally]:
    """By the guard's id."""
    sql = """SELECT guard, sum(record = ?), sum(record = ?) FROM guard_stops
             WHERE at >= coalesce(?, '') GROUP BY guard"""
    rows = await db.all(sql, STOP, RETRY, since)
    return defaultdict(Tally, {guard: Tally(stopped, again) for guard, stopped, again in rows})


async def since_last_doubt(db: Database) -> list[Row]:
    """Each guard and target with no proof of loading, and each agent that it has stopped since.

    A rule that carries a guard is left out, since a stop does not show that its words are read.
    """
    sql = """SELECT DISTINCT guard, target, stop.agent
             FROM installs JOIN proposals ON id = proposal LEFT JOIN host_reports USING (target)
                 CROSS JOIN guard_stops AS stop ON guard = proposal
             WHERE kind = ? AND step = 'done' AND record = ? AND stop.at >= done_at
                 AND (loaded IS NULL OR (NOT loaded AND stop.at > coalesce(proved_at, '')))"""
    return await db.all(sql, KIND, STOP)


async def failures_after_insisting(db: Database, guard: str) -> list[Row]:
    """Calls that failed in an agent session once it was let past, and whether each is that try."""
    sql = """SELECT uid, tool, arguments, events.call_id = tried.call_id AND tried.call_id != ''
             FROM guard_stops AS tried JOIN events USING (session)
             WHERE guard = ? AND record = ? AND type = 'error'
                 AND set_aside != 'harmless_exit'
                 AND (events.at >= tried.at OR events.call_id = tried.call_id)"""
    return await db.all(sql, guard, RETRY)
