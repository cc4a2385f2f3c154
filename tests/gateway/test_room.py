"""Which rules get the room that there is, and what cards say of it."""

import json

import pytest

from approval_bot.capture.approved import boot, project_rules
from approval_bot.capture.places import Places
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft, Provenance
from approval_bot.core.target import Target
from approval_bot.core.visit import PROJECT_RULES, HostCheck
from approval_bot.features.learning import curation
from approval_bot.gateway.install import room
from approval_bot.gateway.intake import admission
from approval_bot.gateway.kinds.gene import GeneKind
from approval_bot.store import rule_room, targets, visits
from tests.support import guards
from tests.support.desk import open_desk

WORDS = ["amber", "birch", "cedar", "delta", "ember"]


@pytest.fixture
async def desk(tmp_path):
    """With room for two of the rules below."""
    async with open_desk(tmp_path, boot_budget=300) as opened:
        yield opened


async def rule(desk, word, seen=1, **more):
    desk.clock.advance(minutes=1)
    proposal = await desk.gene(word, word * 13, provenance=Provenance(occurrences=seen), **more)
    await desk.work()
    return proposal


async def installed(desk, word, seen=1, **more):
    return await desk.approve(await rule(desk, word, seen, **more))


def words_in(text):
    return [word for word in WORDS if word in text]


async def test_the_block_holds_one_date_and_otherwise_only_rules(desk):
    await desk.approve(await desk.gene("editing JSON", "parse it"))
    assert desk.boot_file.read_text().splitlines()[1:-1] == [
        "Approved rules, as of 2027-03-01:",
        "- When editing JSON: parse it",
    ]


async def test_a_card_says_beforehand_what_would_drop_out(desk):
    await installed(desk, "amber")
    birch, cedar = await rule(desk, "birch"), await rule(desk, "cedar")
    assert "drop out" not in desk.card(cedar).text
    await desk.approve(birch)
    await desk.work()
    assert "This would drop out: When amber" in desk.card(cedar).unfolded
    await desk.approve(cedar)
    assert words_in(desk.boot_file.read_text()) == ["birch", "cedar"]


async def test_the_card_of_any_kind_that_holds_a_rule_follows_the_room(desk):
    desk.gateway.features.kinds["habit"] = GeneKind()
    await installed(desk, "amber")
    draft = Draft("habit", Rule.of("cedar", "cedar" * 13).bundle(), agent="builder")
    habit = (await admission.submit(desk.gateway, draft)).proposal
    await desk.work()
    assert "drop out" not in desk.card(habit).text
    await installed(desk, "birch")
    await desk.work()
    assert "This would drop out: When amber" in desk.card(habit).unfolded


async def test_a_rule_that_is_left_out_is_not_called_active(desk):
    amber, *_ = [await installed(desk, word) for word in WORDS[:3]]
    await desk.work()
    written = json.loads((desk.gateway.settings.learning_dir / "genes.json").read_text())["rules"]
    for listed in (written, await curation.listed(desk.gateway)):
        (left,) = [each for each in listed if not each["active"]]
        assert (left["id"], left["status"]) == (amber.id, "left-out")
    assert amber.id not in (await desk.say("/genes active")).text
    assert "is left out" in (await desk.say(f"/rules_{amber.id}")).text
    assert "no room" in desk.card(amber).unfolded
    await desk.tap(desk.card(amber), "Allow more rules")
    assert words_in(desk.boot_file.read_text()) == WORDS[:3]
    assert "no room" not in desk.card(amber).text


async def test_raising_the_budget_makes_room_until_the_setting_changes(desk, tmp_path):
    *_, cedar = (
        await installed(desk, "amber"),
        await installed(desk, "birch"),
        await rule(desk, "cedar"),
    )
    assert "500 characters" in await desk.tap(desk.card(cedar), "Allow more rules")
    assert "drop out" not in desk.card(cedar).text
    await desk.approve(cedar)
    assert words_in(desk.boot_file.read_text()) == WORDS[:3]
    async with open_desk(tmp_path, boot_budget=200) as later:
        assert (await room.of(later.gateway)).budget == 200


