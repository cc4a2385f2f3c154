"""Targets come and go, without stranding a rule, doubling it or moving a card's install."""

from copy import deepcopy

import pytest

from approval_bot.core.target import Target
from approval_bot.features.connect import targets
from approval_bot.store import genes
from tests.support.desk import APPROVER, open_desk
from tests.support.learning import Loop


async def add(desk, name, folder=""):
    place = desk.home / (folder or name)
    await targets.add(desk.gateway, Target(name, place / "skills", place / "AGENTS.md", (name,)))
    await desk.work()
    return place / "AGENTS.md"


async def rule_for(desk, *names):
    proposal = await desk.gene("adding packages", "use pnpm", targets=names)
    await desk.work()
    return proposal


@pytest.mark.parametrize("removed", ["b", "ab"])
@pytest.mark.parametrize("command", ["undo", "retire"])
async def test_a_rule_is_taken_out_after_a_target_was_removed(desk, command, removed):
    files = [await add(desk, name) for name in "ab"]
    rule = await desk.approve(await rule_for(desk, "a", "b"))
    for name in removed:
        await targets.remove(desk.gateway, name, APPROVER)
    await desk.say(f"/{command} {rule.id}")
    assert await genes.in_force(desk.db) == []
    await add(desk, "b")
    assert not any(file.exists() and "pnpm" in file.read_text() for file in files)


async def test_such_a_rule_can_be_reworded_and_ninety_days_on_is_offered_for_removal(desk):
    loop, (file, _) = Loop(desk), [await add(desk, name) for name in "ab"]
    rule = await desk.approve(await rule_for(desk, "a", "b"))
    await targets.remove(desk.gateway, "b", APPROVER)
    await desk.say(f"/edit {rule.id} use bun")
    await desk.approve((await loop.pending())[0])
    assert "bun" in file.read_text() and "pnpm" not in file.read_text()
    desk.clock.advance(days=91)
    await loop.learn()
    for removal in await loop.pending():
        await desk.approve(removal)
    assert "bun" not in file.read_text() and "pnpm" not in file.read_text()


@pytest.mark.parametrize("kind", ["rule", "skill"])
async def test_the_card_changes_before_a_tap_can_install_somewhere_else(desk, kind):
    await add(desk, "a")
    proposal = await (rule_for(desk, "a") if kind == "rule" else desk.skill("tidy", targets=("a",)))
    await desk.work()
    as_it_was = deepcopy(desk.card(proposal))
    await add(desk, "a", "elsewhere")
    assert "changed" in await desk.tap(as_it_was, "Approve")
    assert await desk.status(proposal) == "pending" and "elsewhere" in desk.card(proposal).text
    await desk.tap(desk.card(proposal), "Approve")
    assert await desk.status(proposal) == "installed"


async def test_a_tap_that_waited_while_a_setting_changed_installs_nothing(tmp_path):
    async with open_desk(tmp_path, boot_file=tmp_path / "old.md") as desk:
        rule = await rule_for(desk)
    async with open_desk(tmp_path, route=desk.route, boot_file=tmp_path / "new.md") as desk:
        assert "changed" in await desk.tap(desk.card(rule), "Approve")
        assert await desk.status(rule) == "pending" and "new.md" in desk.card(rule).text


async def test_a_card_whose_target_was_removed_says_so_and_installs_on_the_rest(desk):
    file, _ = [await add(desk, name) for name in "ab"]
    both, lone = await rule_for(desk, "a", "b"), await desk.skill("tidy", targets=("b",))
    await targets.remove(desk.gateway, "b", APPROVER)
    await desk.work()
    assert "will not go there: b" in desk.card(both).unfolded
    assert (await desk.approve(both)).status == "installed" and "pnpm" in file.read_text()
    assert "no longer connected" in (await desk.say(f"/approve {lone.id}")).text
    assert await desk.status(lone) == "pending"


@pytest.mark.parametrize(("first", "then"), [(["a"], ["all"]), (["a", "b"], ["a", "c"])])
async def test_a_rule_that_is_approved_for_more_targets_stands_once(desk, first, then):
    files = [await add(desk, name) for name in "abc"]
    for names in (first, then):
        await desk.approve(await rule_for(desk, *names))
    assert [file.read_text().count("pnpm") for file in files] == [1, 1, 1]
    assert (desk.gateway.inbox.boot / "_all.md").read_text().count("pnpm") == 1
