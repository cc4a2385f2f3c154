"""The facts of which a home has only one."""

from dataclasses import dataclass
from datetime import date, datetime

from approval_bot.core.trouble import Area, Trouble
from approval_bot.store.database import Database


@dataclass(frozen=True)
class WeeklyReport:
    path: str
    summary: str
    """Its lines, as `messages.dump_lines` gives them."""
    at: datetime


@dataclass(frozen=True)
class ImportedHistory:
    events: int
    since: datetime


async def route_name(db: Database) -> str | None:
    """The route that the bot last ran with."""
    name: str | None = await db.value("SELECT route_name FROM home")
    return name


async def set_route_name(db: Database, name: str) -> None:
    await db.run("UPDATE home SET route_name = ?", name)


async def digest_date(db: Database) -> date | None:
    """The day that the last daily digest counted for."""
    day = await db.value("SELECT digest_date FROM home")
    return date.fromisoformat(day) if day else None


async def set_digest_date(db: Database, day: date) -> None:
    await db.run("UPDATE home SET digest_date = ?", day.isoformat())


async def last_receiving_trouble(db: Database) -> Trouble | None:
    """It may have passed since."""
    sql = """SELECT receiving_cause, receiving_remedy, receiving_since FROM home
             WHERE receiving_since IS NOT NULL"""
    if row := await db.one(sql):
        return Trouble(Area.ROUTE, "receiving", row[0], row[1], datetime.fromisoformat(row[2]))
    return None


async def set_last_receiving_trouble(
    db: Database, cause: str, remedy: str, since: datetime
) -> None:
    sql = "UPDATE home SET receiving_cause = ?, receiving_remedy = ?, receiving_since = ?"
    await db.run(sql, cause, remedy, since)


async def weekly_report(db: Database) -> WeeklyReport | None:
    sql = "SELECT report_path, report_summary, report_at FROM home WHERE report_at IS NOT NULL"
    row = await db.one(sql)
    return WeeklyReport(row[0], row[1], datetime.fromisoformat(row[2])) if row else None


async def set_weekly_report(db: Database, report: WeeklyReport) -> None:
    sql = "UPDATE home SET report_path = ?, report_summary = ?, report_at = ?"
    await db.run(sql, report.path, report.summary, report.at)


async def imported_history(db: Database) -> ImportedHistory | None:
    """Old events of which the approver is still owed a summary."""
    sql = "SELECT imported_events, imported_since FROM home WHERE imported_since IS NOT NULL"
    row = await db.one(sql)
    return ImportedHistory(row[0], datetime.fromisoformat(row[1])) if row else None


async def set_imported_history(db: Database, history: ImportedHistory | None) -> None:
    values = (history.events, history.since) if history else (None, None)
    await db.run("UPDATE home SET imported_events = ?, imported_since = ?", *values)


async def catalogue_edition(db: Database) -> str:
    return str(await db.value("SELECT catalogue_edition FROM home"))


async def set_catalogue_edition(db: Database, edition: str) -> None:
    await db.run("UPDATE home SET catalogue_edition = ?", edition)
