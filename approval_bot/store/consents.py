"""What the user has allowed learning to send to a model."""

from approval_bot.store.database import Database


async def lending_targets(db: Database) -> set[str]:
    return {name for (name,) in await db.all("SELECT target FROM lent_models")}


async def set_lending(db: Database, target: str, lends: bool) -> None:
    if lends:
        await db.run("INSERT OR IGNORE INTO lent_models VALUES (?)", target)
    else:
        await db.run("DELETE FROM lent_models WHERE target = ?", target)


async def words_may_go(db: Database, endpoint: str) -> bool:
    return bool(await db.value("SELECT given FROM word_consents WHERE endpoint = ?", endpoint))


async def mark_asked(db: Database, endpoint: str) -> bool:
    """False if it was asked before."""
    return bool(await db.run("INSERT OR IGNORE INTO word_consents VALUES (?, NULL)", endpoint))


async def answer(db: Database, endpoint: str, given: bool) -> bool:
    """False if that was never asked."""
    sql = "UPDATE word_consents SET given = ? WHERE endpoint = ?"
    return bool(await db.run(sql, given, endpoint))
