"""Which proposals are still owed a card, and how many went out."""

from collections import Counter
from datetime import datetime

from approval_bot.store.database import Database


async def owed(db: Database, by: datetime | None) -> list[tuple[str, str]]:
    """The id and agent of each, oldest first. With no time: all but the snoozed."""
    due = "card_due <= ?" if by else "snoozed_until IS ?"
    rows = await db.all(
        "SELECT id, agent FROM proposals INDEXED BY proposals_owed_a_card"
        f" WHERE card_due IS NOT NULL AND {due} ORDER BY created_at, rowid",
        by,
    )
    return [(proposal, agent) for proposal, agent in rows]


async def released(db: Database, since: datetime, until: datetime) -> Counter[str]:
    sql = """SELECT agent, count(*) FROM proposals WHERE card_released_at BETWEEN ? AND ?
             GROUP BY agent"""
    return Counter(await db.pairs(sql, since, until))


async def release(db: Database, proposal: str, now: datetime | None) -> None:
    """With no time it was asked for, and does not count against the limit."""
    sql = """UPDATE proposals SET card_due = NULL, card_released_at = coalesce(?, card_released_at)
             WHERE id = ?"""
    await db.run(sql, now, proposal)


async def owe_all_again(db: Database, now: datetime) -> None:
    async with db.transaction():
        await db.run("DELETE FROM outbox WHERE body IS NULL")
        await db.run("UPDATE proposals SET card_released_at = NULL WHERE card_released_at > ''")
        await db.run(
            "UPDATE proposals SET card_due = coalesce(card_due, ?) WHERE status = 'pending'", now
        )
