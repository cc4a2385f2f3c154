"""What is wrong now. A row goes when its subject works again."""

from collections.abc import Iterable
from dataclasses import astuple
from datetime import datetime

from approval_bot.core.trouble import Area, Trouble
from approval_bot.store.database import Database


async def every(db: Database) -> list[Trouble]:
    rows = await db.all("SELECT * FROM troubles ORDER BY subject, rowid")
    return [
        Trouble(Area(area), subject, cause, remedy, datetime.fromisoformat(since))
        for area, subject, cause, remedy, since in rows
    ]


async def add(db: Database, found: Iterable[Trouble]) -> None:
    await db.run_many("INSERT INTO troubles VALUES (?, ?, ?, ?, ?)", map(astuple, found))


async def drop(db: Database, area: Area, subject: str | None = None) -> None:
    """With no subject, the whole area."""
    sql = "DELETE FROM troubles WHERE area = ? AND subject = coalesce(?, subject)"
    await db.run(sql, area, subject)
