"""Health is judged by results, and no one message, file or job holds up the rest."""

import asyncio
from datetime import time

import pytest

from approval_bot.core.message import say
from approval_bot.core.route import RouteDown, TooFast
from approval_bot.gateway.delivery import alerts, courier, digest, uploads
from approval_bot.gateway.features import Job
from approval_bot.gateway.runtime import jobs, supervisor
from tests.support.desk import open_desk
from tests.support.health import alarms
from tests.support.sink import Sink

GATEWAY_TIMEOUT = RouteDown("The server answers with an error.", "Wait.", passing=True)
LONG = "".join(f"Step {number} of the skill.\n" for number in range(300))


@pytest.fixture
def sink():
    with Sink() as sink:
        yield sink


@pytest.fixture
async def desk(tmp_path, sink):
    urls = {"apprise_urls": sink.alert_url, "heartbeat_url": sink.heartbeat_url}
    async with open_desk(tmp_path / "home", **urls) as desk:
        await desk.work()
        yield desk


async def test_failures_are_not_remembered_for_messages_that_were_withdrawn(desk):
    await desk.gateway.post(say("Never sent."), "passing")
    desk.route.faults["send"] = GATEWAY_TIMEOUT
    await desk.work()
    desk.courier.uploads._tries[1] += 1
    assert desk.courier._failed_at
    await desk.db.run("DELETE FROM outbox")
    await desk.work()
    assert not desk.courier._failed_at and not desk.courier.uploads._tries


async def test_an_alert_is_remembered_only_for_its_day(desk):
    for cause in ("The first cause.", "The second cause."):
        desk.route.fault = RouteDown(cause, "Wait.")
        await desk.gateway.post(say(cause))
        await desk.work()
        desk.clock.advance(days=2)
        await alerts.step(desk.gateway)
        assert desk.gateway.alerted and all(cause in one for one in desk.gateway.alerted)


async def test_one_cause_that_stops_several_workers_is_one_alert(desk):
    for worker in ("inbox", "courier"):
        desk.gateway.troubles.stall(worker, "The disk is full.")
    (alert,) = (await alerts.current(desk.gateway)).values()
    assert "cannot be reached" in alert and "The disk is full." in alert
    desk.gateway.troubles.stall("git", "It has no remote.")
    assert "no remote" in (await alerts.current(desk.gateway))["stalled"]


@pytest.mark.parametrize("workers", [("courier", "inbox"), ("inbox", "courier")])
async def test_one_cause_is_one_alert_in_whatever_order_its_workers_stop(desk, caplog, workers):
    for worker in workers:
        desk.gateway.troubles.stall(worker, "The disk is full.")
        await alerts.step(desk.gateway)
        desk.gateway.troubles.resume(worker)
    assert caplog.text.count("The disk is full.") == 1


async def without_its_file(desk):
    desk.route.faults["attach"] = GATEWAY_TIMEOUT
    proposal = await desk.skill("long-one", body=LONG)
    for _ in range(uploads.MOST_TRIES):
        await desk.work()
    return proposal


async def test_a_card_whose_file_was_given_up_says_so_and_takes_two_taps(desk):
    proposal = await without_its_file(desk)
    card = desk.card(proposal)
    assert "could not be attached" in card.text
    await desk.tap(card, "Approve")
    assert await desk.status(proposal) == "pending"
    await desk.tap(desk.chat[-1], "anyway")
    assert await desk.status(proposal) == "installed"


async def test_its_pages_hold_every_line(desk):
    await desk.tap(desk.card(await without_its_file(desk)), "pages")
    page = desk.chat[-1]
    read = page.text
    while "Next ›" in page.buttons:
        await desk.tap(page, "Next")
        read += page.text
    assert all(line in read for line in LONG.splitlines())


async def test_a_file_that_arrives_after_all_lifts_the_warning(desk):
    proposal = await without_its_file(desk)
    desk.route.faults.clear()
    await desk.say(f"/show {proposal.id}")
    assert desk.card(proposal).files and not desk.find("could not be attached")


async def test_a_file_outlasts_an_outage_of_everything(desk):
    desk.route.faults = {"attach": GATEWAY_TIMEOUT, "check": GATEWAY_TIMEOUT}
    proposal = await without_its_file(desk)
    desk.route.faults.clear()
    await desk.work()
    assert desk.card(proposal).files


async def test_an_edit_that_keeps_failing_holds_up_no_card_and_no_other_success_hides_it(desk):
    first = await desk.skill("first")
    await desk.work()
    desk.route.faults["edit"] = GATEWAY_TIMEOUT
    await desk.tap(desk.card(first), "Reject")
    second = await desk.skill("second")
    await desk.work()
    assert desk.card(second)
    desk.clock.advance(seconds=119)
    assert set((await alarms(desk)).values()) == {False}
    desk.clock.advance(seconds=1)
    for _ in range(2):
        assert GATEWAY_TIMEOUT.cause in (await desk.say("/status")).text
        assert set((await alarms(desk)).values()) == {True}
    desk.route.faults.clear()
    await desk.work()
    assert set((await alarms(desk)).values()) == {False}
    assert "Rejected" in desk.chat[0].text


