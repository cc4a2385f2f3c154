"""Reviewed bytes and earlier versions, each file kept once under its hash."""

import zlib

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.store.database import Database


async def put(db: Database, bundle: Bundle) -> str:
    async with db.transaction():
        await db.run_many(
            "INSERT OR IGNORE INTO blobs VALUES (?, ?)",
            ((file.hash, zlib.compress(file.data, 3)) for file in bundle),
        )
        await db.run_many(
            "INSERT OR IGNORE INTO bundle_files VALUES (?, ?, ?, ?)",
            [(bundle.hash, file.path, file.hash, file.executable) for file in bundle],
        )
    return bundle.hash


async def keep(db: Database, bundle: Bundle | None) -> str | None:
    """As `put`, where there may be nothing. `find` brings it back."""
    return await put(db, bundle) if bundle else None


async def get(db: Database, content_hash: str) -> Bundle:
    """Exactly the bytes with this hash, or a refusal."""
    rows = await db.all(
        "SELECT path, packed, executable FROM bundle_files JOIN blobs ON hash = blob"
        " WHERE bundle = ?",
        content_hash,
    )
    try:
        bundle = Bundle.of(File(path, zlib.decompress(data), bool(x)) for path, data, x in rows)
    except zlib.error:
        bundle = Bundle()
    if bundle.hash != content_hash:
        raise Refused(
            "The stored files no longer match their hash.", "Restore a backup, or propose it again."
        )
    return bundle


async def find(db: Database, content_hash: str | None) -> Bundle | None:
    return await get(db, content_hash) if content_hash else None
