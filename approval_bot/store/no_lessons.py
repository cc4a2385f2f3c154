"""The patterns in which the model found no lesson, with or without a fix among their events."""

from approval_bot.store.database import Database


async def reason(db: Database, pattern: str, had_fix: bool) -> str | None:
    sql = "SELECT why FROM no_lessons WHERE pattern = ? AND had_fix = ?"
    why: str | None = await db.value(sql, pattern, had_fix)
    return why


async def add(db: Database, pattern: str, had_fix: bool, why: str) -> None:
    await db.run("INSERT OR REPLACE INTO no_lessons VALUES (?, ?, ?)", pattern, had_fix, why)
