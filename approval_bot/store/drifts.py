"""The changes made outside the gate, and the sources whose changes the approver trusts."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum

from approval_bot.core.surroundings.places import Sort
from approval_bot.store.database import Database, Row

NOTED = "noted"
"""The outcome of a change that needed no decision. It belongs to no message."""


class Remedy(StrEnum):
    """What can be done against a change."""

    REVERT = "revert"
    SWITCH_OFF = "switch off"
    FORGET = "forget"
    """Take one memory out of its file."""
    NONE = ""


class Channel(StrEnum):
    PULL = "git pull"
    COMMIT = "a git commit"
    CHECKOUT = "git checkout"
    PLUGIN = "plugin"
    PACKAGE = "package"
    HOST = "host"


@dataclass(frozen=True)
class Source:
    channel: Channel
    key: str
    """The same for every change that comes from it."""
    name: str
    detail: str = ""
    """A commit's subject, or a version."""

    @property
    def is_git(self) -> bool:
        return self.channel in (Channel.PULL, Channel.COMMIT, Channel.CHECKOUT)


@dataclass(frozen=True)
class Alarm:
    reason: str
    """Only our own words."""
    quote: str = ""
    where: str = ""
    is_warning: bool = True
    """Otherwise it is a contradiction."""


@dataclass(frozen=True, kw_only=True)
class Drift:
    id: str
    target: str
    path: str
    sort: Sort
    before: str | None
    after: str | None
    """For one memory, its own text and not its file's."""
    at: datetime
    notice: str = ""
    """The message that it is in."""
    project: str = ""
    remedy: Remedy = Remedy.NONE
    source: Source | None = None
    alarms: tuple[Alarm, ...] = ()
    outcome: str = ""

    @property
    def is_block(self) -> bool:
        return self.sort is Sort.BLOCK

    @property
    def is_memory(self) -> bool:
        return self.remedy is Remedy.FORGET

    @property
    def is_off(self) -> bool:
        return self.outcome.startswith("switched off")


def _drift(row: Row) -> Drift:
    source = json.loads(row["source"])
    plain = ("id", "notice", "target", "path", "project", "before", "after", "outcome")
    return Drift(
        **{name: row[name] for name in plain},
        sort=Sort(row["sort"]),
        at=datetime.fromisoformat(row["at"]),
        remedy=Remedy(row["remedy"]),
        source=source and Source(Channel(source.pop("channel")), **source),
        alarms=tuple(Alarm(**alarm) for alarm in json.loads(row["alarms"])),
    )


async def _where(db: Database, clause: str, *values: object) -> list[Drift]:
    rows = await db.all(f"SELECT * FROM drifts WHERE {clause} ORDER BY rowid", *values)
    return list(map(_drift, rows))


async def waiting(db: Database) -> list[Drift]:
    return await _where(db, "outcome = ''")


async def named(db: Database, name: str) -> list[Drift]:
    """One change by its id, or all of a message by the message's."""
    return await _where(db, "?1 != '' AND (id = ?1 OR notice = ?1)", name)


async def noted_since(db: Database, since: datetime) -> list[Drift]:
    return await _where(db, "at > ? AND outcome = ?", since, NOTED)


async def add(db: Database, drift: Drift) -> None:
    values = asdict(drift) | {"is_block": drift.is_block}
    values |= {name: json.dumps(values[name]) for name in ("source", "alarms")}
    sql = f"INSERT INTO drifts ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    await db.run(sql, *values.values())


async def close(db: Database, drift: Drift, outcome: str) -> None:
    sql = "UPDATE drifts SET outcome = ? WHERE id = ? AND outcome = ?"
    await db.run(sql, outcome, drift.id, drift.outcome)


async def notices_since(db: Database, since: datetime, *, of_memories: bool) -> Sequence[Row]:
    """The `notice` and the time `at` which it began, the latest last."""
    return await db.all(
        """SELECT notice, min(at) AS at FROM drifts WHERE notice IN (
               SELECT notice FROM drifts WHERE at > ?1 AND notice != '' AND (remedy = ?2) = ?3)
           GROUP BY notice HAVING min(at) > ?1 ORDER BY min(rowid)""",
        *(since, Remedy.FORGET, of_memories),
    )


async def was_accepted(db: Database, path: str, content_hash: str | None) -> bool:
    """Whether the place has held this before, with no objection."""
    sql = """SELECT 1 FROM drifts WHERE path = ?1 AND (before IS ?2
             OR after IS ?2 AND (outcome = ?3 OR outcome GLOB 'kept *'))"""
    return bool(await db.value(sql, path, content_hash, NOTED))


async def trust(db: Database, source: Source, trust_id: str) -> None:
    sql = "INSERT OR IGNORE INTO trusted_sources VALUES (?, ?, ?)"
    await db.run(sql, source.key, trust_id, source.name)


async def is_trusted(db: Database, source: Source) -> bool:
    return bool(await db.value("SELECT 1 FROM trusted_sources WHERE key = ?", source.key))


async def trusted(db: Database) -> dict[str, str]:
    """Their names, by id."""
    return await db.pairs("SELECT id, name FROM trusted_sources")


async def distrust(db: Database, trust_id: str) -> None:
    await db.run("DELETE FROM trusted_sources WHERE id = ?", trust_id)
