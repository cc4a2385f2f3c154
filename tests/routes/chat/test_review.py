"""Walking the queue, and a card that contradicts an installed rule."""

import pytest

from approval_bot.core.proposal import Status
from approval_bot.gateway.decisions import decide
from tests.support.desk import COLLEAGUE

OLD, NEW = "Always use npm, never pnpm", "Always use pnpm, never npm"


async def start(desk, *names):
    queue = []
    for name in names:
        queue.append(await desk.gene("it is " + name, f"say {name}"))
        desk.clock.advance(minutes=1)
    digest = await desk.say("/digest")
    await desk.tap(digest, "Review")
    return queue, desk.chat.index(digest) + 1


async def test_review_walks_the_queue_oldest_first_and_ends_with_all_done(desk):
    queue, first = await start(desk, "morning", "noon", "night")
    for number, (proposal, label) in enumerate(
        zip(queue, ["Approve", "Later", "Reject"], strict=True)
    ):
        assert desk.chat[first + number :] == [desk.card(proposal)]
        await desk.tap(desk.chat[-1], label)
    assert "all done. You put 1 off" in desk.chat[-1].text


async def test_the_walk_waits_for_a_rewording_and_goes_on_whoever_decides(desk):
    (_, second), _ = await start(desk, "morning", "noon")
    revised = await desk.say("Do: say hello", reply_to=desk.chat[-1])
    assert "say hello" in revised.text
    await decide.reject(desk.gateway, revised.buttons["✅ Approve"].split()[1], COLLEAGUE)
    assert await desk.work() == [desk.card(second)]


async def test_a_walk_that_was_left_does_not_start_again_by_itself(desk):
    await start(desk, "morning", "noon")
    desk.clock.advance(hours=13)
    card = desk.chat[-1]
    await desk.tap(card, "Approve")
    assert desk.chat[-1] is card


def standing(target):
    return [rule for rule in (OLD, NEW) if rule in target.boot_file.read_text()]


async def test_a_card_that_contradicts_a_rule_replaces_it_until_it_is_undone(desk):
    await desk.tap(old := await desk.say(OLD), "Approve")
    card = await desk.say(NEW)
    await desk.tap(card, "Replace")
    assert (standing(desk), "you replaced it" in old.text) == ([NEW], True)
    await desk.tap(card, "Undo")
    assert (standing(desk), "you replaced it" in old.text) == ([OLD], False)


@pytest.mark.parametrize(("label", "left"), [("Replace", [NEW]), ("Keep both", [OLD, NEW])])
@pytest.mark.parametrize("order", [1, -1])
async def test_one_tap_on_approve_never_installs_both(desk, label, left, order):
    cards = {rule: await desk.say(rule) for rule in (OLD, NEW)[::order]}
    await desk.tap(cards[OLD], "Approve")
    await desk.tap(cards[NEW], "Approve")
    assert standing(desk) == [OLD]
    await desk.tap(desk.chat[-1], label)
    assert standing(desk) == left


@pytest.mark.parametrize(("label", "left"), [("Replace", [NEW]), ("Keep both", [OLD, NEW])])
async def test_a_typed_approve_asks_as_the_tap_does(desk, label, left):
    await desk.tap(await desk.say(OLD), "Approve")
    question = await desk.say("/approve", reply_to=await desk.say(NEW))
    assert standing(desk) == [OLD] and "Not approved yet" in question.text
    await desk.tap(question, label)
    assert standing(desk) == left


async def test_approve_all_leaves_out_what_contradicts_a_rule(desk):
    await desk.say(OLD)
    await desk.say(NEW)
    assert await desk.tap(await desk.say("/pending"), "Approve all") == "Approved 1."
    assert standing(desk) == [OLD]


async def test_agents_that_do_not_get_the_new_rule_keep_the_old_and_undo_gives_it_back(desk, fleet):
    await desk.tap(await desk.say(OLD), "Approve")
    new = await desk.gene("always", NEW, agent="beta")
    await desk.work()
    await desk.tap(desk.card(new), "Replace")
    assert await desk.status(new) is Status.INSTALLED
    assert [standing(target) for target in fleet] == [[OLD], [NEW], [OLD]]
    await desk.tap(desk.card(new), "Undo")
    assert [standing(target) for target in fleet] == [[OLD]] * 3
