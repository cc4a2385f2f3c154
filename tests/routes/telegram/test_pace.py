import pytest

from approval_bot.routes.telegram.pace import Pace


def send_times(per_minute, count, idle=0):
    now = [0.0]
    pace = Pace(per_minute, lambda: now[0])
    now[0] += idle
    for _ in range(count):
        now[0] += pace.wait()
        pace.spend()
        yield now[0] - idle


@pytest.mark.parametrize("per_minute", [1, 3, 20, 60])
@pytest.mark.parametrize("idle", [0, 86_400])
def test_no_minute_holds_more_than_the_limit(per_minute, idle):
    times = list(send_times(per_minute, 200, idle))
    assert min(b - a for a, b in zip(times, times[per_minute:], strict=False)) > 59.999


def test_a_card_its_file_and_its_edit_go_at_once_and_a_backlog_goes_evenly():
    times = list(send_times(20, 30))
    assert times[:3] == [0, 0, 0]
    assert times[-1] - times[-2] == pytest.approx(4)
