"""What we last knew of each git target's remote."""

from approval_bot.store.database import Database


async def start(db: Database, target: str, tip: str | None) -> None:
    """Begin afresh, whatever an earlier target of this name left behind."""
    await db.run("INSERT OR REPLACE INTO git_remotes (target, tip) VALUES (?, ?)", target, tip)


async def tip(db: Database, target: str) -> str | None:
    """The last commit that we have seen there."""
    commit: str | None = await db.value("SELECT tip FROM git_remotes WHERE target = ?", target)
    return commit


async def set_tip(db: Database, target: str, tip: str | None) -> None:
    sql = """INSERT INTO git_remotes (target, tip) VALUES (?, ?)
             ON CONFLICT (target) DO UPDATE SET tip = excluded.tip"""
    await db.run(sql, target, tip)


async def block(db: Database, target: str) -> str:
    """The boot block that it holds once it has every commit that it is owed."""
    return await db.value("SELECT block FROM git_remotes WHERE target = ?", target) or ""


async def set_block(db: Database, target: str, block: str) -> None:
    sql = """INSERT INTO git_remotes (target, block) VALUES (?, ?)
             ON CONFLICT (target) DO UPDATE SET block = excluded.block"""
    await db.run(sql, target, block)
