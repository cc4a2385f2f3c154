"""The local date for which each daily or weekly job last ran."""

from datetime import date

from approval_bot.store.database import Database


async def last_days(db: Database) -> dict[str, date]:
    days = await db.pairs("SELECT name, day FROM job_runs")
    return {name: date.fromisoformat(day) for name, day in days.items()}


async def record(db: Database, name: str, day: date) -> None:
    await db.run("INSERT OR REPLACE INTO job_runs VALUES (?, ?)", name, day.isoformat())
