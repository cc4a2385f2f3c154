"""What is due, decided by local dates so that restarts, sleep and clock changes do not matter."""

from datetime import date, datetime, time, timedelta

DAY = timedelta(days=1)
SUNDAY = 6


def latest_slot(now: datetime, at: time, weekday: int | None = None) -> date:
    """The last local date on which `at` has passed."""
    day = now.date() if now.time() >= at else now.date() - DAY
    return day if weekday is None else day - (day.weekday() - weekday) % 7 * DAY


def is_due(now: datetime, at: time, weekday: int | None, last: date | None) -> bool:
    slot = latest_slot(now, at, weekday)
    # A date in the future was written by a clock that has since been put right.
    if last is None or last > now.date() + DAY:
        return slot == now.date()
    return slot > last


def within(now: datetime, hours: tuple[time, time] | None) -> bool:
    """Whether `now` is in a daily span, which may cross midnight."""
    if hours is None:
        return False
    start, end = hours
    return start <= now.time() < end if start <= end else not end <= now.time() < start
