"""Reviewed bytes and earlier versions, each file kept once under its hash."""

import asyncio
import json
import zlib
from collections.abc import Iterator

from approval_bot.core.bundle import Bundle, File, is_large
from approval_bot.core.errors import Refused
from approval_bot.store.database import Database


async def put(db: Database, bundle: Bundle) -> str:
    async with db.transaction():
        await db.run_many("INSERT OR IGNORE INTO blobs VALUES (?, ?)", await _new_blobs(db, bundle))
        await db.run_many(
            "INSERT OR IGNORE INTO bundle_files VALUES (?, ?, ?, ?)",
            [(bundle.hash, file.path, file.hash, file.executable) for file in bundle],
        )
        if is_large(bundle):
            await db.run("INSERT OR IGNORE INTO large_bundles VALUES (?)", bundle.hash)
    return bundle.hash


async def put_ahead(db: Database, bundle: Bundle) -> None:
    """Pack its files while no transaction is open, so that `put` keeps no tap waiting."""
    blobs = await asyncio.to_thread(list, await _new_blobs(db, bundle))
    async with db.transaction(is_apart=True):
        for blob in blobs:
            await db.run("INSERT OR IGNORE INTO blobs VALUES (?, ?)", *blob)


async def _new_blobs(db: Database, bundle: Bundle) -> Iterator[tuple[str, bytes]]:
    sql = "SELECT hash FROM blobs WHERE hash IN (SELECT value FROM json_each(?))"
    held = {row[0] for row in await db.all(sql, json.dumps([file.hash for file in bundle]))}
    return ((file.hash, zlib.compress(file.data, 3)) for file in bundle if file.hash not in held)


async def any_large(db: Database, proposal_id: str) -> bool:
    """Whether a proposal is large, or something that it replaces is."""
    sql = """SELECT 1 FROM large_bundles WHERE hash IN (
                 SELECT hash FROM proposals WHERE id = ?1
                 UNION ALL SELECT base FROM installs WHERE proposal = ?1)"""
    return bool(await db.value(sql, proposal_id))


async def is_large_one(db: Database, content_hash: str | None) -> bool:
    return bool(await db.value("SELECT 1 FROM large_bundles WHERE hash = ?", content_hash))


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
