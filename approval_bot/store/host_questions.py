"""The question that waits for each target's host worker, and its reply."""

from approval_bot.store.database import Database


async def put(db: Database, target: str, question_id: str) -> None:
    sql = "INSERT OR REPLACE INTO host_questions (target, id) VALUES (?, ?)"
    await db.run(sql, target, question_id)


async def answer(db: Database, question_id: str, reply: str, problem: str) -> None:
    sql = "UPDATE host_questions SET reply = ?, problem = ? WHERE id = ? AND reply IS NULL"
    await db.run(sql, reply, problem, question_id)


async def outcome(db: Database, question_id: str) -> tuple[str, str] | None:
    """The reply and the problem, once the worker has sent either."""
    sql = "SELECT reply, problem FROM host_questions WHERE id = ? AND reply NOT NULL"
    row = await db.one(sql, question_id)
    return (row["reply"], row["problem"]) if row else None


async def forget(db: Database, target: str) -> None:
    await db.run("DELETE FROM host_questions WHERE target = ?", target)
