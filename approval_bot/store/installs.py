"""How far each proposal has come on each target, and whether it loads there."""

from collections.abc import Iterable
from datetime import datetime

from approval_bot.core.proposal import Install, Step
from approval_bot.store.database import Database, moment


async def _where(db: Database, clause: str, *values: object) -> list[Install]:
    return [
        Install(
            row["proposal"],
            row["target"],
            Step(row["step"]),
            row["base"],
            row["error"],
            row["tried_at"] is not None,
            moment(row["done_at"]),
            None if row["loaded"] is None else bool(row["loaded"]),
            row["load_note"],
        )
        for row in await db.all(f"SELECT * FROM installs WHERE {clause}", *values)
    ]


async def put(db: Database, proposal: str, target: str, step: Step, base: str | None) -> None:
    """Start afresh on one target."""
    await db.run(
        """INSERT INTO installs (proposal, target, step, base) VALUES (?1, ?2, ?3, ?4)
           ON CONFLICT (proposal, target) DO UPDATE SET step = ?3, base = ?4, error = '',
               tried_at = NULL, loaded = NULL, load_note = ''
        """,
        *(proposal, target, step, base),
    )


async def of(db: Database, proposal: str) -> list[Install]:
    return await _where(db, "proposal = ? AND step != 'dropped'", proposal)


async def at_step(db: Database, step: Step) -> list[Install]:
    return await _where(db, "step = ? ORDER BY done_at", step)


async def owed(db: Database, retry_before: datetime, now: datetime) -> list[Install]:
    """Installs and undos to carry out. One that just failed waits, unless the clock went back."""
    clause = """step IN ('waiting', 'undoing')
                AND (tried_at IS NULL OR tried_at <= ? OR tried_at > ?) ORDER BY step"""
    return await _where(db, clause, retry_before, now)


async def failing(db: Database) -> list[Install]:
    return await _where(db, "step IN ('waiting', 'undoing') AND error != ''")


async def advance(db: Database, proposal: str, sources: Iterable[Step], step: Step) -> None:
    for source in sources:
        await db.run(
            "UPDATE installs SET step = ?, error = '', tried_at = NULL, loaded = NULL,"
            " load_note = '' WHERE proposal = ? AND step = ?",
            *(step, proposal, source),
        )


async def finish(db: Database, install: Install, step: Step, now: datetime, note: str = "") -> bool:
    sql = """UPDATE installs SET step = ?, done_at = ?, error = ?
             WHERE proposal = ? AND target = ? AND step = ?"""
    return bool(await db.run(sql, step, now, note, install.proposal, install.target, install.step))


async def put_off(db: Database, install: Install, error: str, now: datetime) -> None:
    """It is tried again later. With no error, it only waits for someone else."""
    sql = "UPDATE installs SET error = ?, tried_at = ? WHERE proposal = ? AND target = ?"
    await db.run(sql, error, now, install.proposal, install.target)


async def set_loaded(
    db: Database, proposal: str, target: str, loaded: bool | None, note: str
) -> None:
    """Record a load proof. The card shows `note` as the host's words or as the cause."""
    sql = """UPDATE installs SET loaded = ?, load_note = ?
             WHERE proposal = ? AND target = ? AND step = 'done'"""
    await db.run(sql, loaded, note, proposal, target)
