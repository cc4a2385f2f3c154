"""The record of who did what. What concerns a proposal is never forgotten."""

from collections.abc import Iterable
from datetime import datetime

from approval_bot.core.proposal import Actor, Entry
from approval_bot.store.database import Database

TURNED_AWAY = "turned away"
REDIRECTED = "redirected"

_SELECT = """
    SELECT at, action, who, history.route, detail, coalesce(proposal, ''),
        coalesce(kind, ''), coalesce(name, ''), coalesce(hash, '')
    FROM history LEFT JOIN proposals ON proposals.id = proposal"""


async def record(
    db: Database, now: datetime, proposal: str | None, action: str, actor: Actor, detail: str = ""
) -> None:
    sql = "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
    await db.run(sql, now, proposal, action, actor.name, actor.id, actor.route, detail)


async def _entries(db: Database, clause: str, *values: object) -> list[Entry]:
    rows = await db.all(f"{_SELECT} {clause}", *values)
    return [Entry(datetime.fromisoformat(at), *rest) for at, *rest in rows]


async def of(db: Database, proposal: str) -> list[Entry]:
    """Oldest first."""
    return await _entries(db, "WHERE proposal = ? ORDER BY history.id", proposal)


async def latest(db: Database, limit: int, offset: int = 0) -> list[Entry]:
    return await _entries(db, "ORDER BY history.id DESC LIMIT ? OFFSET ?", limit, offset)


async def count(db: Database, action: str, since: datetime) -> int:
    sql = "SELECT count(*) FROM history WHERE action = ? AND at > ?"
    return int(await db.value(sql, action, since))


async def forget(db: Database, actions: Iterable[str], before: datetime) -> None:
    sql = "DELETE FROM history WHERE action = ? AND at < ? AND proposal IS NULL"
    await db.run_many(sql, [(action, before) for action in actions])


async def last_to_redirect(db: Database, proposal: str) -> str | None:
    """The id of whoever last changed where it goes."""
    sql = "SELECT who_id FROM history WHERE proposal = ? AND action = ? ORDER BY id DESC"
    found: str | None = await db.value(sql, proposal, REDIRECTED)
    return found


async def has_seen_warnings(db: Database, proposal: str, actor: Actor) -> bool:
    """Whether this person took the first step since the proposal last became pending or moved."""
    sql = """SELECT action FROM history WHERE proposal = ?
             AND (action IN ('reopened', 'redirected') OR action = 'warned' AND who_id = ?)
             ORDER BY id DESC"""
    return bool(await db.value(sql, proposal, actor.id) == "warned")
