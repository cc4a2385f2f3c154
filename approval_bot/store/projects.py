"""The folders that the evidence names as its projects."""

from collections.abc import Mapping

from approval_bot.store.database import Database

_TABLES = ("events", "tool_uses", "typed_messages")


async def weights(db: Database) -> dict[str, int]:
    """How many rows name each."""
    named = " UNION ALL ".join(f"SELECT project FROM {table}" for table in _TABLES)
    return await db.pairs(f"SELECT project, count(*) FROM ({named}) WHERE project != '' GROUP BY 1")


async def repositories(db: Database) -> dict[str, str]:
    return await db.pairs("SELECT * FROM repositories")


async def add_repositories(db: Database, found: Mapping[str, str]) -> None:
    await db.run_many("INSERT OR REPLACE INTO repositories VALUES (?, ?)", found.items())


async def rename(db: Database, old: str, new: str) -> None:
    async with db.transaction():
        for table in _TABLES:
            await db.run(f"UPDATE {table} SET project = ? WHERE project = ?", new, old)
