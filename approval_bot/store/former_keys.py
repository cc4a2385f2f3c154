"""The keys, and so the folders, that the first release gave to skills whose names it broke up."""

from approval_bot.store.database import Database


async def in_use(db: Database, key: str) -> str:
    """The key that this one's proposals are stored under, which is nearly always itself."""
    return str(await db.value("SELECT former FROM former_keys WHERE key = ?", key) or key)


async def folders(db: Database) -> dict[str, str]:
    """Each such skill's folder, by its plain name."""
    return await db.pairs("SELECT substr(key, 7), substr(former, 7) FROM former_keys")
