"""Who gets it, before approval and after."""

import pytest

from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Status
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.routes.chat.answer import Incoming, answer
from approval_bot.store import proposals
from tests.support import guards
from tests.support.desk import APPROVER, COLLEAGUE, open_desk
from tests.support.process import write_skill

WORDS = "parse it first"


@pytest.fixture(params=["gene", "skill"])
def propose(request, desk):
    if request.param == "gene":
        return lambda **more: desk.gene("editing JSON", WORDS, **more)
    return lambda **more: desk.skill("json", body=WORDS, **more)


def holders(fleet):
    def holds(target):
        files = (target.boot_file, target.skills_dir / "json/SKILL.md")
        return any(file.exists() and WORDS in file.read_text() for file in files)

    return [target.name for target in fleet if holds(target)]


def card_of(desk, proposal):
    return desk.find(f"id {proposal.id} ·")[-1]


async def picker_of(desk, proposal, label="Who gets it"):
    await desk.work()
    await desk.tap(card_of(desk, proposal), label)
    return desk.find("Who gets it?")[-1]


async def test_a_rule_that_the_approver_wrote_goes_to_every_agent(desk, fleet):
    await desk.tap(await desk.say(f"Always {WORDS}"), "Approve")
    assert holders(fleet) == ["alpha", "beta", "gamma"]
    assert not desk.boot_file.exists()


@pytest.mark.parametrize(
    ("taps", "wanted"),
    [
        (["Only beta"], ["beta"]),
        (["Add gamma"], ["alpha", "gamma"]),
        (["Every agent", "Leave out alpha"], ["beta", "gamma"]),
    ],
)
async def test_it_goes_to_the_agents_chosen_before_approval(desk, fleet, propose, taps, wanted):
    proposal = await propose()
    picker = await picker_of(desk, proposal)
    for label in taps:
        await desk.tap(picker, label)
    card = card_of(desk, proposal)
    assert [t.name for t in fleet if t.name in card.text.splitlines()[0]] == wanted
    assert [label for label in card.buttons if "Approve" in label] == [next(iter(card.buttons))]
    await desk.tap(card, "Approve")
    assert (holders(fleet), await desk.status(proposal)) == (wanted, Status.INSTALLED)


async def test_it_can_be_approved_where_it_was_chosen(desk, fleet, propose):
    picker = await picker_of(desk, await propose())
    await desk.tap(picker, "Only beta")
    await desk.tap(picker, "Approve")
    assert (holders(fleet), picker.buttons, "Approved" in picker.text) == (["beta"], {}, True)


async def test_a_tap_on_a_card_that_has_yet_to_change_approves_nothing(desk, fleet, propose):
    proposal = await propose()
    picker = await picker_of(desk, proposal)
    card = card_of(desk, proposal)
    as_it_was = card.buttons["✅ Approve"]
    await desk.tap(picker, "Only beta")
    await answer(
        desk.gateway, Incoming("1", APPROVER, as_it_was, address=card.address, tapped=True)
    )
    assert await desk.status(proposal) is Status.PENDING


@pytest.mark.parametrize(
    ("mover", "status"), [(COLLEAGUE, Status.PENDING), (APPROVER, Status.APPROVED)]
)
@pytest.mark.parametrize("in_a_batch", [False, True])
async def test_no_command_approves_past_a_card_that_has_yet_to_show_anothers_choice(
    desk, fleet, mover, status, in_a_batch
):
    proposal, _ = await desk.gene("editing JSON", WORDS), await desk.skill("other")
    batch = (await desk.say("/pending")).buttons["Approve all 2"]
    await answer(desk.gateway, Incoming("1", mover, f"who {proposal.id} only beta"))
    typed = batch if in_a_batch else f"approve_{proposal.id}"
    await answer(desk.gateway, Incoming("2", APPROVER, typed))
    assert await desk.status(proposal) is status
    await desk.say(f"/approve {proposal.id}")
    assert holders(fleet) == ["beta"]


async def test_the_terminal_gives_nothing_to_others_while_its_decisions_are_off(tmp_path):
    async with open_desk(tmp_path / "home", terminal_decisions="false") as desk:
        rule = await desk.approve(await desk.gene("editing JSON", WORDS))
        refusal = await desk.say(f"/who {rule.id} all", actor=operator())
        assert "Use Telegram" in refusal.text


async def test_after_approval_it_is_given_to_others_and_taken_from_one(desk, fleet, propose):
    proposal = await desk.approve(await propose())
    card = await desk.say(f"/show {proposal.id}")
    await desk.tap(card, "Who gets it")
    picker = desk.chat[-1]
    await desk.tap(picker, "all the others")
    assert holders(fleet) == ["alpha", "beta", "gamma"]
    await desk.tap(picker, "Take it from alpha")
    assert holders(fleet) == ["beta", "gamma"]
    await desk.tap(card, "Undo")
    assert holders(fleet) == []
    await desk.tap(card, "Reopen")
    await desk.tap(card, "Approve")
    assert holders(fleet) == ["beta", "gamma"]


