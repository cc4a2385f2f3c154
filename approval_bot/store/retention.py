"""Rows that have outlived their use, in the tables that nothing else empties."""

from collections.abc import Iterable
from datetime import datetime

from approval_bot.store import projects, watched
from approval_bot.store.database import Database
from approval_bot.store.last_times import Occasion

_LOGS = {"model_calls": "at", "lesson_calls": "day", "guard_stops": "at"}
_PATTERNS = "(SELECT id FROM patterns)"
_DECIDED_BY_NOBODY = "outcome != '' AND outcome NOT GLOB '* by *'"


async def forget_logs(db: Database, before: datetime) -> None:
    for table, column in _LOGS.items():
        await db.run(f"DELETE FROM {table} WHERE {column} < ?", before)


async def forget_orphans(db: Database) -> None:
    """What was noted about events and patterns that have themselves gone."""
    await db.run("DELETE FROM earlier_feedback WHERE identity NOT IN (SELECT identity FROM events)")
    sql = f"DELETE FROM last_times WHERE occasion = ? AND subject NOT IN {_PATTERNS}"
    await db.run(sql, Occasion.IGNORED)


async def forget_outside_changes(db: Database, before: datetime) -> None:
    """Those that needed no decision or were overtaken, with the copies that only they held."""
    old = f"FROM drifts WHERE at < ? AND {_DECIDED_BY_NOBODY}"
    copies = {copy for row in await db.all(f"SELECT before, after {old}", before) for copy in row}
    await db.run(f"DELETE {old}", before)
    for copy in copies:
        await watched.discard_copy(db, copy)


async def places(db: Database) -> list[str]:
    """The files and folders whose rows are of use only while they exist."""
    rows = await db.all(
        """SELECT source FROM cursors UNION SELECT folder FROM watched_projects
           UNION SELECT project FROM repositories"""
    )
    return [place for (place,) in rows]


async def forget_places(db: Database, gone: Iterable[str]) -> None:
    """A project is remembered for as long as any evidence names it."""
    named = await projects.weights(db)
    unnamed = [(place,) for place in gone if place not in named]
    await db.run_many("DELETE FROM cursors WHERE source = ?", unnamed)
    await db.run_many("DELETE FROM watched_projects WHERE folder = ?", unnamed)
    await db.run_many("DELETE FROM repositories WHERE project = ?", unnamed)
