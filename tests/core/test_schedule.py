from collections import Counter
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from approval_bot.core.times.schedule import SUNDAY, is_due, latest_slot, within

BERLIN = ZoneInfo("Europe/Berlin")


def runs(start, days, at, weekday=None):
    last, found = (start - timedelta(days=1)).date(), []
    for step in range(days * 96):
        now = (start.astimezone(UTC) + timedelta(minutes=15 * step)).astimezone(BERLIN)
        if is_due(now, at, weekday, last):
            last = latest_slot(now, at, weekday)
            found.append(now)
    return found


@pytest.mark.parametrize("at", [time(0), time(0, 30), time(2, 30), time(9)])
@pytest.mark.parametrize("start", [(2027, 3, 26), (2027, 10, 29)])
def test_a_daily_job_runs_once_a_day_across_a_clock_change(start, at):
    days = Counter(now.date() for now in runs(datetime(*start, tzinfo=BERLIN), 5, at))
    assert len(days) >= 5
    assert set(days.values()) == {1}


def test_a_weekly_job_runs_on_sundays():
    found = runs(datetime(2027, 3, 1, tzinfo=BERLIN), 21, time(4), SUNDAY)
    assert [f"{now:%a %H:%M}" for now in found] == ["Sun 04:00"] * 3


@pytest.mark.parametrize(("hour", "quiet"), [(21, False), (22, True), (3, True), (8, False)])
def test_a_span_may_cross_midnight(hour, quiet):
    assert within(datetime(2027, 3, 1, hour, tzinfo=UTC), (time(22), time(8))) is quiet
