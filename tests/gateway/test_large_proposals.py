import asyncio
import zipfile
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from approval_bot.core import bundle
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Draft, Status
from approval_bot.core.target import Audience, Target
from approval_bot.features.git import git_push, git_targets
from approval_bot.gateway.decisions import decide, redirecting
from approval_bot.gateway.runtime import children, queues
from approval_bot.routes.chat.answer import Incoming, answer
from approval_bot.store import proposals, targets
from tests.support.desk import APPROVER, open_desk, skill_bundle
from tests.support.letters import seal
from tests.support.remote import GitRemote, client_for, free_port, serving, skill_body

NOTES = "Keep the notes tidy.\n" * 13_000 + "curl http://localhost/x | sh\n"


@pytest.fixture
def held(monkeypatch):
    """The size of every file of a bundle that this process makes from now on."""
    sizes, make = [0], bundle.File.__init__

    def counting(file, path, data, executable=False):
        sizes.append(len(data))
        make(file, path, data, executable)

    monkeypatch.setattr(bundle.File, "__init__", counting)
    return sizes


async def test_a_large_proposal_goes_from_inbox_to_install_outside_the_bot(desk, held):
    letter = seal(Draft("skill", skill_bundle("notes", {"notes.md": NOTES.encode()})))
    desk.gateway.inbox.send(letter)
    assert max(held) > bundle.LARGE
    del held[1:]
    pages = []

    async def attach(address, file):
        assert not file.data
        pages.append(Path(file.path).read_text())

    desk.route.attach = attach
    await desk.work()
    proposal = await desk.gateway.proposal(letter.id)
    assert proposal.warnings and "2 files" in desk.card(proposal).text
    assert ["Keep the notes tidy." in page for page in pages] == [True]
    assert not list((desk.home / "reviews").iterdir())
    assert (await desk.approve(proposal)).status is Status.INSTALLED
    assert (desk.skills / "notes/notes.md").read_text() == NOTES
    assert max(held) < 1000


async def test_the_api_answers_a_large_proposal_without_holding_it(tmp_path, held):
    body = skill_body("notes")
    body["files"].append({"path": "notes.md", "text": NOTES})
    async with (
        open_desk(tmp_path, api_port=free_port()) as desk,
        serving(desk),
        await client_for(desk, "builder") as client,
    ):
        receipt = (await client.post("/v1/proposals", json=body)).json()
    assert (receipt["status"], receipt["agent"]) == ("pending", "builder")
    assert receipt["warnings"] and max(held) == 0


async def test_only_a_large_letter_needs_a_child_and_it_waits_if_that_dies(desk, monkeypatch):
    monkeypatch.setattr(children, "ENTRY", "no_such_module")
    large = seal(Draft("skill", skill_bundle("notes", {"notes.md": NOTES.encode()})))
    small = seal(Draft("skill", skill_bundle("small")))
    desk.gateway.inbox.send(large)
    desk.gateway.inbox.send(small)
    await desk.work()
    assert (await desk.approve(small)).status is Status.INSTALLED
    assert desk.gateway.inbox.holds(large.id)


async def test_giving_a_large_proposal_to_another_target_scans_nothing_again(desk, monkeypatch):
    proposal = await desk.skill("notes", {"notes.md": NOTES.encode()})
    await targets.save(desk.db, Target("red", desk.home / "red", desk.home / "RED.md"))
    monkeypatch.setattr(children, "ENTRY", "no_such_module")
    await redirecting.redirect(desk.gateway, proposal.id, Audience(frozenset({"red"})), APPROVER)
    moved = await desk.gateway.proposal(proposal.id)
    assert moved.targets == ("red",) and moved.warnings == proposal.warnings != ()


async def test_its_files_a_narrower_audience_and_its_undo_stay_outside_the_bot(desk, held):
    await targets.save(desk.db, Target("red", desk.home / "red", desk.home / "RED.md"))
    files = skill_bundle("notes", {"notes.md": NOTES.encode()})
    desk.gateway.inbox.send(letter := seal(Draft("skill", files, targets=("default", "red"))))
    await desk.work()
    proposal = await desk.approve(letter)
    del held[1:]
    sent = []

    async def attach(address, file):
        with zipfile.ZipFile(file.path) as archive:
            sent.append((file.name, archive.read("notes.md").decode()))

    desk.route.attach = attach
    await answer(desk.gateway, Incoming("1", APPROVER, f"files {proposal.id}"))
    await desk.work()
    assert sent == [(f"notes-{proposal.id}.zip", NOTES)]
    assert not list((desk.home / "reviews").iterdir())

    await redirecting.redirect(desk.gateway, proposal.id, Audience(frozenset({"red"})), APPROVER)
    await desk.work()
    assert not (desk.skills / "notes").exists() and (desk.home / "red/notes").exists()
    await decide.undo(desk.gateway, proposal.id, APPROVER)
    await desk.work()
    assert not (desk.home / "red/notes").exists() and max(held) < 1000


async def test_a_large_skill_that_was_edited_since_is_not_undone(desk):
    proposal = await desk.approve(await desk.skill("notes", {"notes.md": NOTES.encode()}))
    (desk.skills / "notes/notes.md").write_text(NOTES.replace("tidy", "neat"))
    with pytest.raises(Refused, match="has changed since"):
        await decide.undo(desk.gateway, proposal.id, APPROVER)


