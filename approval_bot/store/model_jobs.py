"""Long work with a model, and how far it has come."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from approval_bot.store.database import Database, Row

_THIS = "kind = ? AND subject = ?"


class State(StrEnum):
    ACTIVE = "active"
    """It should be running. Whoever takes its lock runs it."""
    PAUSED = "paused"
    CANCELLED = "cancelled"
    DONE = "done"

    @property
    def is_open(self) -> bool:
        return self in (State.ACTIVE, State.PAUSED)


@dataclass(frozen=True)
class Job:
    kind: str
    subject: str
    state: State
    progress: str
    """JSON that only its kind can read."""
    error: str
    starts: int


def _job(row: Row) -> Job:
    fields = ("progress", "error", "starts")
    return Job(row["kind"], row["subject"], State(row["state"]), *(row[name] for name in fields))


async def get(db: Database, kind: str, subject: str) -> Job | None:
    row = await db.one(f"SELECT * FROM model_jobs WHERE {_THIS}", kind, subject)
    return _job(row) if row else None


async def in_state(db: Database, state: State) -> list[Job]:
    """Oldest first."""
    rows = await db.all("SELECT * FROM model_jobs WHERE state = ? ORDER BY rowid", state)
    return [_job(row) for row in rows]


async def about(db: Database, subject: str) -> list[Job]:
    return [
        _job(row) for row in await db.all("SELECT * FROM model_jobs WHERE subject = ?", subject)
    ]


async def latest(db: Database, kind: str) -> Job | None:
    row = await db.one("SELECT * FROM model_jobs WHERE kind = ? ORDER BY rowid DESC LIMIT 1", kind)
    return _job(row) if row else None


async def add(db: Database, kind: str, subject: str, progress: str, now: datetime) -> bool:
    """Start afresh, in place of any earlier job on this subject. False if that is still active."""
    return bool(
        await db.run(
            """INSERT INTO model_jobs (kind, subject, state, progress, updated_at)
               VALUES (?, ?, 'active', ?, ?) ON CONFLICT (kind, subject) DO UPDATE
               SET state = 'active', progress = excluded.progress, error = '', starts = 0,
                   updated_at = excluded.updated_at WHERE state != 'active'""",
            *(kind, subject, progress, now),
        )
    )


async def move(db: Database, job: Job, state: State, now: datetime, error: str = "") -> bool:
    """Change the state if it is still what the caller saw."""
    sql = f"""UPDATE model_jobs SET state = ?, error = ?, starts = 0, updated_at = ?
              WHERE {_THIS} AND state = ?"""
    return bool(await db.run(sql, state, error, now, job.kind, job.subject, job.state))


async def save(db: Database, job: Job, old: str, new: str, now: datetime) -> bool:
    """False if the job was stopped, or started afresh, since its progress was `old`."""
    sql = f"""UPDATE model_jobs SET progress = ?, starts = 0, updated_at = ?
              WHERE {_THIS} AND state = 'active' AND progress = ?"""
    return bool(await db.run(sql, new, now, job.kind, job.subject, old))


async def count_start(db: Database, job: Job) -> None:
    await db.run(f"UPDATE model_jobs SET starts = starts + 1 WHERE {_THIS}", job.kind, job.subject)
