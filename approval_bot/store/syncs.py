"""When each target on another machine last synced, and what was decided for it."""

from datetime import datetime

from approval_bot.store.database import Database, moment


async def last(db: Database, target: str) -> datetime | None:
    return moment(await db.value("SELECT at FROM syncs WHERE target = ?", target))


async def mark(db: Database, target: str, now: datetime) -> None:
    await db.run("INSERT OR REPLACE INTO syncs VALUES (?, ?)", target, now)


async def names_decided(db: Database, target: str, *kinds: str) -> list[str]:
    """Of the proposals that were carried out there, whether or not they were undone since."""
    sql = """SELECT DISTINCT kind, name FROM installs JOIN proposals ON id = proposal
             WHERE target = ? AND step IN ('done', 'undone', 'dropped')"""
    return [name for kind, name in await db.all(sql, target) if kind in kinds]


async def forget(db: Database, target: str) -> None:
    await db.run("DELETE FROM syncs WHERE target = ?", target)
