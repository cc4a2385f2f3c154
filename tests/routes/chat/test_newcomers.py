"""An agent that is connected later is offered the rules that the approver wrote for all."""

import pytest

from approval_bot.core.target import Target
from approval_bot.features.connect import targets
from tests.support.desk import APPROVER

RULE = "Always parse JSON before editing it"


@pytest.fixture
def arrives(desk, tmp_path):
    async def add(name):
        folder = tmp_path / name
        folder.mkdir()
        target = Target(name, folder / "skills", folder / "RULES.md", (name,))
        await targets.add(desk.gateway, target)
        await desk.work()
        return target

    return add


def has_rule(target):
    return target.boot_file.exists() and RULE in target.boot_file.read_text()


async def test_one_tap_gives_them_to_all_who_came_that_day(desk, fleet, arrives):
    await desk.tap(await desk.say(RULE), "Approve")
    await desk.approve(await desk.gene("deploying", "run the tests", targets=("all",)))
    late = [await arrives("delta"), await arrives("epsilon")]
    [offer] = desk.find("that you wrote")
    assert "delta and epsilon the 1 rule" in offer.text and not any(map(has_rule, late))
    assert await desk.tap(offer, "Give") == "Gave 1 rule."
    assert all(map(has_rule, late)) and not offer.buttons
    assert "run the tests" not in late[0].boot_file.read_text()


async def test_a_rule_from_before_any_agent_was_connected_is_offered_too(desk, arrives):
    await desk.tap(await desk.say(RULE), "Approve")
    first = await arrives("first")
    await desk.tap(desk.find("that you wrote")[0], "Give")
    assert has_rule(first)


@pytest.mark.parametrize("leaver", ["alpha", "delta"])
async def test_a_rule_that_was_taken_from_an_agent_is_not_offered(desk, fleet, arrives, leaver):
    card = await desk.say(RULE)
    who = card.buttons["Who gets it"]
    await desk.tap(card, "Approve")
    await arrives("delta")
    await desk.tap(desk.find("that you wrote")[0], "Give")
    await desk.say(f"/{who} drop {leaver}")
    desk.clock.advance(days=1)
    await arrives("epsilon")
    assert len(desk.find("that you wrote")) == 1


async def test_an_agent_that_has_left_meanwhile_stops_nothing(desk, fleet, arrives):
    await desk.tap(card := await desk.say(RULE), "Approve")
    late = [await arrives("delta"), await arrives("epsilon")]
    for name in ("alpha", "epsilon"):
        await targets.remove(desk.gateway, name, APPROVER)
    await desk.tap(desk.find("that you wrote")[0], "Give")
    assert [*map(has_rule, (*fleet, *late))] == [False, True, True, True, False]
    assert "⚠️" not in card.text
