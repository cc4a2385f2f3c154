"""What gave way to a proposal when it was approved, wholly or on some targets."""

from collections.abc import Iterable

from approval_bot.store.database import Database


async def add(db: Database, proposal: str, retirement: str) -> None:
    await db.run("INSERT OR IGNORE INTO replacements VALUES (?, ?)", proposal, retirement)


async def of(db: Database, proposal: str) -> list[str]:
    rows = await db.all("SELECT retirement FROM replacements WHERE proposal = ?", proposal)
    return [retirement for (retirement,) in rows]


async def successor(db: Database, replaced: str) -> str | None:
    """The proposal that stands in this one's place."""
    sql = """SELECT proposal FROM replacements JOIN proposals ON id = retirement
             WHERE subject = ? AND status IN ('approved', 'installed')"""
    found: str | None = await db.value(sql, replaced)
    return found


async def displace(db: Database, proposal: str, displaced: str, targets: Iterable[str]) -> None:
    rows = [(proposal, displaced, target) for target in targets]
    await db.run_many("INSERT OR IGNORE INTO displacements VALUES (?, ?, ?)", rows)


async def take_displaced(db: Database, proposal: str) -> list[tuple[str, str]]:
    """Each rule that it displaced, with a target that the rule lost. They are then forgotten."""
    rows = await db.all("SELECT displaced, target FROM displacements WHERE proposal = ?", proposal)
    await db.run("DELETE FROM displacements WHERE proposal = ?", proposal)
    return [(displaced, target) for displaced, target in rows]
