"""When things last happened."""

from datetime import datetime
from enum import StrEnum

from approval_bot.store.database import Database, moment


class Occasion(StrEnum):
    GREETED = "greeted"
    DIGEST_SENT = "digest sent"
    OUTAGE_FILED = "outage filed"
    """The digest file was written while the route was down, and says so."""
    GROUP_BROKE = "group broke"
    """The approvers were told privately, and have not heard that it is mended."""
    HEARD = "heard"
    """The approver did anything in the chat."""
    ANSWERED = "answered"
    """Its subject is the id of an update from the chat."""
    UNTESTED = "untested"
    """The approver was told of a host's version, which is its subject."""
    LEFT_ALONE = "left alone"
    """The approver chose to keep a rule that is not working. Its subject is the rule's id."""
    IGNORED = "ignored"
    """The approver was told that agents ignore what covers a pattern, which is its subject."""
    ALERT_SENT = "alert sent"
    """Its subject is the alert's, as is the next one's."""
    ALERT_FAILED = "alert failed"


async def get(db: Database, occasion: Occasion, subject: str = "") -> datetime | None:
    sql = "SELECT at FROM last_times WHERE occasion = ? AND subject = ?"
    return moment(await db.value(sql, occasion, subject))


async def mark(db: Database, occasion: Occasion, now: datetime, subject: str = "") -> None:
    await db.run("INSERT OR REPLACE INTO last_times VALUES (?, ?, ?)", occasion, subject, now)


async def unmark(db: Database, occasion: Occasion, subject: str) -> None:
    await db.run("DELETE FROM last_times WHERE occasion = ? AND subject = ?", occasion, subject)


async def count_since(db: Database, occasion: Occasion, since: datetime) -> int:
    sql = "SELECT count(*) FROM last_times WHERE occasion = ? AND at > ?"
    return int(await db.value(sql, occasion, since))


async def forget(db: Database, occasion: Occasion, before: datetime | None = None) -> None:
    """For every subject. With no time given, however recent it is."""
    sql = "DELETE FROM last_times WHERE occasion = ? AND coalesce(at < ?, 1)"
    await db.run(sql, occasion, before)