async def test_giving_a_skill_never_replaces_another_version_unseen(desk, fleet):
    write_skill(fleet[1].skills_dir, "json", "Beta's own way.")
    proposal = await desk.approve(await desk.skill("json", body=WORDS))
    await desk.say(f"/who {proposal.id} all")
    assert holders(fleet) == ["alpha", "gamma"]
    [update] = await proposals.with_status(desk.db, Status.PENDING)
    assert "-Beta's own way." in card_of(desk, update).text
    await desk.tap(card_of(desk, update), "Approve")
    assert holders(fleet) == ["alpha", "beta", "gamma"]


async def test_a_waiting_skill_shows_the_diff_of_its_new_target(desk, fleet):
    write_skill(fleet[1].skills_dir, "json", "Beta's own way.")
    proposal = await desk.skill("json", body=WORDS)
    await desk.tap(await picker_of(desk, proposal), "Only beta")
    assert "-Beta's own way." in card_of(desk, proposal).text
    await desk.tap(card_of(desk, proposal), "Approve")
    assert holders(fleet) == ["beta"]


async def test_a_proposer_that_sends_it_again_makes_no_second_card(desk, fleet, propose):
    proposal = await propose()
    await desk.tap(await picker_of(desk, proposal), "Only beta")
    assert (await propose()).id == proposal.id


async def test_a_rule_is_kept_to_a_project_or_freed_before_and_after_approval(desk, fleet):
    async def project():
        return (await desk.gateway.proposal(proposal.id)).project

    proposal = await desk.gene("editing JSON", WORDS, project="/work/shop")
    picker = await picker_of(desk, proposal)
    await desk.tap(picker, "Everywhere")
    await desk.tap(card_of(desk, proposal), "Approve")
    everywhere = fleet[0].boot_file.read_text()
    assert (await project(), WORDS in everywhere, "shop" in everywhere) == ("", True, False)
    await desk.tap(picker, "Only in shop")
    assert await project() == "/work/shop"
    assert fleet[0].boot_file.read_text() != everywhere


async def test_a_skill_is_kept_to_a_project_by_that_projects_target(desk, fleet, connect):
    fleet.append(await connect("shop", "alpha", "shop"))
    proposal = await desk.approve(await desk.skill("json", body=WORDS, agent="alpha"))
    picker = await desk.say(f"/who {proposal.id}")
    await desk.tap(picker, "Only in shop")
    assert holders(fleet) == ["shop"]
    await desk.tap(picker, "Everywhere")
    assert holders(fleet) == ["alpha"]


async def test_a_reply_that_names_a_project_offers_to_keep_it_there(desk, fleet):
    await desk.gene("deploying", "ask", project="/work/shop")
    proposal = await desk.gene("editing JSON", WORDS)
    await desk.work()
    question = await desk.say("only in the shop repo", reply_to=card_of(desk, proposal))
    await desk.tap(question, "Only in shop")
    assert (await desk.gateway.proposal(proposal.id)).project == "/work/shop"


@pytest.mark.parametrize(("label", "others"), [("from harvester", "alpha"), ("unknown", "beta")])
async def test_the_default_is_set_from_a_card_and_moves_what_waits(desk, fleet, label, others):
    first, *rest = [await desk.skill(f"skill-{n}", agent="harvester") for n in range(4)]
    named = await desk.skill("named", agent="harvester", targets=("alpha",))
    picker = await picker_of(desk, first)
    await desk.tap(picker, "Only beta")
    await desk.tap(picker, label)
    later = await desk.skill("later", agent="harvester")
    now = await proposals.several(desk.db, [each.id for each in (*rest, later)])
    assert {each.targets for each in now} == {("beta",)}
    assert (await desk.gateway.proposal(named.id)).targets == ("alpha",)
    assert (await desk.skill("other", agent="scout")).targets == (others,)
    assert (await desk.skill("known", agent="gamma")).targets == ("gamma",)


async def test_a_guard_stops_only_the_agents_and_the_project_that_were_chosen(desk, fleet):
    def stopped(cwd="/srv/shop"):
        session = new_id()
        return [
            each.name
            for each in fleet
            if guards.refusal(desk, "npm install x", session + each.name, each.name, cwd=cwd)
        ]

    proposal = await guards.propose(desk, project="/srv/shop")
    await desk.tap(picker := await desk.say(f"/who {proposal.id}"), "Only beta")
    await desk.tap(picker, "Approve")
    assert (stopped(), stopped("/srv/blog")) == (["beta"], [])
    await desk.tap(picker := await desk.say(f"/who {proposal.id}"), "Give it to gamma")
    await desk.tap(picker, "Take it from beta")
    await desk.tap(picker, "Everywhere")
    assert stopped("/srv/blog") == ["gamma"]
    await desk.tap(await desk.say(f"/edit {proposal.id} pnpm → bun"), "Approve")
    assert "Use bun add here." in guards.refusal(desk, "npm install x", agent="gamma")


async def test_a_large_fleet_is_chosen_from_a_page_at_a_time(desk, connect):
    for number in range(10):
        await connect(f"agent-{number}")
    picker = await picker_of(desk, await desk.skill("json"))
    await desk.tap(picker, "More agents")
    await desk.tap(picker, "Add agent-9")
    assert "Leave out agent-9" in picker.buttons