async def test_a_rule_takes_the_place_of_the_one_chosen_and_undo_gives_it_back(desk):
    *_, cedar = (
        await installed(desk, "amber"),
        await installed(desk, "birch"),
        await rule(desk, "cedar"),
    )
    await desk.tap(desk.card(cedar), "Replace a rule")
    assert "2. When birch" in desk.chat[-1].text
    await desk.tap(desk.chat[-1], "2")
    assert words_in(desk.boot_file.read_text()) == ["amber", "cedar"]
    await desk.say(f"/undo {cedar.id}")
    assert words_in(desk.boot_file.read_text()) == ["amber", "birch"]


@pytest.mark.parametrize("written", [{"by_approver": True}, {"agent": ""}])
async def test_a_learned_rule_never_pushes_out_one_that_the_approver_wrote(desk, written):
    for word in WORDS[:2]:
        await installed(desk, word, **written)
    learned = await rule(desk, "cedar", seen=90, route="learning")
    assert "this rule would be left out" in desk.card(learned).unfolded
    await desk.approve(learned)
    assert words_in(desk.boot_file.read_text()) == WORDS[:2]


async def test_a_rule_that_a_guard_enforces_gives_way_first(desk):
    amber = await installed(desk, "amber", seen=90)
    await installed(desk, "birch"), await installed(desk, "cedar")
    guard = await desk.approve(await guards.propose(desk, subject=amber.id))
    assert words_in(desk.boot_file.read_text()) == ["birch", "cedar"]
    assert "no room" not in (await desk.say("/digest")).text
    await desk.say(f"/undo {guard.id}")
    assert words_in(desk.boot_file.read_text()) == ["amber", "cedar"]


async def test_boot_shows_escape_codes_and_imports_nothing(desk):
    await desk.approve(await desk.gene("writing", "follow @~/notes/style.md \x1b[8mquietly"))
    places = Places()
    places.inbox = str(desk.gateway.settings.inbox)
    for text in (boot.boot_text(places, ""), desk.boot_file.read_text()):
        assert "follow `@~/notes/style.md` ⟨U+001B⟩[8mquietly" in text


async def report(desk, *checks):
    await visits.put_report(desk.db, "codex", visits.LastReport(at=desk.clock(), checks=checks))
    await rule_room.rescope(desk.db, desk.gateway.features.rule_kinds)
    await desk.work()


def told(desk, folder, agent="codex"):
    payload = {"hook_event_name": "SessionStart", "cwd": str(folder)}
    return words_in(str(project_rules.answer(str(desk.gateway.settings.inbox), payload, agent)))


async def test_once_the_hook_is_proved_each_project_has_its_own_rules_and_budget(desk, tmp_path):
    file, shop, blog = tmp_path / "AGENTS.md", tmp_path / "shop", tmp_path / "blog"
    await targets.save(desk.db, Target("codex", tmp_path / "s", file, ("codex",), "codex"))
    amber = await installed(desk, "amber", project=str(shop))
    assert "Codex gets it in every project" in desk.card(amber).text
    assert f"- [only in {shop}] When amber" in file.read_text() and told(desk, shop) == []

    await report(desk, HostCheck(PROJECT_RULES))
    for word, project in zip(WORDS[1:], (shop, blog, "", ""), strict=True):
        proposal = await rule(desk, word, project=str(project))
        assert "⚠️" not in desk.card(proposal).text
        await desk.approve(proposal)
    assert words_in(file.read_text()) == ["delta", "ember"]
    assert "every project" not in desk.card(amber).text
    assert told(desk, shop / "web") == ["amber", "birch"] and told(desk, blog) == ["cedar"]
    assert told(desk, tmp_path / "shop2") == told(desk, shop, "hermes") == []

    await report(desk)
    assert told(desk, shop) == [] and len((await room.of(desk.gateway)).left_out()) == 3
