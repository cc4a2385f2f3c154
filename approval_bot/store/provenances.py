"""What each rule was learned from."""

import json
from dataclasses import astuple, fields, replace

from approval_bot.core.proposal import Provenance
from approval_bot.store.database import Database, moment

_FIELDS = [field.name for field in fields(Provenance)]
COLUMN = f"""(SELECT json_array({", ".join(_FIELDS)}) FROM provenances
              WHERE proposal = proposals.id) AS provenance"""
"""For a query of `proposals`. `read` takes what it gives."""


def read(column: str | None) -> Provenance:
    if column is None:
        return Provenance()
    row = dict(zip(_FIELDS, json.loads(column), strict=True))
    return replace(
        Provenance(**row), last_seen=moment(row["last_seen"]), worked=bool(row["worked"])
    )


async def add(db: Database, proposal: str, provenance: Provenance) -> None:
    if provenance != Provenance():
        sql = "INSERT INTO provenances VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        await db.run(sql, proposal, *astuple(provenance))
