"""An outside change to a large skill is shown and settled by a child, and holds up no tap."""

import asyncio
from pathlib import Path

import pytest

from approval_bot.core import bundle
from approval_bot.core.naming import new_id
from approval_bot.features.drift import watching
from approval_bot.routes.chat.answer import Incoming, answer
from approval_bot.store import bundles, drifts
from tests.support.desk import APPROVER, children_here
from tests.support.large import watch_large_work
from tests.support.process import write_skill

TIDY, DUSTY = "Keep it tidy.\n" * 20_000, "Let it be dusty.\n" * 20_000


@pytest.fixture(autouse=True)
def child_here():
    with children_here():
        yield


async def changed(desk, before, after):
    """Gives the file, and the id of its change."""
    notes = write_skill(desk.skills, "notes", "Read it.", files={"notes.md": before}) / "notes.md"
    await watching.look(desk.gateway)
    notes.write_text(after)
    await watching.look(desk.gateway)
    [drift] = await drifts.waiting(desk.db)
    return notes, drift.id


async def send(desk, command):
    """No worker runs."""
    await answer(desk.gateway, Incoming(new_id(), APPROVER, command))


@pytest.mark.parametrize(
    ("command", "told", "holds"),
    [("keep", "Kept.", DUSTY), ("revert", "Reverted.", TIDY), ("drift", "was changed", DUSTY)],
    ids=["keep", "revert", "drift"],
)
async def test_it_is_not_read_in_the_bot_or_while_the_database_is_locked(
    desk, monkeypatch, command, told, holds
):
    notes, change = await changed(desk, TIDY, DUSTY)
    await desk.work()
    was_locked = watch_large_work(desk, monkeypatch)
    await send(desk, f"{command} {change}")
    assert not was_locked
    assert await desk.crew["commands"].step(desk.gateway)
    assert True not in was_locked and notes.read_text() == holds
    assert any(told in shown.text for shown in await desk.work())


async def test_its_page_is_made_only_when_it_is_sent(desk, monkeypatch):
    pages, was_locked = [], watch_large_work(desk, monkeypatch)

    async def attach(address, file):
        pages.append((file.name, Path(file.path).read_text()))

    monkeypatch.setattr(desk.route, "attach", attach)
    _, change = await changed(desk, TIDY, DUSTY)
    assert set(was_locked) == {False}
    assert await desk.db.value("SELECT max(length(body)) FROM outbox") < bundle.LARGE
    await desk.work()
    [(name, page)] = pages
    assert name == f"change-{change}.html" and "tidy" in page and "dusty" in page


async def test_one_that_has_grown_large_since_is_not_read_in_the_bot_either(desk, monkeypatch):
    notes, change = await changed(desk, "Tidy.", "Dusty.")
    notes.write_text(DUSTY)
    was_locked = watch_large_work(desk, monkeypatch)
    await send(desk, f"revert {change}")
    assert not was_locked
    await desk.work()
    assert desk.find("has changed again") and notes.read_text() == DUSTY


async def test_a_small_change_does_not_overtake_the_answer_to_its_whole_message(desk):
    await watching.look(desk.gateway)
    small = write_skill(desk.skills, "small", "Read it.")
    write_skill(desk.skills, "notes", "Read it.", files={"notes.md": TIDY})
    await watching.look(desk.gateway)
    [one] = [each for each in await drifts.waiting(desk.db) if each.path == str(small)]
    assert not await bundles.is_large_one(desk.db, one.after)
    await send(desk, f"keep {one.notice}")
    await send(desk, f"revert {one.id}")
    await desk.work()
    assert small.exists() and desk.find("settled already")


@pytest.mark.parametrize("lock", ["drift", "target-default"])
async def test_a_small_one_does_not_keep_the_chat_waiting_for_other_work(desk, lock):
    notes, change = await changed(desk, "Tidy.", "Dusty.")
    async with desk.gateway.lock(lock):
        await asyncio.wait_for(send(desk, f"revert {change}"), 60)
    await desk.work()
    assert notes.read_text() == "Tidy."


async def test_one_that_waited_for_a_lock_is_not_overtaken_once_that_is_free(desk):
    notes, change = await changed(desk, "Tidy.", "Dusty.")
    async with desk.gateway.lock("drift"):
        await send(desk, f"revert {change}")
    await send(desk, f"keep {change}")
    await desk.work()
    assert notes.read_text() == "Tidy." and desk.find("settled already")
