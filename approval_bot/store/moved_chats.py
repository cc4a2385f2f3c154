"""The new ids of groups that Telegram has turned into supergroups."""

from approval_bot.store.database import Database


async def new_id(db: Database, old: int) -> int | None:
    new: int | None = await db.value("SELECT new_id FROM moved_chats WHERE old_id = ?", old)
    return new


async def add(db: Database, old: int, new: int) -> None:
    await db.run("INSERT OR REPLACE INTO moved_chats VALUES (?, ?)", old, new)
