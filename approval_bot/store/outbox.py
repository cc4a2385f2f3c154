"""Messages that are owed, and where those that were sent now stand."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from approval_bot.core.message import Message
from approval_bot.store import messages, setbacks
from approval_bot.store.database import Database, Row, moment

_UNSENT = "version > sent_version AND address IS NULL"


@dataclass(frozen=True)
class Owed:
    id: int
    proposal: str | None
    message: Message | None
    """None for a card."""
    silent: bool
    asked_for: bool
    place: str
    address: str | None
    attached: int
    version: int
    sent_version: int
    failing_since: datetime | None

    @property
    def card(self) -> str | None:
        """The proposal whose card it is."""
        return None if self.message else self.proposal


async def post(
    db: Database,
    message: Message,
    now: datetime,
    key: str | None = None,
    *,
    about: str | None = None,
    place: str | None = None,
) -> None:
    """Owe a message. One with the `key` of an earlier one edits that in place.

    One `about` a proposal becomes its outcome once that is decided. `place` marks an answer,
    which goes where the question was asked and ahead of the rest.
    """
    await db.run(
        """INSERT INTO outbox (key, proposal, body, asked_for, place, created_at)
           VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
           SET body = excluded.body, version = version + 1 WHERE body IS NOT excluded.body""",
        *(key, about, messages.dump(message), place is not None, place or "", now),
    )


async def post_card(
    db: Database, proposal: str, now: datetime, *, silent: bool = False, place: str | None = None
) -> None:
    await db.run(
        "INSERT INTO outbox (proposal, silent, asked_for, place, created_at)"
        " VALUES (?, ?, ?, ?, ?)",
        *(proposal, silent, place is not None, place or "", now),
    )


async def adopt_card(db: Database, proposal: str, address: str, now: datetime) -> None:
    """Keep a card current that arrived although its send seemed to fail."""
    await db.run(
        """INSERT INTO outbox (proposal, address, version, sent_version, created_at)
           SELECT id, ?, 2, 1, ? FROM proposals
           WHERE id = ? AND NOT EXISTS (SELECT 1 FROM outbox WHERE address = ?)""",
        *(address, now, proposal, address),
    )


async def rewrite(db: Database, address: str, message: Message) -> bool:
    """Owe an edit of a message that is not a card."""
    sql = """UPDATE outbox SET body = ?, version = version + 1
             WHERE address = ? AND proposal IS NULL"""
    return bool(await db.run(sql, messages.dump(message), address))


async def settle_question(db: Database, address: str, proposal: str, outcome: Message) -> None:
    """Owe an edit that turns a question about a proposal into its outcome. Cards follow anyway."""
    if (await at_address(db, address))[1] == f"reply {proposal}":
        await rewrite(db, address, outcome)


async def remove_buttons(db: Database, address: str, *commands: str) -> None:
    """Owe an edit that takes these commands' buttons off a message that is not a card."""
    if body := await db.value("SELECT body FROM outbox WHERE address = ?", address):
        message = messages.load(body)
        rows = (
            tuple(button for button in row if button.command.split()[0] not in commands)
            for row in message.buttons
        )
        await rewrite(db, address, replace(message, buttons=tuple(filter(None, rows))))


async def next_owed(
    db: Database, left_out: Collection[int] = (), *, chat_is_closed: bool = False
) -> Owed | None:
    """Edits of cards come first, then answers. What keeps failing comes last.

    While the usual chat is closed, no new message for it is given.
    """
    row = await db.one(
        f"""SELECT outbox.*, since FROM outbox INDEXED BY outbox_owed
            LEFT JOIN setbacks ON message = id AND part = 'text'
            WHERE version > sent_version AND id NOT IN ({_listed(left_out)})
              AND NOT (? AND address IS NULL AND place = '')
            ORDER BY coalesce(strikes, 0) >= ?, sent_version > 0 AND proposal IS NOT NULL DESC,
                     asked_for DESC, id LIMIT 1""",
        *(chat_is_closed, setbacks.STRIKES),
    )
    return _owed(row) if row else None


async def next_with_files(db: Database, left_out: Collection[int] = ()) -> Owed | None:
    row = await db.one(
        f"""SELECT outbox.*, since FROM outbox INDEXED BY outbox_owing_files
            LEFT JOIN setbacks ON message = id AND part = 'files'
            WHERE owes_files AND id NOT IN ({_listed(left_out)})
            ORDER BY since IS NOT NULL, id LIMIT 1"""
    )
    return _owed(row) if row else None


