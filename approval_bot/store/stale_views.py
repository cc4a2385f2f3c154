"""Which files lag behind the database. Triggers fill this list."""

from approval_bot.store.database import Database

GENES = "genes"


async def receipts(db: Database, limit: int) -> dict[str, int]:
    return await db.pairs("SELECT * FROM stale_views WHERE name != ? LIMIT ?", GENES, limit)


async def genes(db: Database) -> dict[str, int]:
    return await db.pairs("SELECT * FROM stale_views WHERE name = ?", GENES)


async def mark_genes(db: Database) -> None:
    await db.run("INSERT INTO changed VALUES (?)", GENES)


async def mark_all(db: Database) -> None:
    await db.run(
        """INSERT OR IGNORE INTO stale_views (name)
           SELECT id FROM proposals UNION SELECT id FROM letters WHERE proposal IS NOT NULL"""
    )
    await mark_genes(db)


async def written(db: Database, versions: dict[str, int]) -> None:
    """One that changed again meanwhile stays on the list."""
    await db.run_many("DELETE FROM stale_views WHERE name = ? AND version = ?", versions.items())
