"""Proposals that came from a host's own queue."""

import json
from dataclasses import dataclass
from typing import Any

from approval_bot.store.database import Database


@dataclass(frozen=True)
class Import:
    fingerprint: str
    waiting: Any
    proposal: str | None
    refusal: str


async def of(db: Database, target: str) -> list[Import]:
    sql = "SELECT fingerprint, waiting, proposal, refusal FROM imports WHERE target = ?"
    return [Import(key, json.loads(text), *rest) for key, text, *rest in await db.all(sql, target)]


async def put(db: Database, target: str, one: Import) -> None:
    await db.run(
        "INSERT OR REPLACE INTO imports VALUES (?, ?, ?, ?, ?)",
        *(target, one.fingerprint, json.dumps(one.waiting), one.proposal, one.refusal),
    )


async def remove(db: Database, target: str, one: Import) -> None:
    sql = "DELETE FROM imports WHERE target = ? AND fingerprint = ?"
    await db.run(sql, target, one.fingerprint)