def _listed(ids: Collection[int]) -> str:
    return ", ".join(f"{each:d}" for each in ids)


def _owed(row: Row) -> Owed:
    message = messages.load(row["body"]) if row["body"] else None
    return Owed(
        *(row["id"], row["proposal"], message, bool(row["silent"]), bool(row["asked_for"])),
        *(row["place"], row["address"], row["attached"], row["version"], row["sent_version"]),
        moment(row["since"]),
    )


async def is_behind(db: Database, most_failing: int) -> bool:
    """Whether a message waits for its first try, or more new ones than this keep failing."""
    row = await db.one(
        """SELECT total(since IS NULL), total(address IS NULL) FROM outbox INDEXED BY outbox_owed
           LEFT JOIN setbacks ON message = id AND part = 'text' WHERE version > sent_version"""
    )
    return bool(row and (row[0] or row[1] > most_failing))


async def sent(db: Database, owed: Owed, address: str, message: Message) -> None:
    async with db.transaction():
        await db.run(
            """UPDATE outbox SET address = ?, on_reply = ?, sent_version = ?,
               owes_files = owes_files OR attached < ? WHERE id = ?""",
            *(address, message.on_reply, owed.version, len(message.attachments), owed.id),
        )
        if owed.failing_since:
            await setbacks.clear(db, owed.id, setbacks.Part.TEXT)


async def attached(db: Database, owed: int, count: int) -> None:
    await db.run("UPDATE outbox SET attached = ? WHERE id = ?", count, owed)


async def files_settled(db: Database, owed: int) -> None:
    await db.run("UPDATE outbox SET owes_files = 0 WHERE id = ?", owed)


async def discard(db: Database, owed: int) -> None:
    await db.run("DELETE FROM outbox WHERE id = ?", owed)


async def discard_unchanged(db: Database, owed: Owed) -> None:
    await db.run("DELETE FROM outbox WHERE id = ? AND version = ?", owed.id, owed.version)


async def discard_unsent(db: Database, prefix: str) -> None:
    """Drop messages that a newer one makes pointless."""
    await db.run(f"DELETE FROM outbox WHERE {_UNSENT} AND key GLOB ? || '*'", prefix)


async def count_unsent(db: Database, prefix: str = "") -> int:
    sql = f"SELECT count(*) FROM outbox WHERE {_UNSENT} AND coalesce(key, '') GLOB ? || '*'"
    return int(await db.value(sql, prefix))


async def has(db: Database, key: str) -> bool:
    return bool(await db.value("SELECT 1 FROM outbox WHERE key = ?", key))


async def has_card(db: Database, proposal: str) -> bool:
    return bool(
        await db.value("SELECT 1 FROM outbox WHERE proposal = ? AND body IS NULL", proposal)
    )


async def has_outdated_card(db: Database, proposal: str) -> bool:
    sql = """SELECT 1 FROM outbox WHERE proposal = ? AND body IS NULL
             AND address IS NOT NULL AND version > sent_version"""
    return bool(await db.value(sql, proposal))


async def at_address(db: Database, address: str) -> tuple[str, str]:
    """The proposal that a sent message is about, and the command that a reply to it runs."""
    sql = "SELECT proposal, on_reply FROM outbox WHERE address = ? ORDER BY id DESC"
    row = await db.one(sql, address)
    return (row["proposal"] or "", row["on_reply"]) if row else ("", "")


async def knows(db: Database, address: str) -> bool:
    return bool(await db.value("SELECT 1 FROM outbox WHERE address = ?", address))


async def forget_sent(db: Database) -> None:
    await db.run("DELETE FROM outbox WHERE address IS NOT NULL OR place != ''")


async def forget_chat(db: Database, chat: int) -> None:
    """Nothing more is sent to it or edited there, in any of its topics."""
    sql = "DELETE FROM outbox WHERE place GLOB ?1 || ':*' OR address GLOB ?1 || '/*'"
    await db.run(sql, chat)


async def prune(db: Database, before: datetime) -> None:
    await db.run(
        """DELETE FROM outbox WHERE created_at < ? AND version = sent_version AND NOT owes_files
           AND NOT EXISTS (SELECT 1 FROM proposals WHERE id = outbox.proposal
                           AND status IN ('pending', 'approved'))""",
        before,
    )
