"""When each target on another machine last synced."""

from datetime import datetime

from approval_bot.store.database import Database, moment


async def last(db: Database, target: str) -> datetime | None:
    return moment(await db.value("SELECT at FROM syncs WHERE target = ?", target))


async def mark(db: Database, target: str, now: datetime) -> None:
    await db.run("INSERT OR REPLACE INTO syncs VALUES (?, ?)", target, now)


async def forget(db: Database, target: str) -> None:
    await db.run("DELETE FROM syncs WHERE target = ?", target)
