import asyncio
import json
import signal
import subprocess
from dataclasses import replace

import pytest

from approval_bot import hosts
from approval_bot.core.errors import Refused
from approval_bot.core.target import Target
from approval_bot.features.training import agent
from approval_bot.features.training.check import check
from approval_bot.features.training.flow import DESIGN, TRAIN, propose
from approval_bot.gateway.runtime import queues
from approval_bot.hosts.host import Training
from approval_bot.hosts.pupil import Pupil, Turn
from approval_bot.store import proposals, targets
from approval_bot.store.tasks import in_state
from tests.support import model as script
from tests.support.botapi import BotApi
from tests.support.desk import open_desk
from tests.support.openclaw import FakeOpenClaw, fails
from tests.support.process import Product, wait_until
from tests.support.training import Faculty, rule

SMALL = {"APPROVAL_BOT_STAGE_COUNT_MIN": "1"}
WEAK = {"1.1": [4, 8], "1.2": [5, 9]}
LINKS = ("model", "curriculum", "agent", "round")


@pytest.fixture(autouse=True)
def _script(server):
    server.script = Faculty(WEAK, [rule("1.1", "1.2")], stages=1)


@pytest.fixture
def host(tmp_path):
    return FakeOpenClaw(tmp_path)


@pytest.fixture
async def desk(tmp_path, server, host):
    async with open_desk(tmp_path / "home", **SMALL, **server.env, **host.env) as desk:
        yield desk


async def approved(desk):
    return await desk.approve(await propose(desk.gateway, "Code well"))


async def train(desk, curriculum):
    await TRAIN.run(desk.gateway, curriculum.id)
    await desk.work()
    [progress] = desk.find(f"run {curriculum.id}")
    return progress


async def pending(desk):
    return {each.kind: each for each in await proposals.with_status(desk.db, "pending")}


async def test_a_curriculum_is_a_card_and_a_rejected_one_reaches_no_agent(desk, host):
    curriculum = await propose(desk.gateway, "Code well")
    [card] = await desk.work()
    for words in ("Careful coding", "fresh agent session", "Exercise 1.2", "5 agent turns"):
        assert words in card.text
    await desk.tap(card, "Reject")
    assert "No such" in (await desk.say(f"/resume {curriculum.id}")).text
    with pytest.raises(Refused, match="which was rejected"):
        await propose(desk.gateway, "Code well")
    assert not host.turns


async def test_a_run_goes_to_whom_its_card_named(tmp_path, server, host):
    settings = SMALL | server.env | host.env
    async with open_desk(tmp_path / "home", CLAW_RECIPIENT="+15555550123", **settings) as desk:
        curriculum = await propose(desk.gateway, "Code well", "ops")
        assert "existing conversation with +15555550123" in (await desk.work())[0].text
    async with open_desk(tmp_path / "home", CLAW_RECIPIENT="+15555550199", **settings) as desk:
        await train(desk, await desk.approve(curriculum))
    assert {(turn["agent"], turn["to"]) for turn in host.turns} == {("ops", "+15555550123")}


class Echo(Pupil):
    async def say(self, message):
        return Turn(f"{self.command[0]} {self.agent}: {message}", "")


async def test_the_agent_of_any_host_that_offers_training_is_reached(desk, tmp_path, monkeypatch):
    target = Target("coder", tmp_path / "skills", tmp_path / "AGENTS.md", host="codex")
    await targets.save(desk.db, replace(target, agents=("helper", "coder")))
    assert await agent.usual_agent(desk.gateway) == "main"
    training = Training(usual_agent="coder", program="codex", pupil=f"{__name__}:Echo")
    offering = replace(hosts.named("codex"), training=training)
    monkeypatch.setattr(hosts, "ALL", (hosts.named("openclaw"), offering))
    name = await agent.usual_agent(desk.gateway)
    pupil = await agent.reach(desk.gateway, name, "run", "")
    assert (await pupil.say("Hello")).text == "codex coder: Hello"


async def test_the_memory_note_and_the_rules_wait_for_approval(desk, host):
    memory = host.workspace / "MEMORY.md"
    memory.write_bytes(before := b"# Memory\r\nLikes tea.")
    curriculum = await approved(desk)
    progress = await train(desk, curriculum)
    assert "Training finished" in progress.text
    assert "4→8/10 · 5→9/10" in progress.text
    waiting = await pending(desk)
    assert "Written by a model" in desk.card(waiting["gene"]).text
    assert memory.read_bytes() == before
    assert not desk.boot_file.exists()

    note = await desk.approve(waiting["training-note"])
    [log] = (desk.home / "training" / ".claw_sergeant_accumulated_lessons").iterdir()
    assert memory.read_bytes().startswith(before + b"\n## Training, 2027-03-01")
    assert f"Level 1: passed (2 of 2 tasks passed)\n\nFull log: {log}" in memory.read_text()
    assert "- Score: 4 of 10\n- Strength: Clear.\n- Weakness: No test." in log.read_text()
    await desk.say(f"/undo {note.id}")
    assert memory.read_bytes() == before


async def test_no_note_is_proposed_for_a_workspace_that_is_not_here(desk, host):
    host.workspace.rmdir()
    assert "no memory note" in (await train(desk, await approved(desk))).text
    assert set(await pending(desk)) == {"gene"}


async def test_a_finished_course_can_be_proposed_again(desk):
    first = await approved(desk)
    await train(desk, first)
    assert (await propose(desk.gateway, "Code well")).id != first.id


async def test_a_broken_host_pauses_the_run_and_the_digest_says_so(desk, host):
    host.script({2: fails("No credit"), 3: fails("No credit")})
    curriculum = await approved(desk)
    progress = await train(desk, curriculum)
    assert "paused" in progress.text
    assert "No credit" in progress.text
    assert f"/resume_{curriculum.id}" in (await desk.say("/digest")).text
    await desk.tap(progress, "Resume")
    assert "4→8/10 · 5→9/10" in (await train(desk, curriculum)).text


