"""Background work that fails, hangs or dies, and a clock that jumps."""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress
from datetime import time, timedelta

import pytest

from approval_bot.core.message import say
from approval_bot.core.proposal import Draft
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.delivery import alerts, cards, digest
from approval_bot.gateway.features import Job, Worker
from approval_bot.gateway.intake import admission, letters
from approval_bot.gateway.runtime import crew, jobs, lookout, supervisor
from tests.faults.steps import disk_error
from tests.support.desk import APPROVER, open_desk, skill_bundle
from tests.support.letters import seal
from tests.support.process import Product

YEAR = timedelta(days=365)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


@asynccontextmanager
async def running(gateway, workers):
    task = asyncio.create_task(supervisor.run_all(gateway, workers))
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


@pytest.mark.parametrize("error", [RuntimeError, MemoryError, asyncio.CancelledError])
async def test_a_worker_that_dies_starts_again_and_raises_the_alarm_meanwhile(
    tmp_path, monkeypatch, sink, error
):
    monkeypatch.setattr(supervisor, "LONGEST_PAUSE", 0.01)
    broken = True

    async def step(gateway):
        if broken:
            raise error
        return False

    urls = {"apprise_urls": sink.alert_url, "heartbeat_url": sink.heartbeat_url}
    async with open_desk(tmp_path / "home", **urls) as desk:
        gateway = desk.gateway
        async with running(gateway, [Worker("fragile", step), Worker("alerts", alerts.step, 0.02)]):
            await until(lambda: sink.alerts)
            await alerts.heartbeat(gateway)
            assert "fragile" in sink.alerts[0] and not sink.heartbeats
            assert "fragile" in (await desk.say("/digest")).text
            broken = False
            await until(lambda: not gateway.troubles.stalls())
            await alerts.heartbeat(gateway)
            assert sink.heartbeats == 1


DYING_LISTENER = """
import sys
from approval_bot.__main__ import main
from approval_bot.routes.telegram.listener import Listener

async def die(self):
    raise RuntimeError("The listener died.")

Listener._poll = die
sys.exit(main())
"""


def test_the_process_exits_non_zero_when_its_listener_dies(api, tmp_path):
    product = Product(tmp_path, api.env, command=(sys.executable, "-c", DYING_LISTENER))
    assert "The listener died" in product.run("run", expect=1).stderr


async def test_no_worker_spins_on_a_lasting_fault(desk, monkeypatch):
    async def unreadable(*_):
        raise disk_error()

    gateway, wakings = desk.gateway, []
    waiting = [await desk.skill("tidy-logs"), await desk.gene("it rains", "wait")]
    desk.skills.write_text("In the way.")
    desk.boot_file.mkdir()
    gateway.inbox.receipts.rmdir()
    gateway.inbox.receipts.write_text("In the way.")
    monkeypatch.setattr(admission, "submit", unreadable)
    gateway.inbox.send(seal(Draft("skill", skill_bundle("ship-it"))))
    for proposal in waiting:
        await decide.approve(gateway, proposal.id, APPROVER)

    gateway.db.on_change = lambda: wakings.append(round_)
    for round_ in range(4):  # noqa: B007
        for worker in (each for each in desk.crew.values() if each.timer_from is None):
            while await worker.step(gateway):
                pass
    assert 0 in wakings and 3 not in wakings
    assert "A letter cannot be taken yet" in (await desk.say("/digest")).text


async def test_a_card_that_cannot_be_drawn_holds_up_nothing_and_is_replaced(desk, monkeypatch):
    async def draw(*_, **__):
        raise KeyError("a bug")

    monkeypatch.setattr(cards, "draw", draw)
    proposal = await desk.skill("tidy-logs")
    (stand_in,) = await desk.work()
    assert f"approval-bot show {proposal.id}" in stand_in.text
    await desk.gateway.post(say("Later news."))
    assert (await desk.work())[0].text == "Later news."


async def test_a_bug_in_one_install_stops_no_other(desk, monkeypatch):
    async def apply(*_):
        raise KeyError("a bug")

    monkeypatch.setattr(desk.gateway.features.kinds["gene"], "apply", apply)
    gene, skill = await desk.gene("it rains", "wait"), await desk.skill("tidy-logs")
    await desk.work()
    assert (await desk.approve(gene)).status == "approved"
    assert (await desk.approve(skill)).status == "installed"
    await desk.work()
    assert "a bug" in desk.card(gene).text


