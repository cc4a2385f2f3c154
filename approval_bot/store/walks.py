"""How far the approver has come in walking the queue."""

import json
from dataclasses import dataclass
from datetime import datetime

from approval_bot.store.database import Database


@dataclass(frozen=True)
class Walk:
    place: str
    seen: tuple[str, ...]
    """The last one's card is open."""
    at: datetime
    is_put_off: bool
    """That one was snoozed since its card was shown."""


async def every(db: Database) -> list[Walk]:
    rows = await db.all(
        """SELECT place, seen, at, EXISTS (
               SELECT 1 FROM history WHERE id > since AND action = 'snoozed'
               AND proposal = json_extract(seen, '$[#-1]')
           ) FROM walks"""
    )
    return [
        Walk(place, tuple(json.loads(seen)), datetime.fromisoformat(at), bool(is_put_off))
        for place, seen, at, is_put_off in rows
    ]


async def oldest_unseen(db: Database, seen: tuple[str, ...]) -> str | None:
    sql = """SELECT id FROM proposals WHERE status = 'pending'
             AND id NOT IN (SELECT value FROM json_each(?)) ORDER BY created_at, rowid LIMIT 1"""
    found: str | None = await db.value(sql, json.dumps(seen))
    return found


async def save(db: Database, place: str, seen: tuple[str, ...], now: datetime) -> None:
    sql = "INSERT OR REPLACE INTO walks SELECT ?, ?, coalesce(max(id), 0), ? FROM history"
    await db.run(sql, place, json.dumps(seen), now)


async def end(db: Database, place: str) -> None:
    await db.run("DELETE FROM walks WHERE place = ?", place)


async def end_in_chat(db: Database, chat: int) -> None:
    await db.run("DELETE FROM walks WHERE place GLOB ? || ':*'", chat)
