"""What the approver typed, kept for the buttons that ask what it was meant for."""

from datetime import datetime

from approval_bot.core.errors import Refused
from approval_bot.core.naming import new_id
from approval_bot.store.database import Database


async def hold(db: Database, text: str, now: datetime) -> str:
    """Gives an id that fits in a button."""
    await db.run("INSERT INTO held_words VALUES (?, ?, ?)", held := new_id(), text, now)
    return held


async def get(db: Database, held: str) -> str:
    text: str | None = await db.value("SELECT text FROM held_words WHERE id = ?", held)
    if text is None:
        raise Refused("That message is too old.", "Type your words again.")
    return text


async def prune(db: Database, before: datetime) -> None:
    await db.run("DELETE FROM held_words WHERE at < ?", before)
