"""Long work that survives a crash, and how far it has come."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from approval_bot.store.database import Database, Row

COMMAND = "command"
"""The kind of a chat command that waits. Each has a row of its own, so these are pruned."""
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
class Task:
    kind: str
    subject: str
    state: State
    progress: str
    """JSON that only its kind can read."""
    error: str
    starts: int


def _task(row: Row) -> Task:
    fields = ("progress", "error", "starts")
    return Task(row["kind"], row["subject"], State(row["state"]), *(row[name] for name in fields))


async def get(db: Database, kind: str, subject: str) -> Task | None:
    row = await db.one(f"SELECT * FROM tasks WHERE {_THIS}", kind, subject)
    return _task(row) if row else None


async def in_state(db: Database, state: State) -> list[Task]:
    """Oldest first."""
    rows = await db.all("SELECT * FROM tasks WHERE state = ? ORDER BY rowid", state)
    return [_task(row) for row in rows]


async def waiting_commands(db: Database) -> list[Task]:
    """The commit that answers one empties its progress."""
    active = await in_state(db, State.ACTIVE)
    return [task for task in active if task.kind == COMMAND and task.progress]


async def about(db: Database, subject: str) -> list[Task]:
    return [_task(row) for row in await db.all("SELECT * FROM tasks WHERE subject = ?", subject)]


async def latest(db: Database, kind: str) -> Task | None:
    row = await db.one("SELECT * FROM tasks WHERE kind = ? ORDER BY rowid DESC LIMIT 1", kind)
    return _task(row) if row else None


async def add(db: Database, kind: str, subject: str, progress: str, now: datetime) -> bool:
    """Start afresh, in place of any earlier task on this subject. False if that is still active."""
    return bool(
        await db.run(
            """INSERT INTO tasks (kind, subject, state, progress, updated_at)
               VALUES (?, ?, 'active', ?, ?) ON CONFLICT (kind, subject) DO UPDATE
               SET state = 'active', progress = excluded.progress, error = '', starts = 0,
                   updated_at = excluded.updated_at WHERE state != 'active'""",
            *(kind, subject, progress, now),
        )
    )


async def move(db: Database, task: Task, state: State, now: datetime, error: str = "") -> bool:
    """Change the state if it is still what the caller saw."""
    sql = f"""UPDATE tasks SET state = ?, error = ?, starts = 0, updated_at = ?
              WHERE {_THIS} AND state = ?"""
    return bool(await db.run(sql, state, error, now, task.kind, task.subject, task.state))


async def save(db: Database, task: Task, old: str, new: str, now: datetime) -> bool:
    """False if the task was stopped, or started afresh, since its progress was `old`."""
    sql = f"""UPDATE tasks SET progress = ?, starts = 0, updated_at = ?
              WHERE {_THIS} AND state = 'active' AND progress = ?"""
    return bool(await db.run(sql, new, now, task.kind, task.subject, old))


async def count_start(db: Database, task: Task) -> None:
    await db.run(f"UPDATE tasks SET starts = starts + 1 WHERE {_THIS}", task.kind, task.subject)


async def prune(db: Database, before: datetime) -> None:
    sql = "DELETE FROM tasks WHERE kind = ? AND state != 'active' AND updated_at < ?"
    await db.run(sql, COMMAND, before)
