"""Who has locked which skill."""

from approval_bot.store.database import Database


async def every(db: Database) -> dict[str, str]:
    return await db.pairs("SELECT name, locked_by FROM skill_locks ORDER BY name")


async def add(db: Database, name: str, locked_by: str) -> None:
    await db.run("INSERT OR REPLACE INTO skill_locks VALUES (?, ?)", name, locked_by)


async def remove(db: Database, name: str) -> bool:
    return bool(await db.run("DELETE FROM skill_locks WHERE name = ?", name))