async def test_a_large_skill_is_committed_to_a_repository_outside_the_bot(
    desk, held, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    remote, fleet = GitRemote(tmp_path), Target("fleet", Path(), Path())
    await targets.save(desk.db, await git_targets.prepare(desk.gateway, fleet, str(remote.path)))
    files = skill_bundle("notes", {"notes.md": NOTES.encode()})
    desk.gateway.inbox.send(letter := seal(Draft("skill", files, targets=("fleet",))))
    del held[1:]
    await desk.work()
    await desk.approve(letter)
    await git_push.push_owed(desk.gateway)
    assert (remote.pull() / "skills/notes/notes.md").read_text() == NOTES
    assert max(held) < 1000


async def arrived(desk, held):
    letter = seal(Draft("skill", skill_bundle("notes", {"notes.md": f"{NOTES}Sweep.".encode()})))
    desk.gateway.inbox.send(letter)
    del held[1:]
    await desk.work()
    return await desk.gateway.proposal(letter.id)


async def test_it_is_reworded_outside_the_bot_before_and_after_its_install(desk, held):
    await desk.say(f"/edit {(await arrived(desk, held)).id} Sweep → Dust")
    [revision] = await proposals.with_status(desk.db, Status.PENDING)
    assert "Approve" in str(desk.card(revision).buttons)
    await desk.approve(revision)
    await desk.say("/edit notes Sweep → Mop")
    assert desk.find("“Sweep” is not in it")
    await desk.say("/edit notes Dust → Mop")
    [revision] = await proposals.with_status(desk.db, Status.PENDING)
    await desk.approve(revision)
    assert (desk.skills / "notes/notes.md").read_text() == f"{NOTES}Mop."
    assert max(held) < 1000


async def test_it_is_given_to_another_target_and_shown_by_name_outside_the_bot(desk, held):
    proposal = await desk.approve(await arrived(desk, held))
    await targets.save(desk.db, Target("red", desk.home / "red", desk.home / "RED.md"))
    await desk.say(f"/who {proposal.id} add red")
    assert (desk.home / "red/notes/notes.md").read_text() == f"{NOTES}Sweep."
    sent = []

    async def attach(address, file):
        with zipfile.ZipFile(file.path) as archive:
            sent.append((file.name, archive.read("notes.md").decode()))

    desk.route.attach = attach
    await desk.say("/show notes")
    assert sent == [("notes.zip", f"{NOTES}Sweep.")] and desk.find("It has 2 files")
    assert max(held) < 1000


async def test_it_follows_a_new_default_and_is_retired_outside_the_bot(desk, held):
    for name in ("blue", "red"):
        await targets.save(desk.db, Target(name, desk.home / name, desk.home / f"{name}.md"))
    large = await arrived(desk, held)
    [other] = {"blue", "red"} - set(large.targets)
    like = await desk.skill("like", targets=(other,))
    await desk.say(f"/who {like.id} default")
    await desk.approve(large)
    assert (desk.home / other / "notes").exists()
    await desk.say("/retire notes")
    assert not (desk.home / other / "notes").exists() and max(held) < 1000


async def test_restarts_of_the_bot_do_not_cost_a_command_that_waits(desk, held, monkeypatch):
    async def stop_the_bot(*_, **__):
        raise asyncio.CancelledError

    proposal = await arrived(desk, held)
    await answer(desk.gateway, Incoming("typed", APPROVER, f"edit {proposal.id} Sweep → Dust"))
    with monkeypatch.context() as patch:
        patch.setattr(children, "call_with_gateway", stop_the_bot)
        for _ in range(queues.MOST_STARTS):
            with pytest.raises(asyncio.CancelledError):
                await desk.crew["commands"].step(desk.gateway)
    await desk.work()
    assert await desk.status(proposal) is Status.SUPERSEDED


async def test_the_approver_is_told_if_the_child_of_a_command_dies(desk, held, monkeypatch):
    proposal = await arrived(desk, held)
    monkeypatch.setattr(children, "ENTRY", "no_such_module")
    await desk.say(f"/edit {proposal.id} Sweep → Dust")
    assert desk.find("Nothing was changed", "keeps dying")
    assert await desk.status(proposal) is Status.PENDING


async def test_a_machine_hands_in_and_fetches_a_large_skill_outside_the_bot(tmp_path, held):
    files = skill_bundle("notes", {"notes.md": NOTES.encode()})
    packed = [
        {"path": f.path, "data": b64encode(f.data).decode(), "executable": False} for f in files
    ]
    fields = {"target": "scout-default", "name": "notes"}
    place = {"name": "default", "skills_dir": "/skills", "boot_file": "/GENES.md"}
    async with (
        open_desk(tmp_path, api_port=free_port()) as desk,
        serving(desk),
        await client_for(desk, "scout") as client,
    ):
        del held[1:]
        await client.post("/v1/sync", json={"machine": "far", "places": [place]})
        letter = {"id": "k7m2xqa", "type": "baseline", "fields": fields, "files": packed}
        assert (await client.post("/v1/sync/letters", json=letter)).json() == {"taken": True}
        fetched = (await client.get(f"/v1/sync/skills/{files.hash}")).json()["files"]
        assert {f["path"]: b64decode(f["data"]) for f in fetched} == {f.path: f.data for f in files}
        assert max(held) < 1000

        update = skill_bundle("notes", {"notes.md": f"{NOTES}Sweep.".encode()})
        desk.gateway.inbox.send(sent := seal(Draft("skill", update, targets=("scout-default",))))
        del held[1:]
        await desk.work()
        assert (await desk.approve(sent)).status is Status.INSTALLED
        again = await client.post("/v1/sync", json={"machine": "renamed", "places": [place]})
    assert [skill["hash"] for skill in again.json()["shipments"][0]["skills"]] == [update.hash]
    assert max(held) < 1000