async def test_a_long_429_raises_an_alert_elsewhere_and_is_obeyed(desk, sink):
    desk.route.faults["send"] = TooFast(36000)
    proposal = await desk.skill("tidy")
    await desk.work()
    await alerts.step(desk.gateway)
    await alerts.heartbeat(desk.gateway)
    (alert,) = sink.alerts
    assert ("too many requests" in alert, sink.heartbeats) == (True, 0)
    desk.route.faults.clear()
    desk.clock.advance(hours=9)
    assert await desk.work() == []
    desk.clock.advance(hours=1)
    await desk.work()
    assert desk.card(proposal)


async def test_a_call_that_never_ends_is_a_failure_like_any_other(desk, monkeypatch):
    monkeypatch.setattr(courier, "LONGEST_CALL", 0.01)
    desk.route.send = lambda *_: asyncio.Event().wait()
    await desk.skill("tidy")
    await desk.work()
    desk.clock.advance(minutes=2)
    assert set((await alarms(desk)).values()) == {True}


async def test_a_message_that_fails_for_a_day_while_others_go_is_given_up(desk):
    send = desk.route.send

    async def choosy(message, place):
        if message.lines == say("Cursed").lines:
            raise GATEWAY_TIMEOUT
        return await send(message, place)

    desk.route.send = choosy
    await desk.gateway.post(say("Cursed"))
    await desk.work()
    desk.clock.advance(hours=25)
    await desk.work()
    assert await alerts.current(desk.gateway)
    for _ in range(2):
        await desk.say("/status")
    await desk.work()
    assert await alerts.current(desk.gateway) == {}


async def test_a_digest_that_always_fails_raises_an_alarm_and_stops_the_heartbeat(
    desk, sink, monkeypatch
):
    async def broken(*_):
        raise ValueError("no digest today")

    monkeypatch.setattr(digest, "send", broken)
    monkeypatch.setattr(supervisor, "LONGEST_PAUSE", 0)
    desk.gateway.features.jobs.clear()
    workers = [desk.crew["schedule"], desk.crew["alerts"]]
    running = asyncio.create_task(supervisor.run_all(desk.gateway, workers))
    while not sink.alerts:
        await asyncio.sleep(0.02)
    await alerts.heartbeat(desk.gateway)
    running.cancel()
    await asyncio.wait([running])
    assert ("no digest today" in sink.alerts[0], sink.heartbeats) == (True, 0)


async def test_a_slow_job_does_not_keep_the_digest_back(desk, monkeypatch):
    async def until_the_digest_is_out(gateway):
        while not (desk.home / digest.FILE).exists():
            await asyncio.sleep(0.01)
        return "done"

    monkeypatch.setattr(jobs, "PATIENCE", 0.01)
    desk.gateway.features.jobs[:] = [Job("slow", time(3), until_the_digest_is_out)]
    await desk.tick()
    assert len(desk.find("Daily digest")) == 1


async def test_a_hanging_job_holds_up_only_the_job_that_needs_it(desk, monkeypatch):
    ended, freed = [], asyncio.Event()

    def job(name, at, **more):
        async def run(gateway):
            if name == "hanging":
                await freed.wait()
            elif name == "next":
                desk.clock.advance(hours=2)
            elif name == "due meanwhile":
                freed.set()
            ended.append(name)
            return "done"

        return Job(name, at, run, **more)

    later = job("due meanwhile", time(13))
    await jobs.run(desk.gateway, later)
    ended.clear()
    freed.clear()
    monkeypatch.setattr(jobs, "PATIENCE", 0.01)
    hanging, needy = job("hanging", time(3)), job("needy", time(3), needs="hanging")
    desk.gateway.features.jobs[:] = [hanging, needy, job("next", time(3)), later]
    async with asyncio.timeout(30):
        await desk.tick()
    assert ended == ["next", "due meanwhile", "hanging", "needy"]


async def test_a_dead_alert_address_is_tried_again_and_the_live_one_is_told_once(tmp_path, sink):
    with Sink() as dead:
        dead.status = 500
        async with open_desk(tmp_path, apprise_urls=f"{dead.alert_url} {sink.alert_url}") as desk:
            desk.route.fault = RouteDown("Blocked.", "Unblock it.")
            for _ in range(12):
                await desk.work()
                await alerts.step(desk.gateway)
                desk.clock.advance(minutes=5)
    assert (len(sink.alerts), len(dead.alerts)) == (1, 12)


async def test_the_digest_file_stops_saying_that_the_route_is_down(desk):
    desk.route.fault = RouteDown("It is blocked.", "Unblock it.")
    await desk.skill("tidy")
    for _ in range(2):
        await desk.work()
    assert "It is blocked." in (desk.home / digest.FILE).read_text()
    desk.route.fault = None
    await desk.work()
    assert "It is blocked." not in (desk.home / digest.FILE).read_text()
