"""Which proposals each list showed."""

import json
from collections.abc import Sequence
from datetime import datetime

from approval_bot.store.database import Database


async def add(db: Database, batch: str, proposals: Sequence[str], now: datetime) -> None:
    await db.run(
        "INSERT OR REPLACE INTO batches VALUES (?, ?, ?)", batch, json.dumps(proposals), now
    )


async def get(db: Database, batch: str) -> list[str] | None:
    ids = await db.value("SELECT proposals FROM batches WHERE id = ?", batch)
    return None if ids is None else list(json.loads(ids))


async def prune(db: Database, before: datetime) -> None:
    await db.run("DELETE FROM batches WHERE at < ?", before)
