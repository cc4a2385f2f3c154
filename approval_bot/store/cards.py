"""Which proposals are still owed a card, and how many went out."""

from collections import Counter
from datetime import UTC, datetime

from approval_bot.store.database import Database

AT_ONCE = datetime.fromtimestamp(0, UTC)
"""When a card is due that must not wait, whatever the clock does."""
# A wait longer than a hold or a snooze can be was set by a clock that has since been put right.
_DUE = """(card_due <= ?1
    OR julianday(card_due) - julianday(?1) > iif(snoozed_until IS NULL, 2, 91))"""


async def owed(db: Database, by: datetime | None) -> list[tuple[str, str]]:
    """The id and agent of each, oldest first. With no time: all but the snoozed."""
    due = _DUE if by else "snoozed_until IS ?"
    rows = await db.all(
        "SELECT id, agent FROM proposals INDEXED BY proposals_owed_a_card"
        f" WHERE card_due IS NOT NULL AND {due} ORDER BY created_at, rowid",
        by,
    )
    return [(proposal, agent) for proposal, agent in rows]


async def next_due(db: Database, now: datetime) -> object:
    return await db.value("SELECT min(card_due) FROM proposals WHERE card_due > ?", now)


async def released(db: Database, since: datetime, until: datetime) -> Counter[str]:
    sql = """SELECT agent, count(*) FROM proposals WHERE card_released_at BETWEEN ? AND ?
             GROUP BY agent"""
    return Counter(await db.pairs(sql, since, until))


async def release(db: Database, proposal: str, now: datetime | None) -> None:
    """With no time it was asked for, and does not count against the limit."""
    sql = """UPDATE proposals SET card_due = NULL, card_released_at = coalesce(?, card_released_at)
             WHERE id = ?"""
    await db.run(sql, now, proposal)


async def owe_the_lost(db: Database) -> None:
    """For those that wait, and whose every card has been forgotten."""
    sql = """UPDATE proposals SET card_due = ? WHERE status = 'pending' AND card_due IS NULL
             AND NOT EXISTS (SELECT 1 FROM outbox WHERE proposal = proposals.id AND body IS NULL)"""
    await db.run(sql, AT_ONCE)


async def owe_all_again(db: Database) -> None:
    async with db.transaction():
        await db.run("DELETE FROM outbox WHERE body IS NULL")
        await db.run("UPDATE proposals SET card_released_at = NULL WHERE card_released_at > ''")
        sql = "UPDATE proposals SET card_due = coalesce(card_due, ?) WHERE status = 'pending'"
        await db.run(sql, AT_ONCE)
