"""The block that we last wrote in each boot file."""

from pathlib import Path

from approval_bot.store.database import Database


async def written(db: Database, path: Path) -> str:
    return await db.value("SELECT block FROM boot_blocks WHERE path = ?", str(path)) or ""


async def cut_short(db: Database, path: Path) -> bool:
    """Whether a write began and never ended, so that the file may hold either block."""
    return bool(await db.value("SELECT writing FROM boot_blocks WHERE path = ?", str(path)))


async def begin_write(db: Database, path: Path) -> None:
    sql = "INSERT INTO boot_blocks VALUES (?, NULL, 1) ON CONFLICT (path) DO UPDATE SET writing = 1"
    await db.run(sql, str(path))


async def end_write(db: Database, path: Path, block: str) -> None:
    await db.run("INSERT OR REPLACE INTO boot_blocks VALUES (?, ?, 0)", str(path), block)


async def forget(db: Database, path: Path) -> bool:
    """Whether we had ever finished a write there."""
    async with db.transaction():
        block = await db.value("SELECT block FROM boot_blocks WHERE path = ?", str(path))
        await db.run("DELETE FROM boot_blocks WHERE path = ?", str(path))
    return block is not None
