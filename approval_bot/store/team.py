"""Approvers who were added or removed in the chat, and the invitations that are open."""

from datetime import datetime
from typing import NamedTuple

from approval_bot.store.database import Database


class Change(NamedTuple):
    user: int
    name: str
    approves: bool


class Invitation(NamedTuple):
    id: int
    inviter: int
    guest: int | None
    guest_name: str


async def changes(db: Database, chat: int) -> list[Change]:
    """Oldest first."""
    rows = await db.all("SELECT user, name, approves FROM team WHERE chat = ? ORDER BY rowid", chat)
    return [Change(user, name, bool(approves)) for user, name, approves in rows]


async def change(db: Database, chat: int, to: Change) -> None:
    await db.run("INSERT OR REPLACE INTO team VALUES (?, ?, ?, ?)", chat, *to)


async def lift_removal(db: Database, user: int) -> None:
    await db.run("DELETE FROM team WHERE user = ? AND NOT approves", user)


async def last_name_of(db: Database, actor_id: str) -> str:
    sql = "SELECT who FROM history WHERE who_id = ? ORDER BY id DESC LIMIT 1"
    return await db.value(sql, actor_id) or ""


async def invite(db: Database, code_hash: str, inviter: int, now: datetime) -> None:
    sql = "INSERT INTO invitations (code_hash, inviter, made_at) VALUES (?, ?, ?)"
    await db.run(sql, code_hash, inviter, now)


async def claim(
    db: Database, code_hash: str, guest: int, name: str, made: tuple[datetime, datetime]
) -> Invitation | None:
    """The first to use a link that was made between these times has it."""
    await db.run(
        """UPDATE invitations SET guest = ?, guest_name = ?
           WHERE code_hash = ? AND guest IS NULL AND made_at BETWEEN ? AND ?""",
        *(guest, name, code_hash, *made),
    )
    return await _one(db, "code_hash = ? AND guest = ?", code_hash, guest)


async def claimed(db: Database, invitation: str) -> Invitation | None:
    return await _one(db, "id = ? AND guest IS NOT NULL", invitation)


async def _one(db: Database, where: str, *values: object) -> Invitation | None:
    sql = f"SELECT id, inviter, guest, guest_name FROM invitations WHERE {where}"
    row = await db.one(sql, *values)
    return Invitation(*row) if row else None


async def close(db: Database, invitation: int) -> None:
    await db.run("DELETE FROM invitations WHERE id = ?", invitation)


async def close_all_of(db: Database, user: int) -> None:
    await db.run("DELETE FROM invitations WHERE ? IN (inviter, guest)", user)


async def prune(db: Database, before: datetime) -> None:
    await db.run("DELETE FROM invitations WHERE made_at < ?", before)


async def bot_name(db: Database) -> str:
    return await db.value("SELECT name FROM bot_name") or ""


async def set_bot_name(db: Database, name: str) -> None:
    await db.run("INSERT OR REPLACE INTO bot_name VALUES (1, ?)", name)
