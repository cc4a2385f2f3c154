"""What each target's host worker was last asked and last said, and what is wanted of it next."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from datetime import datetime
from pathlib import Path

from approval_bot.core.visit import HostCheck, Tried, Turn, Wanted
from approval_bot.store.database import Database, moment


@dataclass(frozen=True)
class LastOrder:
    id: str = ""
    at: datetime | None = None
    decisions: str = ""
    """A hash of the decisions that it hands back."""
    installs: str = ""
    """A hash of what will have been proved once it is answered."""


@dataclass(frozen=True)
class LastReport:
    answers: str = ""
    """The order's id."""
    at: datetime | None = None
    crashed: bool = False
    installs: str = ""
    """A hash of all that was installed at the last proof."""
    proved_at: datetime | None = None
    checks: tuple[HostCheck, ...] = ()
    tokens: tuple[str, ...] = ()
    """Hashes of the host's Telegram tokens."""


@dataclass(frozen=True)
class LastVisit:
    order: LastOrder
    report: LastReport
    proof_requested: bool

    @property
    def answered(self) -> bool:
        return self.report.answers == self.order.id


async def last(db: Database, target: str) -> LastVisit:
    """In one query, since the idle bot asks every few seconds."""
    [row] = await db.all(
        """SELECT o.id, o.at AS ordered_at, o.decisions, o.installs AS proving, r.*,
               ?1 IN (SELECT target FROM proof_requests) AS requested
           FROM (SELECT 1) LEFT JOIN host_orders o ON o.target = ?1
               LEFT JOIN host_reports r ON r.target = ?1""",
        target,
    )
    order, report = LastOrder(), LastReport()
    if row["ordered_at"]:
        order = LastOrder(row["id"], moment(row["ordered_at"]), row["decisions"], row["proving"])
    if row["at"]:
        report = LastReport(
            answers=row["answers"],
            at=moment(row["at"]),
            crashed=bool(row["crashed"]),
            installs=row["installs"],
            proved_at=moment(row["proved_at"]),
            checks=tuple(HostCheck(**check) for check in json.loads(row["checks"])),
            tokens=tuple(json.loads(row["tokens"])),
        )
    return LastVisit(order, report, bool(row["requested"]))


async def put_order(db: Database, target: str, order: LastOrder) -> None:
    # To the microsecond, since it is compared with the times of the host's files.
    at = order.at and order.at.isoformat()
    await db.run(
        "INSERT OR REPLACE INTO host_orders VALUES (?, ?, ?, ?, ?)",
        *(target, order.id, at, order.decisions, order.installs),
    )


async def passing(db: Database, check: str) -> set[str]:
    """The targets whose last report has this check, with no fault."""
    sql = """SELECT target FROM host_reports, json_each(checks)
             WHERE json_extract(value, '$.name') = ? AND json_extract(value, '$.cause') = '' """
    return {target for (target,) in await db.all(sql, check)}


async def put_report(db: Database, target: str, report: LastReport) -> None:
    await db.run(
        "INSERT OR REPLACE INTO host_reports VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(target, report.answers, report.at, report.crashed, report.installs, report.proved_at),
        json.dumps([asdict(check) for check in report.checks]),
        json.dumps(report.tokens),
    )


async def request_proof(db: Database, target: str, turns: Sequence[Turn] = ()) -> None:
    """Have the next visit prove everything again, and run these real turns."""
    async with db.transaction():
        await db.run("INSERT OR IGNORE INTO proof_requests VALUES (?)", target)
        for turn in turns:
            skill = turn.skill
            await db.run(
                "INSERT INTO asked_turns VALUES (?, ?, ?, ?, ?, ?)",
                *(target, skill.proposal, skill.since, skill.skill, str(skill.folder), turn.prompt),
            )


async def start_proof(db: Database, target: str) -> tuple[Turn, ...]:
    """Take the request, if there is one, and give the real turns that it asked for."""
    async with db.transaction():
        rows = await db.all("SELECT * FROM asked_turns WHERE target = ? ORDER BY rowid", target)
        await db.run("DELETE FROM proof_requests WHERE target = ?", target)
        await db.run("DELETE FROM asked_turns WHERE target = ?", target)
        await db.run("DELETE FROM tried_turns WHERE target = ?", target)
    return tuple(
        Turn(Wanted(proposal, datetime.fromisoformat(since), skill, Path(folder)), prompt)
        for _, proposal, since, skill, folder, prompt in rows
    )


async def add_tried(db: Database, target: str, turn: Tried) -> None:
    await db.run("INSERT INTO tried_turns VALUES (?, ?, ?, ?, ?)", target, *astuple(turn))


async def tried(db: Database, target: str) -> list[Tried]:
    rows = await db.all("SELECT * FROM tried_turns WHERE target = ? ORDER BY rowid", target)
    return [
        Tried(proposal, prompt, None if read is None else bool(read), note)
        for _, proposal, prompt, read, note in rows
    ]


async def forget(db: Database, target: str) -> None:
    async with db.transaction():
        await start_proof(db, target)
        await db.run("DELETE FROM host_orders WHERE target = ?", target)
        await db.run("DELETE FROM host_reports WHERE target = ?", target)
