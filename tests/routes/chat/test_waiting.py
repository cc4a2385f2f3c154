"""A command that must read a large skill waits as a task, and holds up no other."""

import asyncio

import pytest

from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Status
from approval_bot.core.target import Target
from approval_bot.gateway.decisions import batches, decide, retiring
from approval_bot.gateway.intake import admission
from approval_bot.gateway.runtime import housekeeping
from approval_bot.routes.chat.answer import Incoming, answer
from approval_bot.store import history, targets, tasks
from tests.support.desk import APPROVER, children_here, open_desk
from tests.support.large import watch_large_work

NOTES = {"notes.md": ("Keep the notes tidy.\n" * 13_000 + "Sweep.").encode()}


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path) as desk:
        for name in ("red", "blue"):
            await targets.save(desk.db, Target(name, tmp_path / name, tmp_path / f"{name}.md"))
        yield desk


@pytest.fixture
def child_here():
    with children_here():
        yield


async def tap(desk, command, update=""):
    """Gives the toast. No worker runs."""
    toasts = asyncio.Queue()
    await answer(
        desk.gateway, Incoming(update or new_id(), APPROVER, command, tapped=True), toasts.put
    )
    return toasts.get_nowait()


async def times(desk, action):
    return [entry.action for entry in await history.latest(desk.db, 100, 0)].count(action)


async def test_a_tap_on_another_card_takes_effect_while_the_command_waits(desk):
    large, small = await desk.skill("notes", NOTES), await desk.skill("small")
    assert "a moment" in await tap(desk, f"edit {large.id} Sweep → Dust")
    assert "Approved" in await tap(desk, f"approve {small.id}")
    assert (await desk.status(large), await desk.status(small)) == (Status.PENDING, Status.APPROVED)
    await desk.work()
    assert await desk.status(large) is Status.SUPERSEDED


@pytest.mark.parametrize(
    "later", ["approve {id}", "approve {other}, {id}", "approveall {batch}", "lock Notes"]
)
async def test_nothing_about_that_skill_overtakes_it(desk, child_here, later):
    large, other = await desk.skill("notes", NOTES), await desk.skill("small")
    batch = await batches.bind(desk.gateway, [large])
    await tap(desk, f"edit {large.id} Sweep → Dust")
    later = later.format(id=large.id, other=other.id, batch=batch)
    await answer(desk.gateway, Incoming("2", APPROVER, later))
    await desk.work()
    assert desk.find("still on your last request")
    assert await desk.status(large) is Status.SUPERSEDED
    revision = (await desk.gateway.proposal(large.id)).replaced_by
    assert "Approved" in await tap(desk, f"approve {revision}")


async def test_nor_does_a_decision_on_what_a_new_default_moves(desk, child_here):
    large, small = await desk.skill("notes", NOTES), await desk.skill("small")
    like = await desk.skill("like", targets=("blue",))
    await tap(desk, f"who {like.id} default")
    await answer(desk.gateway, Incoming("2", APPROVER, f"approve {small.id}"))
    await desk.work()
    assert await desk.status(small) is Status.PENDING
    for each in (large, small):
        assert (await desk.gateway.proposal(each.id)).targets == ("blue",) != each.targets


@pytest.mark.parametrize("reading", ["show notes", "show {id}", "pages {id} 2"])
@pytest.mark.parametrize(("decision", "told"), [("approve", "Approved"), ("reject", "Rejected")])
async def test_a_command_that_only_reads_holds_up_no_decision(
    desk, child_here, reading, decision, told
):
    await desk.approve(await desk.skill("notes", NOTES))
    update = await desk.skill("notes", NOTES | {"more.md": b"Dust."})
    await desk.work()
    await tap(desk, reading.format(id=update.id))
    assert told in await tap(desk, f"{decision} {update.id}")
    await desk.work()
    assert not desk.find("Nothing was changed") and not desk.find("went wrong")


