"""Users' preferences: those queued for asking, and what became of the others."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from datetime import datetime
from typing import Any

from approval_bot.core.evidence.preference import Preference, State
from approval_bot.store.database import Database, Row, moment

_NAMES = [field.name for field in fields(Preference)]
_SAVE = f"""INSERT OR IGNORE INTO preferences ({", ".join(_NAMES)})
            VALUES ({", ".join("?" * len(_NAMES))})"""


def _preference(row: Row) -> Preference:
    values: dict[str, Any] = dict(row)
    values |= {name: tuple(json.loads(row[name])) for name in ("agents", "sayings", "events")}
    values |= {name: moment(row[name]) for name in ("first_seen", "last_seen", "asked_at")}
    values |= {"state": State(row["state"]), "explicit": bool(row["explicit"])}
    return Preference(**values)


async def every(db: Database) -> list[Preference]:
    """The most promising first."""
    rows = await db.all("SELECT * FROM preferences ORDER BY score DESC, id")
    return [_preference(row) for row in rows]


async def get(db: Database, preference_id: str) -> Preference | None:
    rows = await db.all("SELECT * FROM preferences WHERE id = ?", preference_id.strip().lower())
    return _preference(rows[0]) if rows else None


async def replace_queue(db: Database, queue: Iterable[Preference]) -> None:
    rows = [[json.dumps(v) if isinstance(v, tuple) else v for v in astuple(p)] for p in queue]
    async with db.transaction():
        await db.run("DELETE FROM preferences WHERE state = 'queued'")
        await db.run_many(_SAVE, rows)


async def set_state(db: Database, preference_id: str, state: State) -> bool:
    """Whether that is news."""
    sql = "UPDATE preferences SET state = ?1 WHERE id = ?2 AND state != ?1"
    return bool(await db.run(sql, state, preference_id))


async def mark_asked(db: Database, preference_id: str, now: datetime) -> None:
    sql = "UPDATE preferences SET state = 'asked', asked_at = ? WHERE id = ?"
    await db.run(sql, now, preference_id)


async def patterns_of(db: Database, events: Sequence[str]) -> set[str]:
    sql = """SELECT pattern FROM events
             WHERE identity IN (SELECT value FROM json_each(?)) AND pattern NOT NULL"""
    return {pattern for (pattern,) in await db.all(sql, json.dumps(events))}
