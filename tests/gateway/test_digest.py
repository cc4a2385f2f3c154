from datetime import time

from approval_bot.disk.inbox import Letter
from approval_bot.gateway.features import Job
from tests.support.desk import open_desk


def digests(shown):
    return [each for each in shown if each.text.startswith("Daily digest")]


async def test_a_quiet_day_is_one_line_without_sound_and_is_in_the_file(desk):
    (digest,) = await desk.tick()
    assert digest.text == "Daily digest, Mon 1 Mar: nothing is waiting, and all is well."
    assert digest.silent
    assert (desk.home / "digest.md").read_text() == f"{digest.text}\n"


async def test_it_comes_once_a_day_at_the_local_time_across_restarts(tmp_path):
    async with open_desk(tmp_path, timezone="Asia/Tokyo", digest_time="08:00") as desk:
        await desk.tick()
    sent = []
    for _ in range(48):
        desk.clock.advance(hours=1)
        async with open_desk(
            tmp_path, desk.clock, timezone="Asia/Tokyo", digest_time="08:00"
        ) as desk:
            sent += [f"{desk.gateway.now():%d %H:%M}" for _ in digests(await desk.tick())]
    assert sent == ["02 08:00", "03 08:00"]


async def test_after_eight_weeks_one_digest_puts_the_oldest_of_164_on_top(desk):
    await desk.tick()
    waiting = []
    for number in range(164):
        waiting.append(await desk.gene(f"case {number:03} arises", "act"))
        desk.clock.advance(hours=8)
    desk.clock.advance(hours=3)
    (digest,) = digests(await desk.tick() + await desk.tick())
    _, _, head, oldest, actions, second, *_ = digest.text.splitlines()
    assert head == "⏰ Overdue: 144 waiting over 7 days"
    assert "case 000" in oldest
    assert "54 days" in oldest
    assert f"/approve_{waiting[0].id}" in actions
    assert "case 001" in second
    assert len(digest.text.splitlines()) < 35
    assert not digest.silent


async def test_the_order_is_overdue_pending_trouble_decided(desk):
    old = await desk.skill("old")
    desk.gateway.inbox.send(Letter("checkin", {"name": "harvester"}))
    await desk.work()
    desk.clock.advance(days=8)
    await desk.say(f"/snooze {old.id} 30")
    await desk.skill("new")
    await desk.approve(await desk.skill("fine"))
    (digest,) = digests(await desk.tick())
    marks = [
        "⏰ old",
        "• new",
        "harvester missed its check-in: last heard 8 days ago",
        "fine installed",
    ]
    whole = (desk.home / "digest.md").read_text()
    places = [whole.index(mark) for mark in marks]
    assert (
        digest.text.index("old ·") < digest.text.index("harvester") < digest.text.index("Decided")
    )
    assert places == sorted(places)


async def test_a_failing_job_is_in_the_digest_and_stops_neither_it_nor_the_next_job(desk):
    async def broken(gateway):
        raise ValueError("no luck")

    async def fine(gateway):
        return "3 things done"

    desk.gateway.features.jobs[:] = [Job("first", time(3), broken), Job("second", time(3), fine)]
    (digest,) = await desk.tick()
    assert "the job first: ValueError('no luck')" in digest.text
    assert (desk.home / "work.log").read_text().splitlines() == [
        "2027-03-01 · first · failed: ValueError('no luck')",
        "2027-03-01 · second · 3 things done",
        "2027-03-01 · daily-digest · 0 pending, 0 overdue",
    ]
