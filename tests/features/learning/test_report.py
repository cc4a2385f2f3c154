import io
from dataclasses import replace
from datetime import date, timedelta

import pytest
from PIL import Image, ImageColor

from approval_bot.features.learning.report import chart, effect_chart, report_views, weekly
from approval_bot.gateway.runtime import queues
from approval_bot.store import guard_stops
from tests.support import guards
from tests.support.events import feedback
from tests.support.learning import HINT


async def test_the_report_counts_the_week_and_says_what_was_decided_and_why(loop, desk):
    await loop.see(times=2, hint=HINT, tool="book")
    await loop.see("Network is unreachable", 3, agent="scout")
    await loop.see("wrong | <b>[x](http://a.example)`", make=feedback)
    await loop.see("Long ago", 2, apart=24 * 9)
    await loop.learn()
    loop.clock.advance(hours=3)
    await desk.approve((await loop.pending())[0])

    text = report_views.markdown(await weekly.gather(loop.gateway), "chart.png")
    for part in (
        "| `main` | 3 | 1 | 0 | 0 |",
        "| `scout` | 0 | 0 | 0 | 3 |",
        "| `exec_fail` | 6 |",
        "| outage | 1 | the network",
        "`proposed as rule",
        "`no fix is known`",
        "in use 1.",
        "too early",
        "1 decision: the median took 3 hours",
        "`wrong \\| <b>[x](http://a.example)'`",
    ):
        assert part in text


async def test_the_report_leads_with_repeats_prevented_and_draws_before_and_after(loop, desk):
    await loop.use(["fine", "well", "good", "right"])
    rule = await loop.installed_gene(times=4)
    guard = await desk.approve(await guards.propose(desk, subject=rule.id))
    loop.clock.advance(days=2)
    await loop.use([f"new{number}" for number in range(20)])
    await loop.see(tool="book", session="new0")
    for uid, record in enumerate(("stop", "stop", "stop", "retry")):
        stop = guard_stops.Stop(str(uid), guard.id, record, loop.clock(), "main", "new1", "")
        await guard_stops.add(loop.db, [stop], {})
    await loop.learn()

    week = await weekly.gather(loop.gateway)
    lead = "This week your rules prevented about 9 repeats."
    assert report_views.summary(week)[1].startswith(
        f"{lead} Guards stopped 2 calls that no agent insisted on."
    )
    assert report_views.markdown(week, "").split("\n\n")[1].startswith(lead)
    assert lead in (await desk.say("/digest")).text
    image = Image.open(weekly.write(week, desk.home).with_suffix(".png"))
    across = range(effect_chart.BAR_LEFT, effect_chart.BAR_LEFT + effect_chart.BAR_WIDTH)
    for y, colour, share in ((120, effect_chart.BEFORE, 4 / 8), (170, effect_chart.AFTER, 1 / 20)):
        row = [image.getpixel((x, effect_chart.TOP + y)) for x in across]
        assert row.count(ImageColor.getrgb(colour)) == pytest.approx(share * len(row), abs=2)


async def test_sundays_report_is_a_message_of_its_own_with_its_chart_and_comes_once(loop, desk):
    await loop.see(times=2, hint=HINT)
    loop.clock.advance(days=6)
    (report,) = [shown for shown in await desk.tick() if "Weekly report" in shown.text]
    assert "Daily digest" not in report.text and "1 proposed" in report.text
    assert [(file.name, file.picture) for file in report.files] == [
        ("WEEKLY_2027-03-07.png", True),
        ("WEEKLY_2027-03-07.md", False),
    ]
    jobs = [line.split(" · ")[1] for line in (desk.home / "work.log").read_text().splitlines()]
    ours = ["failure-replay", "skill-harvester", "weekly-report", "daily-digest"]
    assert [job for job in jobs if job in ours] == ours
    await desk.say("/digest")
    loop.clock.advance(days=1)
    await desk.tick()
    assert desk.find("Weekly report") == [report]


async def test_report_in_the_chat_is_drawn_by_a_worker(loop, desk):
    assert await desk.say("/report") is None
    await queues.hand_out(desk.gateway, ["report"])
    await queues.hand_out(desk.gateway, ["report"])
    (shown,) = await desk.work()
    assert "No events" in shown.text and len(shown.files) == 2


@pytest.mark.parametrize("failures", [1, 7, 30_000])
def test_the_charts_bars_are_as_tall_as_their_counts(failures):
    day = {"failures": failures, "praise": 2 * failures}
    image = Image.open(io.BytesIO(chart.draw({date(2026, 3, 1): day})))
    column = [image.getpixel((image.width // 2, y)) for y in range(chart.TOP - 1, chart.BOTTOM)]
    low, high = (column.count(ImageColor.getrgb(chart.COLOURS[name])) for name in day)
    assert low > 30 and high == pytest.approx(2 * low, abs=4)


async def test_the_median_of_two_waits_is_the_same_in_the_text_and_the_json(desk):
    waits = [timedelta(hours=1), timedelta(hours=9)]
    week = replace(await weekly.gather(desk.gateway), waits=waits)
    assert "the median took 5 hours, the longest 9 hours" in report_views.markdown(week, "")
    assert report_views.as_json(week)["median_seconds_to_decide"] == 5 * 3600
