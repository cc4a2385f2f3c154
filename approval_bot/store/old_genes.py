"""The rules that Feedback Learning had promoted."""

import json
from collections.abc import Iterable
from typing import Any

from approval_bot.core.evidence.reading import OldGene
from approval_bot.store.database import Database, Row


def _gene(row: Row) -> OldGene:
    columns: dict[str, Any] = dict(row) | {"agents": tuple(json.loads(row["agents"]))}
    del columns["offered"]
    return OldGene(**columns)


async def every(db: Database) -> list[OldGene]:
    return [_gene(row) for row in await db.all("SELECT * FROM old_genes ORDER BY id")]


async def not_offered(db: Database) -> list[OldGene]:
    rows = await db.all("SELECT * FROM old_genes WHERE NOT offered ORDER BY id")
    return [_gene(row) for row in rows]


async def save(db: Database, gene: OldGene) -> None:
    """One that is read again is not offered again."""
    sql = """INSERT OR REPLACE INTO old_genes VALUES (?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
             EXISTS (SELECT 1 FROM old_genes WHERE id = ?1 AND offered))"""
    await db.run(sql, *(vars(gene) | {"agents": json.dumps(gene.agents)}).values())


async def mark_offered(db: Database, ids: Iterable[str]) -> None:
    await db.run_many("UPDATE old_genes SET offered = 1 WHERE id = ?", [(each,) for each in ids])
