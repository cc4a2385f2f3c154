import json
from dataclasses import replace

import pytest

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.gene import TRIALS, Rule
from approval_bot.core.message import Link, Message, say
from approval_bot.core.proposal import Draft, Status
from approval_bot.core.target import Target
from approval_bot.disk.folders import write_folder
from approval_bot.gateway.install import installer, inventory
from approval_bot.gateway.intake import admission
from approval_bot.gateway.kinds.base import Kind, MinorKind, NotYet
from approval_bot.gateway.views.text import plain
from approval_bot.routes.telegram.render import html
from approval_bot.store import bundles, installs, messages, proposals, targets
from tests.support.desk import skill_bundle

SHELL = {"name": "shell", "parameters": {"type": "object", "properties": {"command": {}}}}
CASE = {"request": "Install left-pad.", "tool": SHELL, "expect": {"command": {"contains": "pnpm"}}}
CASES = json.dumps([CASE]).encode()


class Errand(MinorKind):
    label = "Errand"
    is_done = False

    async def apply(self, gateway, proposal, target, install):
        if not self.is_done:
            raise NotYet("The runner has not come back.")

    revert = apply


@pytest.fixture
def errand(desk):
    desk.gateway.features.kinds["errand"] = kind = Errand()
    return kind


async def send_errand(desk):
    draft = Draft("errand", Bundle.of([File("errand.txt", b"Fetch it.\n")]), "fetch", "errand:1")
    return await desk.approve((await admission.submit(desk.gateway, draft)).proposal)


def test_a_lasting_kind_cannot_leave_a_question_unanswered():
    assert Kind.__abstractmethods__ >= {
        *("face", "is_diffed", "peers", "must_load"),
        *("commit", "installed", "rewording", "retirement"),
    }
    assert MinorKind.__abstractmethods__ == {"label", "apply", "revert"}


async def test_waiting_for_someone_else_is_no_error(desk, errand):
    proposal = await send_errand(desk)
    assert proposal.status is Status.APPROVED
    assert await installs.failing(desk.db) == []
    assert "Installing…" in (await desk.say(f"/show_{proposal.id}")).text
    errand.is_done = True
    await desk.work()
    assert "Done." in desk.card(proposal).text


async def test_a_wait_that_does_not_end_is_reported(desk, errand):
    await send_errand(desk)
    desk.clock.advance(seconds=installer.LONGEST_WAIT.total_seconds() + 1)
    assert "The runner has not come back." in (await desk.say("/digest")).text


@pytest.mark.parametrize("command", ["edit", "reword"])
async def test_a_rewording_keeps_every_other_file(desk, command):
    others = [File(TRIALS, CASES), File("why.txt", b"The lock file is pnpm's.\n")]
    draft = Draft("gene", Bundle.of([Rule.of("installing", "use pnpm").file, *others]))
    old = (await admission.submit(desk.gateway, draft)).proposal
    if command == "reword":
        await desk.approve(old)
    await desk.say(f"/{command} {old.id} use pnpm and never npm")
    [new] = await proposals.with_status(desk.db, Status.PENDING)
    wanted = Bundle.of([Rule.of("installing", "use pnpm and never npm").file, *others])
    assert await bundles.get(desk.db, new.hash) == wanted


async def test_status_counts_what_the_installed_list_shows(desk):
    await desk.approve(await desk.skill("tidy-logs"))
    await desk.approve(await desk.skill("tidy-logs", body="Do it weekly."))
    await desk.approve(await desk.gene("installing", "use pnpm"))
    assert "Installed: 2" in (await desk.say("/status")).text
    await desk.say("/retire tidy-logs")
    assert "Installed: 1" in (await desk.say("/status")).text
    assert "1 installed" in (await desk.say("/installed")).text


async def test_a_skill_in_a_hosts_category_is_listed_compared_and_retired(desk, tmp_path):
    plain_target = Target("hermes", tmp_path / "skills", tmp_path / "SOUL.md", ("builder",))
    await targets.save(desk.db, replace(plain_target, host="hermes"))
    folder = plain_target.skills_dir / "devops" / "free-port"
    folder.parent.mkdir(parents=True)
    description = "Free a port that another process is holding."
    write_folder(folder, skill_bundle("free-port", description=description))
    assert [item.name for item in await inventory.everything(desk.gateway)] == ["free-port"]
    alike = await desk.skill("free-the-port", description=description)
    assert [other.name for other in alike.look_alikes] == ["free-port"]
    await desk.say("/retire free-port")
    assert not folder.exists() and await inventory.everything(desk.gateway) == []


def test_a_link_is_one_word_on_every_route_and_survives_the_outbox():
    message = messages.load(messages.dump(say("See ", Link("show k7m2xq"))))
    assert message == say("See ", Link("show k7m2xq"))
    assert html(message) == plain(message) == "See /show_k7m2xq"


def test_a_message_stored_with_its_command_spelled_out_still_loads():
    stored = """{"lines": [["See", " /show_k7m2xq"]], "buttons": [], "attachments": [],
                 "silent": false, "on_reply": ""}"""
    assert messages.load(stored) == Message((("See", " /show_k7m2xq"),))
