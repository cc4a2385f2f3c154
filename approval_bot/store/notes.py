"""Small named JSON values."""

import json
from datetime import datetime
from typing import Any

from approval_bot.store.database import Database, moment

_PREFIXED = "name >= ? AND name < ? || char(1114111)"


async def get(db: Database, name: str) -> Any:
    return json.loads(await db.value("SELECT value FROM notes WHERE name = ?", name) or "null")


async def written_at(db: Database, name: str) -> datetime | None:
    return moment(await db.value("SELECT at FROM notes WHERE name = ?", name))


async def under(db: Database, prefix: str) -> dict[str, Any]:
    """The notes whose names start with `prefix`, by the rest of the name."""
    rows = await db.all(f"SELECT name, value FROM notes WHERE {_PREFIXED}", prefix, prefix)
    return {name.removeprefix(prefix): json.loads(value) for name, value in rows}


async def put(db: Database, name: str, value: Any, now: datetime) -> None:
    await db.run("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", name, json.dumps(value), now)


async def drop(db: Database, name: str) -> bool:
    return bool(await db.run("DELETE FROM notes WHERE name = ?", name))


async def prune(db: Database, prefix: str, before: datetime) -> None:
    await db.run(f"DELETE FROM notes WHERE {_PREFIXED} AND at < ?", prefix, prefix, before)
