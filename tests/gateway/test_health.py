from approval_bot.core.route import RouteDown
from approval_bot.gateway.delivery import alerts, digest, route_health
from tests.support.desk import RecordingRoute, open_desk

BLOCKED = RouteDown("The approver blocked the bot.", "Unblock it.")


async def test_an_outage_is_reported_elsewhere_and_recovery_delivers_what_is_owed(desk):
    desk.route.fault = BLOCKED
    proposal = await desk.skill("tidy")
    await desk.work()
    await digest.keep_file_current(desk.gateway)
    (alert,) = (await alerts.current(desk.gateway)).values()
    for text in (alert, (desk.home / "digest.md").read_text()):
        assert "blocked the bot" in text
        assert "1 proposal is waiting" in text
        assert "approval-bot approve ID" in text
    for _ in range(3):
        desk.clock.advance(days=1)
        await desk.tick()
    desk.route.fault = None
    await desk.work()
    assert "✅ Approve" in desk.card(proposal).buttons
    assert len(desk.find("cut off for 3 days")) == len(desk.find("Daily digest")) == 1
    assert await alerts.current(desk.gateway) == {}


async def test_a_short_network_fault_after_sleep_is_no_outage(desk):
    await desk.skill("tidy")
    await desk.work()
    desk.clock.advance(hours=9)
    desk.route.fault = RouteDown("The network is down.", "Wait.", passing=True)
    for _ in range(2):
        await route_health.woke(desk.gateway)
        await desk.work()
    assert await alerts.current(desk.gateway) == {}
    desk.route.fault = None
    (line,) = await desk.work()
    assert "tap it again" in line.text
    assert line.silent


async def test_a_crash_loop_greets_once(desk):
    await desk.skill("tidy")
    for _ in range(5):
        await route_health.greet(desk.gateway)
        await desk.work()
        desk.clock.advance(minutes=1)
    (greeting,) = desk.find("this route works")
    assert "1 proposal is waiting" in greeting.text
    assert greeting.silent


async def test_overdue_items_and_a_week_of_silence_alert_elsewhere(desk):
    await desk.skill("tidy")
    desk.clock.advance(days=8)
    assert "may be muted" in (await alerts.current(desk.gateway))["silence"]
    await desk.say("/status")
    assert await alerts.current(desk.gateway) == {}


async def test_a_new_route_gets_the_cards_that_went_to_the_old_one(tmp_path):
    async with open_desk(tmp_path) as desk:
        proposal = await desk.skill("tidy")
        await desk.work()
    phone = RecordingRoute()
    phone.name = "another"
    async with open_desk(tmp_path, route=phone) as desk:
        assert await desk.work() == [desk.card(proposal)]