@pytest.mark.parametrize(("command", "resumes"), [("cancel", True), ("undo", False)])
async def test_cancel_and_undo_stop_a_turn_in_flight(desk, host, command, resumes):
    host.script({1: {"sleep": 100}})
    curriculum = await approved(desk)
    running = asyncio.create_task(train(desk, curriculum))
    while not host.turns:
        await asyncio.sleep(0.01)
    await desk.say(f"/{command} {curriculum.id}")
    progress = await asyncio.wait_for(running, 30)
    assert "cancelled" in progress.text
    await desk.tap(progress, "Resume")
    assert ("finished" in (await train(desk, curriculum)).text) is resumes
    assert (len(host.turns) > 1) is resumes


async def test_a_job_whose_process_keeps_dying_is_paused(desk, monkeypatch):
    curriculum = await approved(desk)
    monkeypatch.setattr("sys.executable", "false")
    while await queues.hand_out(desk.gateway, ["training"]):
        pass
    assert "keeps dying" in (await train(desk, curriculum)).text


@pytest.mark.parametrize(
    ("replies", "words"), [((), "Careful coding"), ((script.refusal(),), "No curriculum")]
)
async def test_training_can_be_asked_for_in_the_chat(desk, server, replies, words):
    server.queue(*replies)
    assert "come as a card" in (await desk.say("/train Code well")).text
    assert not server.requests
    [job] = await in_state(desk.db, "active")
    await DESIGN.run(desk.gateway, job.subject)
    assert words in (await desk.work())[-1].text


@pytest.mark.parametrize(
    "words",
    ["--agent builder Code well", "Code well --agent=builder", "—agent builder “Code well”"],
)
async def test_the_chat_can_name_the_agent_to_train(desk, monkeypatch, words):
    asked = []

    async def propose(gateway, *arguments):
        asked.append(arguments)

    monkeypatch.setattr("approval_bot.features.training.flow.propose", propose)
    await desk.say(f"/train {words}")
    [job] = await in_state(desk.db, "active")
    await DESIGN.run(desk.gateway, job.subject)
    assert asked == [("Code well", "builder")]


async def test_the_check_tries_each_link_and_tells_the_agent_nothing_that_a_model_wrote(
    desk, server, host
):
    found = [each async for each in check(desk.gateway, LINKS, "")]
    assert [(each.check, each.ok) for each in found] == [(link, True) for link in LINKS]
    assert [request.schema for request in server.requests] == ["probe", "curriculum", "evaluation"]
    assert not any("Exercise" in turn["message"] for turn in host.turns)
    assert not await pending(desk)


async def test_the_check_goes_on_with_what_does_not_need_a_broken_link(desk, server):
    server.key = "another"
    found = [each async for each in check(desk.gateway, LINKS, "")]
    assert [each.ok for each in found] == [False, False, True, False]
    assert "LLM_API_KEY" in found[0].remedy
    assert len(server.requests) == 1
    assert "The last model call failed" in (await desk.say("/digest")).text


def test_the_bot_finishes_a_run_after_kill_9_and_the_host_sees_no_secret(tmp_path, server, host):
    with BotApi() as api, Product(tmp_path, api.env | SMALL | server.env | host.env) as product:
        product.start()
        curriculum = product.json("train", "Code well")["id"]
        card = api.phone.wait_for("Careful coding", button="Approve")
        assert not host.turns
        host.script({3: {"sleep": 2}})
        api.phone.tap(card, "Approve")
        progress = api.phone.wait_for("tasks done", button="Cancel")
        wait_until(lambda: len(host.turns) == 3, "the second task")
        product.kill()

        product.start()
        api.phone.wait_for_edit(progress, "Training finished", "1 of 1 stage passed")
        api.phone.wait_for("Memory note", button="Approve")
    said = [turn["message"] for turn in host.turns]
    assert [sum(f"Exercise {task}" in each for each in said) for task in WEAK] == [2, 3]
    assert {turn["session-id"] for turn in host.turns} == {f"approval-bot-{curriculum}"}
    assert {name for turn in host.turns for name in turn["env"]} == {"HOME", "PATH", "LANG"}
    results = product.home / "training" / curriculum / "training_results.json"
    assert json.loads(results.read_text())["curriculum"]["stages_passed"] == 1


def test_the_terminal_trains_with_no_bot_and_goes_on_after_ctrl_c(tmp_path, server, host):
    product = Product(tmp_path, SMALL | server.env | host.env)
    curriculum = product.json("train", "Code well")["id"]
    assert "not approved" in product.run("train", "--resume", curriculum, expect=1).stderr
    assert "train --resume" in product.run("approve", curriculum, "--yes").stdout
    host.script({3: {"sleep": 100}})
    with product.spawn("train", "--resume", stderr=subprocess.DEVNULL) as running:
        wait_until(lambda: len(host.turns) == 3, "the second task")
        running.send_signal(signal.SIGINT)
    assert running.returncode == 130
    done = product.run("train", "--resume", "--json")
    assert "1.2, attempt 2: 9/10" in done.stderr
    assert json.loads(done.stdout)["stage_reports"][0]["passed"]
    assert len(host.turns) == 6


def test_without_a_model_training_says_what_to_set_and_loads_no_library(tmp_path):
    product = Product(tmp_path, {"PYTHONPROFILEIMPORTTIME": "1"})
    product.forks = False  # Its imports are the subject.
    said = product.run("train", "Code well", expect=1).stderr
    assert "Set LLM_API_KEY" in said and " pydantic\n" in said
    assert " openai\n" not in said
