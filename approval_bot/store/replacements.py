"""The retirements that were approved along with a proposal."""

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
