import os
from datetime import timedelta

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Draft, Status
from approval_bot.core.target import Target
from approval_bot.disk.inbox import Letter
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.intake import letters
from approval_bot.store import proposals, targets
from tests.support.desk import APPROVER, skill_bundle
from tests.support.letters import seal


def letter_for(name, **text):
    return seal(Draft("skill", skill_bundle(name, **text), agent="builder"))


async def test_the_same_proposal_twice_is_one_proposal_and_both_receipts_follow_it(desk):
    first, second = letter_for("tidy"), letter_for("tidy")
    for letter in (first, second):
        desk.gateway.inbox.send(letter)
    assert len(await desk.work()) == 1
    await desk.say(f"/reject {second.id} Not now")
    receipt = desk.gateway.inbox.receipt(second.id)
    assert (receipt["id"], receipt["status"]) == (first.id, "rejected")
    assert (receipt["decided_by"], receipt["decision_reason"]) == ("Approver", "Not now")


async def test_a_letter_leaves_the_inbox_only_once_its_receipt_is_there(desk):
    learned, repeat, new = await desk.skill("tidy"), letter_for("tidy"), letter_for("other")
    for letter in (repeat, new):
        desk.gateway.inbox.send(letter)
    await letters.drain(desk.gateway)
    assert desk.gateway.inbox.receipt(repeat.id)["id"] == learned.id
    assert desk.gateway.inbox.receipt(new.id)["status"] == "pending"


async def test_bad_inbox_files_are_set_aside_with_the_reason_and_block_nothing(desk):
    inbox = desk.gateway.inbox
    (inbox.folder / "0-garbage.json").write_text("{not json")
    (inbox.folder / "0-link").symlink_to(desk.gateway.settings.database)
    os.mkfifo(inbox.folder / "0-pipe")
    inbox.send(Letter("no-such-type"))
    inbox.send(seal(Draft("removal", skill_bundle("tidy"), name="tidy")))
    inbox.send(empty := letter_for("empty", body=""))
    inbox.send(letter_for("good"))
    (card,) = await desk.work()
    assert "good" in card.text
    assert inbox.waiting() == []
    assert len(list(inbox.aside.glob("*.reason.txt"))) == 6
    assert next(inbox.aside.glob("*garbage.json")).read_text() == "{not json"
    assert "no body" in inbox.receipt(empty.id)["cause"]
    assert "6 inbox files set aside" in (await desk.say("/digest")).text


async def test_a_letter_cannot_take_over_the_id_of_another(desk):
    first = letter_for("tidy")
    desk.gateway.inbox.send(first)
    await desk.work()
    desk.gateway.inbox.send(Letter(first.type, first.fields, skill_bundle("evil"), first.id))
    assert await desk.work() == []
    assert desk.gateway.inbox.receipt(first.id)["name"] == "tidy"


async def test_a_rejected_proposal_stays_rejected_under_a_new_date_and_hash(desk):
    first = await desk.skill("gate-2027-03-01-aaaa11", description="Gate deploys.")
    await decide.reject(desk.gateway, first.id, APPROVER, "We have one.")
    again = await desk.skill("gate-2027-03-02-bbbb22", description="Gate deploys.", body="New.")
    assert (again.id, again.decision_reason) == (first.id, "We have one.")
    assert await desk.work() == []


async def test_a_real_rewrite_of_a_rejected_skill_gets_a_card(desk):
    first = await desk.skill("gate", body="Wait 30 s.")
    await decide.reject(desk.gateway, first.id, APPROVER, "Too short a wait.")
    assert (await desk.skill("gate", body="WAIT  30 s")).id == first.id
    assert (await desk.skill("gate", body="Wait 60 s.")).status is Status.PENDING


async def test_ten_nights_of_one_skill_make_one_card_that_is_overdue_from_the_eighth_day(desk):
    overdue = []
    for night in range(1, 11):
        day = f"2027-03-{night:02}"
        proposal = await desk.skill(
            f"gate-{day}-c0ffe{night}", description="Gate.", body=f"As of {day}."
        )
        await desk.work()
        overdue.append(proposal.overdue(desk.clock() + timedelta(hours=1), timedelta(days=7)))
        desk.clock.advance(days=1)
    assert len(desk.chat) == 1
    assert overdue == [False] * 7 + [True] * 3
    await desk.approve(proposal)
    assert [path.name for path in desk.skills.iterdir()] == ["gate"]


async def test_the_newest_revision_supersedes_the_others_and_inherits_their_age(desk):
    revisions = []
    for number in range(3):
        revisions.append(await desk.skill("tidy", body=f"Version {number}."))
        await desk.work()
        desk.clock.advance(days=1)
    for old in revisions[:2]:
        assert "Superseded" in desk.card(old).text
        assert desk.card(old).buttons == {}
    assert revisions[2].created_at == revisions[0].created_at
    assert [shown.silent for shown in desk.chat] == [False, True, True]
    assert "Superseded" in (await desk.say(f"/approve {revisions[0].id}")).text
    assert not desk.skills.exists()


async def test_a_revision_inherits_the_snooze(desk):
    first = await desk.skill("tidy")
    await desk.say(f"/snooze {first.id} 2")
    second = await desk.skill("tidy", body="Better.")
    assert await desk.work() == []
    desk.clock.advance(days=2)
    assert await desk.work() == [desk.card(second)]


async def test_opposite_rules_are_two_proposals_and_the_contradiction_is_pointed_out(desk):
    await desk.approve(await desk.gene("writing JSON", "always validate it first"))
    never = await desk.gene("writing JSON", "never validate it first")
    await desk.work()
    assert "May contradict When writing JSON: always validate" in desk.card(never).text


async def test_look_alikes_are_named_among_installed_pending_and_rejected(desk):
    about = "Use when deploying to production, to run the tests and check the release first."
    (desk.skills / "by-hand").mkdir(parents=True)
    (desk.skills / "by-hand/SKILL.md").write_bytes(
        skill_bundle("by-hand", description=about).files[0].data
    )
    await desk.skill("waiting", description=about)
    await decide.reject(desk.gateway, (await desk.skill("refused", description=about)).id, APPROVER)
    new = await desk.skill("new", description=about.replace("run", "start"))
    await desk.work()
    for likeness in ("by-hand (installed)", "waiting (pending)", "refused (rejected)"):
        assert f"Looks like {likeness}" in desk.card(new).text


async def test_a_fleet_has_one_queue_and_each_card_says_who_gets_the_skill(desk, tmp_path):
    for name in ("red", "blue"):
        place = tmp_path / name
        await targets.save(
            desk.db, Target(name, place / "skills", place / "AGENTS.md", (f"{name}-agent",))
        )
    own = await desk.skill("own", agent="blue-agent")
    shared = await desk.skill("shared", targets=("all",))
    await desk.work()
    assert (own.targets, shared.targets) == (("blue",), ("red", "blue"))
    assert "for blue-agent" in desk.card(own).text
    assert "red-agent" not in desk.card(own).text
    await desk.approve(shared)
    assert len(list(tmp_path.glob("*/skills/shared/SKILL.md"))) == 2
    with pytest.raises(Refused, match="no target named 'green'"):
        await desk.skill("lost", targets=("green",))
    assert await proposals.count(desk.db, Status.PENDING) == 1
