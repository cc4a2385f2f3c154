"""When each outside job last reported in."""

from dataclasses import astuple, dataclass
from datetime import datetime

from approval_bot.store.database import Database


@dataclass(frozen=True)
class Checkin:
    name: str
    at: datetime
    hours: float
    """Until it is next expected."""


async def every(db: Database) -> list[Checkin]:
    rows = await db.all("SELECT * FROM checkins ORDER BY name")
    return [Checkin(name, datetime.fromisoformat(at), hours) for name, at, hours in rows]


async def save(db: Database, checkin: Checkin) -> None:
    await db.run("INSERT OR REPLACE INTO checkins VALUES (?, ?, ?)", *astuple(checkin))


async def remove(db: Database, name: str) -> None:
    await db.run("DELETE FROM checkins WHERE name = ?", name)
