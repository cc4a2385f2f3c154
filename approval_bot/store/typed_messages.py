"""What users typed to their agents."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import datetime
from operator import attrgetter

from approval_bot.core.evidence.event import SCRIPTED, Event, Typed
from approval_bot.store.database import Database

_VALUES = attrgetter(*(field.name for field in fields(Typed)))


async def add(db: Database, messages: Iterable[Typed], now: datetime) -> None:
    sql = "INSERT OR IGNORE INTO typed_messages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    await db.run_many(sql, [(*_VALUES(message), now) for message in messages])


async def every(db: Database) -> list[Typed]:
    """Oldest first, with the corrections that only a hook or `log` told of."""
    sql = """
        SELECT identity, at, agent, session, project, text, opening, event FROM typed_messages
        UNION ALL
        SELECT identity, at, agent, session, project, signal, 0, identity FROM events
        WHERE type = 'correction' AND source = 'user_nlp' AND hint = '' AND set_aside = ''
            AND identity NOT IN (SELECT event FROM typed_messages)
        ORDER BY at"""
    rows = await db.all(sql)
    return [Typed(identity, datetime.fromisoformat(at), *rest) for identity, at, *rest in rows]


async def set_aside_as_scripted(db: Database, messages: Iterable[Typed]) -> None:
    sql = "UPDATE events SET set_aside = ?, pattern = NULL WHERE identity = ? AND set_aside = ''"
    await db.run_many(sql, [(SCRIPTED, message.event) for message in messages if message.event])


async def replace_earlier_feedback(
    db: Database, heard: Sequence[tuple[str, datetime]], found: Iterable[Event]
) -> None:
    """Drop what an earlier release made of these messages, unless it was found again."""
    if not heard or not await db.value("SELECT 1 FROM earlier_feedback LIMIT 1"):
        return
    kept = json.dumps([event.identity for event in found])
    sql = """DELETE FROM events WHERE identity IN
             (SELECT identity FROM earlier_feedback WHERE session = ? AND at = ?
              EXCEPT SELECT value FROM json_each(?))"""
    await db.run_many(sql, [(*message, kept) for message in heard])
    await db.run_many("DELETE FROM earlier_feedback WHERE session = ? AND at = ?", heard)


async def prune(db: Database, before: datetime) -> None:
    await db.run("DELETE FROM typed_messages WHERE at < ?1 AND stored_at < ?1", before)