async def test_a_job_that_hangs_or_has_bad_sql_does_not_keep_the_digest_back(desk, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_RUN", 0.5)
    desk.gateway.features.jobs[:] = [
        Job("hanging", time(3), lambda gateway: asyncio.Event().wait()),
        Job("mistaken", time(3), lambda gateway: gateway.db.value("SELECT absent")),
    ]
    (shown,) = await desk.tick()
    assert "hanging: It took too long" in shown.text and "mistaken" in shown.text


@pytest.mark.parametrize("back", [timedelta(minutes=5), YEAR])
async def test_a_card_is_not_held_back_by_a_clock_that_was_put_back(desk, back):
    proposal = await desk.skill("tidy-logs")
    desk.clock.now -= back
    await desk.work()
    assert "Approve" in str(desk.card(proposal).buttons)


async def test_a_hold_or_a_snooze_set_by_a_wrong_clock_ends_once_it_is_right(desk):
    desk.clock.now += YEAR
    held, snoozed = await desk.gene("it rains", "wait", hold=True), await desk.skill("tidy-logs")
    await decide.snooze(desk.gateway, snoozed.id, APPROVER, 3)
    assert not await desk.work()
    desk.clock.now -= YEAR
    await desk.work()
    assert desk.card(held) and desk.card(snoozed)


@pytest.mark.parametrize("jump", [YEAR, -YEAR])
async def test_a_jump_there_and_back_decides_nothing_and_digests_go_on_once_a_day(desk, jump):
    desk.gateway.features.jobs[1:] = []
    proposal = await desk.skill("tidy-logs")
    await desk.tick()
    for step in (jump, -jump):
        desk.clock.now += step
        assert len(await desk.tick()) <= 1 and not await desk.tick()
    for _ in range(2):
        desk.clock.advance(days=1)
        assert len(await desk.tick()) == 1 and not await desk.tick()
    await desk.tap(desk.card(proposal), "Approve")
    assert await desk.status(proposal) == "installed"


@pytest.mark.parametrize("jump", [50 * YEAR, -YEAR])
async def test_the_timers_go_on_when_the_clock_jumps(tmp_path, monkeypatch, jump):
    looks = []

    async def look(gateway):
        looks.append(gateway.now())

    monkeypatch.setattr(crew, "LOOK_FOR_DUE_JOBS", 0.05)
    monkeypatch.setattr(digest, "send_if_due", look)
    async with open_desk(tmp_path / "home") as desk:
        desk.gateway.features.jobs.clear()
        async with running(desk.gateway, [desk.crew["schedule"], desk.crew["clock"]]):
            await until(lambda: looks)
            desk.clock.now += jump
            await until(lambda: looks.count(desk.clock.now) > 2)


async def test_a_letter_and_another_processs_commit_wake_the_bot_unasked(desk, monkeypatch):
    monkeypatch.setattr(lookout, "SLOW_LOOK", 3600)
    steps = []

    async def step(gateway):
        steps.append(len(gateway.inbox.waiting()))
        return False

    async with running(desk.gateway, [Worker("counter", step, every=3600)]):
        await until(lambda: len(steps) == 2)  # At its start, and after the watcher's first look.
        async with open_desk(desk.home) as command:
            await command.skill("tidy-logs")
        await until(lambda: len(steps) > 2)
        await asyncio.sleep(0.2)
        desk.gateway.inbox.send(seal(Draft("skill", skill_bundle("ship-it"))))
        await until(lambda: steps[-1] == 1)


async def test_a_change_that_the_system_does_not_report_is_still_seen(desk, monkeypatch):
    monkeypatch.setattr(lookout, "SLOW_LOOK", 0.05)
    monkeypatch.setattr(lookout._Forward, "on_any_event", lambda *_: None)
    async with running(desk.gateway, [Worker("inbox", letters.drain, every=3600)]):
        await asyncio.sleep(0.2)
        desk.gateway.inbox.send(seal(Draft("skill", skill_bundle("ship-it"))))
        await until(lambda: not desk.gateway.inbox.waiting())


@pytest.mark.parametrize(
    ("now", "pause", "ends"), [(101.5, 5, 105), (104, 20, 120), (100, 60, 160), (101, 0.5, 101.5)]
)
async def test_timers_end_together_and_never_late(monkeypatch, now, pause, ends):
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "time", lambda: now)
        assert now + supervisor._to_the_beat(pause) == ends
