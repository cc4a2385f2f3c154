"""Where a host kept a skill, when that is not directly in the target's skills directory."""

from pathlib import Path

from approval_bot.store.database import Database


async def get(db: Database, proposal: str, target: str) -> Path | None:
    sql = "SELECT path FROM skill_places WHERE proposal = ? AND target = ?"
    path = await db.value(sql, proposal, target)
    return Path(path) if path else None


async def remember(db: Database, proposal: str, target: str, path: Path) -> None:
    sql = "INSERT OR REPLACE INTO skill_places VALUES (?, ?, ?)"
    await db.run(sql, proposal, target, str(path))
