"""Proposals and their status."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from datetime import datetime

from approval_bot.core.proposal import TRANSITIONS, Actor, LookAlike, Proposal, Status
from approval_bot.core.review.warnings import Finding
from approval_bot.store import provenances
from approval_bot.store.database import Database, Row, moment
from approval_bot.store.messages import dump_lines, load_lines

_FIELDS = [field.name for field in fields(Proposal) if field.name != "provenance"]
_SELECT = f"SELECT {', '.join(_FIELDS)}, {provenances.COLUMN} FROM proposals"


def _proposal(row: Row) -> Proposal:
    decoded = {
        "targets": tuple(json.loads(row["targets"])),
        "evidence": load_lines(row["evidence"]),
        "provenance": provenances.read(row["provenance"]),
        "reworded_from": tuple(json.loads(row["reworded_from"])),
        "warnings": tuple(Finding(**item) for item in json.loads(row["warnings"])),
        "look_alikes": tuple(LookAlike(**item) for item in json.loads(row["look_alikes"])),
        "by_approver": bool(row["by_approver"]),
        "by_default": bool(row["by_default"]),
        "status": Status(row["status"]),
        **{name: moment(row[name]) for name in ("created_at", "decided_at", "snoozed_until")},
    }
    return Proposal(**{**dict(row), **decoded})


async def _where(db: Database, clause: str, *values: object) -> list[Proposal]:
    return [_proposal(row) for row in await db.all(f"{_SELECT} WHERE {clause}", *values)]


async def add(db: Database, proposal: Proposal, card_due: datetime | None) -> None:
    row = {name: getattr(proposal, name) for name in _FIELDS} | {
        "targets": json.dumps(proposal.targets),
        "evidence": dump_lines(proposal.evidence),
        "reworded_from": json.dumps(proposal.reworded_from),
        "warnings": json.dumps([asdict(item) for item in proposal.warnings]),
        "look_alikes": json.dumps([asdict(item) for item in proposal.look_alikes]),
        "card_due": card_due,
    }
    marks = ", ".join("?" * len(row))
    await db.run(f"INSERT INTO proposals ({', '.join(row)}) VALUES ({marks})", *row.values())
    await provenances.add(db, proposal.id, proposal.provenance)


async def get(db: Database, proposal_id: str) -> Proposal | None:
    """By its id, or by the id of a letter that turned out to be the same proposal."""
    clause = "id = coalesce((SELECT proposal FROM letters WHERE id = ?), ?)"
    return next(iter(await _where(db, clause, proposal_id, proposal_id)), None)


async def several(db: Database, ids: Sequence[str]) -> list[Proposal]:
    clause = "id IN (SELECT value FROM json_each(?)) ORDER BY created_at, rowid"
    return await _where(db, clause, json.dumps(ids))


async def by_key(db: Database, key: str) -> list[Proposal]:
    """Newest first, without those that were replaced."""
    return await _where(db, "key = ? AND status != 'superseded' ORDER BY rowid DESC", key)


async def with_status(
    db: Database, status: Status, limit: int = -1, offset: int = 0
) -> list[Proposal]:
    """Oldest first."""
    clause = "status = ? ORDER BY created_at, rowid LIMIT ? OFFSET ?"
    return await _where(db, clause, status, limit, offset)


async def of_kind(db: Database, kind: str, status: Status) -> list[Proposal]:
    return await _where(db, "status = ? AND kind = ? ORDER BY created_at, rowid", status, kind)


async def likened_to(db: Database, proposal_id: str) -> list[Proposal]:
    """The approved ones among whose look-alikes it is."""
    clause = "status IN ('approved', 'installed') AND instr(look_alikes, ?)"
    return await _where(db, clause, proposal_id)


async def latest(db: Database, limit: int = -1) -> list[Proposal]:
    return await _where(db, "1 ORDER BY rowid DESC LIMIT ?", limit)


async def last_decided(db: Database) -> Proposal | None:
    clause = """id = (SELECT proposal FROM history WHERE action IN ('approved', 'rejected')
                      ORDER BY id DESC LIMIT 1)"""
    return next(iter(await _where(db, clause)), None)


async def latest_decided(db: Database, since: datetime, limit: int) -> list[Proposal]:
    return await _where(db, "decided_at > ? ORDER BY decided_at DESC LIMIT ?", since, limit)


async def installed_ids(db: Database) -> dict[str, str]:
    """The latest installed proposal for each key."""
    sql = "SELECT key, id FROM proposals WHERE status = 'installed' ORDER BY decided_at, rowid"
    return await db.pairs(sql)


async def count(db: Database, status: Status, before: datetime | None = None) -> int:
    sql = "SELECT count(*) FROM proposals WHERE status = ? AND created_at < coalesce(?, '9')"
    return int(await db.value(sql, status, before))


async def decided_since(db: Database, since: datetime) -> Counter[Status]:
    sql = "SELECT status, count(*) FROM proposals WHERE decided_at > ? GROUP BY +status"
    return Counter({Status(status): number for status, number in await db.all(sql, since)})


async def to_compare(db: Database, kind: str, statuses: Iterable[Status], key: str) -> list[Row]:
    """The name, summary, status and id of recent proposals about other things."""
    sql = """SELECT name, summary, status, id FROM proposals
             WHERE status = ? AND kind = ? AND key != ? ORDER BY created_at DESC LIMIT 1000"""
    return [row for status in statuses for row in await db.all(sql, status, kind, key)]


async def move(
    db: Database,
    proposal: Proposal,
    status: Status,
    decision: tuple[Actor, datetime, str] | None = None,
    replaced_by: str = "",
) -> bool:
    """Change the status if it is still what the caller saw. False if someone else was first."""
    if status not in TRANSITIONS.get(proposal.status, ()):
        return False
    changes: dict[str, object] = {"status": status, "replaced_by": replaced_by, "card_due": None}
    if decision or status is Status.PENDING:
        actor, at, reason = decision or (Actor("", ""), None, "")
        changes |= {"decided_at": at, "decided_by": actor.name, "decided_via": actor.route}
        changes |= {"decision_reason": reason, "snoozed_until": None}
    assignments = ", ".join(f"{name} = ?" for name in changes)
    sql = f"UPDATE proposals SET {assignments} WHERE id = ? AND status = ?"
    return bool(await db.run(sql, *changes.values(), proposal.id, proposal.status))


async def set_warnings(db: Database, proposal: str, warnings: Sequence[Finding]) -> None:
    async with db.transaction():
        listed = json.dumps([asdict(finding) for finding in warnings])
        await db.run("UPDATE proposals SET warnings = ? WHERE id = ?", listed, proposal)
        await touch(db, proposal)


async def set_reason(db: Database, proposal_id: str, reason: str) -> bool:
    sql = "UPDATE proposals SET decision_reason = ? WHERE id = ? AND decision_reason != ?"
    return bool(await db.run(sql, reason, proposal_id, reason))


async def snooze(db: Database, proposal_id: str, until: datetime) -> None:
    sql = "UPDATE proposals SET snoozed_until = ?, card_due = ? WHERE id = ?"
    await db.run(sql, until, until, proposal_id)


async def redirect(db: Database, proposal: Proposal) -> None:
    """Store who gets it now, with what was found when it was examined for them."""
    await db.run(
        """UPDATE proposals SET targets = ?, project = ?, warnings = ?, look_alikes = ?,
           edition = edition + 1 WHERE id = ?""",
        *(json.dumps(proposal.targets), proposal.project),
        json.dumps([asdict(item) for item in proposal.warnings]),
        json.dumps([asdict(item) for item in proposal.look_alikes]),
        proposal.id,
    )


async def touch(db: Database, proposal_id: str) -> None:
    """Have its cards and its receipt drawn again."""
    await db.run("INSERT INTO changed VALUES (?)", proposal_id)


async def add_proposers(db: Database, proposal_id: str, agents: Iterable[str]) -> None:
    for agent in filter(None, agents):
        await db.run("INSERT OR IGNORE INTO proposers VALUES (?, ?)", proposal_id, agent)


async def proposers(db: Database, proposal_id: str) -> tuple[str, ...]:
    rows = await db.all("SELECT agent FROM proposers WHERE proposal = ?", proposal_id)
    return tuple(agent for (agent,) in rows)


async def letter_digest(db: Database, letter: str) -> str | None:
    """None if the id is free."""
    sql = """SELECT coalesce((SELECT digest FROM letters WHERE id = ?),
                             (SELECT hash FROM proposals WHERE id = ?))"""
    found: str | None = await db.value(sql, letter, letter)
    return found


async def note_letter(
    db: Database, letter: str, now: datetime, proposal_id: str | None, digest: str = ""
) -> None:
    sql = "INSERT INTO letters VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET digest = ?"
    await db.run(sql, letter, now, proposal_id, digest, digest)


async def forget_letters(db: Database, before: datetime) -> None:
    await db.run("DELETE FROM letters WHERE proposal IS NULL AND at < ?", before)