async def test_an_answer_that_comes_too_late_for_a_toast_is_a_message(desk, child_here):
    large = await desk.skill("notes", NOTES)
    await tap(desk, f"edit {large.id} Sweep → Dust")
    await decide.reject(desk.gateway, large.id, APPROVER)
    await desk.work()
    assert desk.find("Already settled")


async def test_a_decision_made_elsewhere_during_the_scan_stands(desk, child_here, monkeypatch):
    large, examine = await desk.skill("notes", NOTES), admission.examine

    async def overtaken(*arguments, **more):
        await asyncio.create_task(decide.approve(desk.gateway, large.id, APPROVER))
        return await examine(*arguments, **more)

    monkeypatch.setattr(admission, "examine", overtaken)
    await desk.say(f"/who {large.id} only blue")
    assert desk.find("It changed meanwhile")
    assert (await desk.gateway.proposal(large.id)).targets == ("red",)


async def test_a_lock_set_elsewhere_during_the_scan_holds(desk, child_here, monkeypatch):
    large, examine = await desk.approve(await desk.skill("notes", NOTES)), admission.examine

    async def overtaken(*arguments, **more):
        await asyncio.create_task(retiring.set_lock(desk.gateway, "notes", APPROVER, True))
        return await examine(*arguments, **more)

    monkeypatch.setattr(admission, "examine", overtaken)
    await desk.say(f"/who {large.id} add blue")
    assert (await desk.gateway.proposal(large.id)).targets == ("red",)
    assert desk.find("is locked")


async def test_it_outlasts_the_bot_and_is_done_once_however_often_it_is_delivered(tmp_path):
    async with open_desk(tmp_path) as desk:
        large = await desk.skill("notes", NOTES)
        for _ in range(2):
            await tap(desk, command := f"edit {large.id} Sweep → Dust", "1")
    async with open_desk(tmp_path) as desk:
        await desk.work()
        await tap(desk, command, "1")
        assert not await desk.work()
        assert await times(desk, "reworded") == 1 and not desk.find("Already")


@pytest.mark.parametrize(
    ("command", "outcome"),
    [
        ("show notes", "It has 2 files"),
        ("edit notes Sweep → Dust", "Skill update"),
        ("edit notes Mop → Dust", "is not in it"),
        ("edit {waiting} Sweep → Dust", "New skill"),
        ("who {installed} add blue", "It is with"),
        ("who {waiting} add blue", "It goes to"),
        ("who {like} default", "now goes there too"),
        ("who {small} add red", "more to review"),
        ("retire notes", "Removed"),
        ("pages {waiting} 2", "page 2 of"),
    ],
)
async def test_nothing_large_is_read_or_packed_in_the_bot_or_while_the_database_is_locked(
    desk, child_here, monkeypatch, command, outcome
):
    ids = {
        "installed": (await desk.approve(await desk.skill("notes", NOTES))).id,
        "waiting": (await desk.skill("plans", NOTES)).id,
        "like": (await desk.skill("like", targets=("blue",))).id,
        "small": (await desk.skill("notes", targets=("blue",))).id if "small" in command else "",
    }
    await desk.skill("drafts", NOTES)  # A new default then moves two.
    await desk.work()
    before = len(desk.chat)
    with monkeypatch.context() as patches:
        was_locked = watch_large_work(desk, patches)
        await answer(desk.gateway, Incoming("1", APPROVER, command.format(**ids)))
        assert not was_locked
        assert await desk.crew["commands"].step(desk.gateway)
    assert set(was_locked) == {False}
    await desk.work()
    assert any(outcome in shown.text for shown in desk.chat[before:])


async def test_a_command_that_has_ended_is_forgotten_in_time(desk, child_here):
    large = await desk.skill("notes", NOTES)
    await tap(desk, f"edit {large.id} Sweep → Dust")
    await desk.work()
    await housekeeping.tidy(desk.gateway)
    assert await tasks.latest(desk.db, tasks.COMMAND)
    desk.clock.advance(days=desk.gateway.settings.retention_days + 1)
    await housekeeping.tidy(desk.gateway)
    assert not await tasks.latest(desk.db, tasks.COMMAND)
