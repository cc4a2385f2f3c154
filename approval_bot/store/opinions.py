"""What a model made of each pattern or preference that it was asked about."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from approval_bot.store.database import Database


@dataclass(frozen=True)
class Opinion:
    subject: str
    clues: int
    """How many of these the model saw: a fix, and the agent's next words."""
    sessions: int
    model: str
    lesson: str = ""
    """As JSON."""
    why_not: str = ""


async def every(db: Database) -> dict[str, Opinion]:
    return {row["subject"]: Opinion(*row) for row in await db.all("SELECT * FROM opinions")}


async def save(db: Database, opinions: Iterable[Opinion]) -> None:
    sql = "INSERT OR REPLACE INTO opinions VALUES (?, ?, ?, ?, ?, ?)"
    await db.run_many(sql, map(astuple, opinions))
