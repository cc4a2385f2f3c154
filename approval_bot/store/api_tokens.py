"""The hashes of remote agents' tokens."""

from datetime import datetime

from approval_bot.store.database import Database


async def add(db: Database, agent: str, token_hash: str, now: datetime) -> bool:
    """False if the agent has one already."""
    sql = "INSERT OR IGNORE INTO api_tokens VALUES (?, ?, ?)"
    return bool(await db.run(sql, agent, token_hash, now))


async def remove(db: Database, agent: str) -> bool:
    return bool(await db.run("DELETE FROM api_tokens WHERE agent = ?", agent))


async def holder(db: Database, token_hash: str) -> str | None:
    agent: str | None = await db.value("SELECT agent FROM api_tokens WHERE hash = ?", token_hash)
    return agent


async def issued(db: Database) -> dict[str, str]:
    """When each agent's token was issued."""
    return await db.pairs("SELECT agent, issued_at FROM api_tokens ORDER BY agent")
