"""A card says of its guard what is so now."""

from datetime import UTC, datetime, timedelta

import pytest

from approval_bot.capture.match import Match
from approval_bot.core.gene import Rule
from approval_bot.core.guard import KIND, Guard
from approval_bot.core.proposal import Draft, Status
from approval_bot.core.target import Target
from approval_bot.features.connect import targets
from approval_bot.gateway.intake import admission
from approval_bot.store import installs, proposals, visits
from tests.support.desk import APPROVER
from tests.support.guards import propose, receipt, refusal


async def connect(desk, host="claude-code"):
    places = (desk.home / host / "skills", desk.home / host / "RULES.md")
    await targets.add(desk.gateway, Target(host, *places, (host,), host))


@pytest.fixture(autouse=True)
async def connected(desk):
    desk.clock.now = datetime.now(UTC) - timedelta(hours=1)  # A hook reads the real clock.
    await connect(desk)


async def caught_up(desk):
    await desk.crew["guards' stops"].step(desk.gateway)
    await desk.work()


async def approved(desk, proposal):
    await caught_up(desk)
    await desk.approve(proposal)
    await caught_up(desk)
    return proposal


async def rule_with_a_guard(desk):
    bundle = Rule.sentence("Use pnpm.").bundle().with_file(Guard(Match("npm *"), "").file)
    return (await admission.submit(desk.gateway, Draft("gene", bundle))).proposal


async def test_a_stop_proves_a_guard_on_that_host_alone_and_for_that_install_alone(desk):
    async def loaded():
        await caught_up(desk)
        return {one["target"]: one["loaded"] for one in (await receipt(desk, guard))["installs"]}

    await connect(desk, "codex")
    guard = await approved(desk, await propose(desk))
    assert "Not verified yet" in desk.card(guard).unfolded
    assert refusal(desk, "npm install")
    assert await loaded() == {"claude-code": True, "codex": None}
    said = desk.card(guard).unfolded
    assert "Loaded by Claude Code" in said and "Not verified" not in said

    desk.clock.advance(hours=2)
    for command in ("undo", "reopen", "approve"):
        await desk.say(f"/{command} {guard.id}")
    assert await loaded() == {"claude-code": None, "codex": None}


@pytest.mark.parametrize(("hours_later", "loaded"), [(0, True), (2, False)])
async def test_of_a_stop_and_a_hosts_denial_the_later_counts(desk, hours_later, loaded):
    guard = await approved(desk, await propose(desk))
    desk.clock.advance(hours=hours_later)
    asked = visits.LastReport(at=desk.clock(), proved_at=desk.clock())
    await visits.put_report(desk.db, "claude-code", asked)
    await installs.set_loaded(desk.db, guard.id, "claude-code", False, "It skips our hook.")
    assert refusal(desk, "npm install")
    await caught_up(desk)
    assert (await receipt(desk, guard))["loaded"] is loaded


async def test_a_stop_speaks_for_a_rules_guard_and_not_for_its_wording(desk):
    rule = await approved(desk, await rule_with_a_guard(desk))
    assert refusal(desk, "npm install")
    await caught_up(desk)
    said = desk.card(rule).unfolded
    assert "Its guard works." in said and "Not verified" not in said
    assert (await receipt(desk, rule))["loaded"] is None


async def test_no_card_claims_to_stop_calls_while_its_agents_are_disconnected(desk):
    carrier = await approved(desk, await rule_with_a_guard(desk))
    enforced = await approved(desk, await desk.gene("deploying", "use the script"))
    await desk.say("fly deploy", reply_to=await desk.say(f"/enforce {enforced.id}"))
    [guard] = await proposals.of_kind(desk.db, KIND, Status.PENDING)
    await approved(desk, guard)
    claims = [(carrier, "Also stops"), (enforced, "A guard enforces it"), (guard, "second try")]

    async def claimed():
        await caught_up(desk)
        return [words in desk.card(proposal).unfolded for proposal, words in claims]

    assert all(await claimed())
    await targets.remove(desk.gateway, "claude-code", APPROVER)
    assert not any(await claimed())
    assert all("stops nothing until" in desk.card(one).text for one in (carrier, guard))
    assert "Enforce it" not in desk.card(enforced).buttons
    await connect(desk)
    assert all(await claimed())
