"""Disks that are full, and folders that are on different ones."""

import errno
import os

import pytest

from approval_bot.core.proposal import Draft
from approval_bot.gateway.delivery import digest
from tests.faults import world
from tests.support.desk import open_desk, skill_bundle
from tests.support.letters import seal
from tests.support.process import wait_until, write_skill


def fill(folder):
    """Gives the file that takes all the free space."""
    ballast = folder / ".ballast"
    with pytest.raises(OSError) as raised, ballast.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    assert raised.value.errno == errno.ENOSPC
    return ballast


async def test_the_inbox_may_be_on_another_file_system(tmp_path, elsewhere):
    async with open_desk(tmp_path / "home", inbox=elsewhere / "inbox") as desk:
        inbox = desk.gateway.inbox
        inbox.send(letter := seal(Draft("skill", skill_bundle("tidy-logs"))))
        (inbox.folder / "stray.txt").write_text("Not a letter.")
        (card,) = await desk.work()
        await desk.tap(card, "Approve")
        assert inbox.receipt(letter.id)["status"] == "installed"
        assert not inbox.waiting() and len(list(inbox.aside.iterdir())) == 2


async def test_the_skills_directory_may_be_on_another_file_system(tmp_path, elsewhere):
    async with open_desk(tmp_path / "home", skills_dir=elsewhere / "skills") as desk:
        await desk.approve(await desk.skill("tidy-logs", body="First."))
        first = world.skills_in(desk.skills)
        update = await desk.approve(await desk.skill("tidy-logs", body="Second."))
        assert b"Second." in world.skills_in(desk.skills)["tidy-logs"]["SKILL.md"][0]
        await desk.say(f"/undo {update.id}")
        assert world.skills_in(desk.skills) == first
        assert os.listdir(elsewhere) == ["skills"]


async def test_leftovers_that_cannot_be_deleted_do_not_block_the_next_change(desk, monkeypatch):
    def unlink(path, *, real=os.unlink, **options):
        if str(path).endswith(".pyc"):  # Permissions would not stop a test that runs as root.
            raise PermissionError(errno.EACCES, "Permission denied")
        real(path, **options)

    await desk.approve(await desk.skill("tidy-logs", body="First."))
    first = world.skills_in(desk.skills)
    (desk.skills / "tidy-logs/__pycache__").mkdir()
    (desk.skills / "tidy-logs/__pycache__/tidy.pyc").touch()
    monkeypatch.setattr(os, "unlink", unlink)
    update = await desk.approve(await desk.skill("tidy-logs", body="Second."))
    await desk.say(f"/undo {update.id}")
    assert update.status == "installed" and world.skills_in(desk.skills) == first


@pytest.mark.system
async def test_a_skills_directory_that_is_a_mount_of_its_own_is_named_as_the_cause(tmp_path, mount):
    async with open_desk(tmp_path / "home", skills_dir=mount(tmp_path / "skills")) as desk:
        proposal = await desk.skill("tidy-logs")
        await desk.tap((await desk.work())[0], "Approve")
        assert await desk.status(proposal) == "approved"
        assert "a mount of its own" in desk.card(proposal).text
        assert not os.listdir(desk.skills)


@pytest.mark.system
async def test_a_full_target_keeps_what_it_had_and_is_written_once_there_is_room(tmp_path, mount):
    disk = mount(tmp_path / "agent")
    places = {"skills_dir": disk / "skills", "boot_file": disk / "AGENTS.md"}
    async with open_desk(tmp_path / "home", **places) as desk:
        desk.boot_file.write_text("# The owner's notes\n")
        await desk.approve(await desk.skill("tidy-logs", body="First."))
        before, ballast = world.files_in(disk), fill(disk)
        waiting = [
            await desk.skill("tidy-logs", body="Second."),
            await desk.gene("it rains", "wait"),
        ]
        await desk.work()
        for proposal in waiting:
            await desk.approve(proposal)
            await desk.work()
            assert "No space left" in desk.card(proposal).text
        ballast.unlink()
        assert world.files_in(disk) == before
        await desk.work()
        assert [await desk.status(proposal) for proposal in waiting] == ["installed"] * 2


@pytest.mark.system
async def test_a_full_inbox_stops_no_decision_and_is_in_the_digest(tmp_path, mount):
    async with open_desk(tmp_path / "home", inbox=mount(tmp_path / "inbox")) as desk:
        del desk.crew["route receipt"]  # It fails too, and a desk has no supervisor.
        proposal = await desk.skill("tidy-logs")
        (card,), ballast = await desk.work(), fill(tmp_path / "inbox")
        await desk.tap(card, "Approve")
        assert await desk.status(proposal) == "installed"
        await digest.send(desk.gateway)
        assert "No space left" in (await desk.work())[0].text
        ballast.unlink()
        await desk.work()
        assert desk.gateway.inbox.receipt(proposal.id)["status"] == "installed"
        assert "No space left" not in (await desk.say("/digest")).text


@pytest.mark.system
def test_a_full_home_is_reported_elsewhere_and_loses_nothing(api, product, mount, sink, tmp_path):
    mount(product.home)
    product.env["APPROVAL_BOT_INBOX"] = str(tmp_path / "inbox")
    product.env["APPROVAL_BOT_APPRISE_URLS"] = sink.alert_url
    first = product.start().propose_skill("tidy-logs")
    card = api.phone.wait_for("tidy-logs", button="Approve")
    api.wait_for_poll()
    # An emptied write-ahead log has no room of its own to write into.
    wait_until(lambda: world.rows(product.home, "PRAGMA wal_checkpoint(TRUNCATE)")[0][0] == 0)
    ballast = fill(product.home)

    second = product.json("propose", "skill", write_skill(tmp_path, "ship-it"))
    assert second["status"] == "queued"
    wait_until(lambda: sink.alerts, "an alert", timeout=120)
    assert "free space" in sink.alerts[0]
    api.phone.tap(card, "Approve")
    product.wait_for_log("cannot be stored yet")
    ballast.unlink()

    api.phone.wait_for("ship-it", button="Approve", timeout=120)
    product.wait_for_status(first, "installed", timeout=120)
    assert product.running and len(sink.alerts) == 1
    assert world.rows(product.home, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.system
def test_on_a_full_disk_propose_acknowledges_nothing_and_the_hook_breaks_no_turn(product, mount):
    mount(product.home)
    product.run("digest")
    ballast = fill(product.home)
    refused = product.run("propose", "gene", "--when", "it rains", "--do", "wait", expect=1)
    assert "No space left" in refused.stderr and not refused.stdout
    prompt = '{"hook_event_name": "UserPromptSubmit", "prompt": "No, that is wrong, redo it."}'
    assert "No space left" in product.run("hook", typed=prompt).stderr
    ballast.unlink()
    assert product.json("pending") == []
