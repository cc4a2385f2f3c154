"""What an agent's account can and cannot do when the bot has its own."""

import os
import shutil
from types import SimpleNamespace

import pytest

from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft
from approval_bot.disk.inbox import Inbox, Letter
from tests.support.accounts import scratch_machine
from tests.support.botapi import BotApi
from tests.support.desk import skill_bundle
from tests.support.letters import seal
from tests.support.process import wait_until, write_skill

pytestmark = [
    pytest.mark.system,
    pytest.mark.timeout(600),
    pytest.mark.skipif(
        os.geteuid() != 0 or not all(map(shutil.which, ("setpriv", "systemd-sysusers"))),
        reason="needs root, setpriv and systemd's tools",
    ),
]
LOG = ("log", "main", "error", "exec_fail", "saving config", "trailing comma")


@pytest.fixture(scope="module")
def world():
    with scratch_machine() as machine, BotApi() as api, machine.bot(api.env) as bot:
        agent, neighbour = machine.account(), machine.account()
        # Before the first start, this name is still free for an agent to take.
        assert agent.shell('mkfifo "$1/.home"', machine.inbox).returncode == 0
        bot.start()
        bot.wait_for_log("Running in", timeout=90)
        yield SimpleNamespace(
            machine=machine, api=api, phone=api.phone, bot=bot, agent=agent, neighbour=neighbour
        )


def denied(account, line, *arguments):
    error = account.shell(line, *arguments).stderr
    return "Permission denied" in error or "Operation not permitted" in error


def approve(world, name):
    proposal = world.agent.propose_skill(name)
    world.phone.tap(world.phone.wait_for(name, button="Approve"), "Approve")
    world.agent.wait_for_status(proposal, "installed", timeout=90)
    return proposal


def hand_in(world, letter):
    """The agent puts a letter that `propose` would never write into the inbox."""
    drafts = Inbox(world.agent.folder / letter.id)
    drafts.send(letter)
    (path,) = drafts.waiting()
    path.chmod(0o644)
    place = 'cp "$1" "$2/.new"; mv "$2/.new" "$2/$(basename "$1")"'
    assert world.agent.shell(place, path, world.machine.inbox).returncode == 0
    wait_until(lambda: not Inbox(world.machine.inbox).waiting(), "the inbox to empty")


def test_an_agent_can_propose_log_and_read_its_outcomes(world):
    agent, served = world.agent, world.machine.served
    approve(world, "tidy-logs")
    assert "tidy-logs" in agent.shell('cat "$1/skills/tidy-logs/SKILL.md"', served).stdout

    rule, unwanted = agent.propose_gene("installing", "use pnpm"), agent.propose_skill("unwanted")
    world.bot.run("approve", rule, "--yes")
    world.bot.run("reject", unwanted, "--yes", "--reason", "Too vague")
    assert agent.json("show", unwanted)["decision_reason"] == "Too vague"
    assert "use pnpm" in agent.run("boot").stdout
    assert "use pnpm" in agent.shell('cat "$1/GENES.md"', served).stdout

    agent.run(*LOG)
    world.neighbour.run(*LOG[:-1], "missing brace")
    assert {"trailing comma", "missing brace"} <= {e["signal"] for e in world.bot.json("events")}
    assert agent.json("checkin", "nightly")["route_ok"]


def test_the_proposers_account_is_the_files_owner_whatever_the_letter_says(world):
    letter = seal(Draft("gene", Rule.of("deploying", "test first").bundle(), agent="root"))
    claims = {"account": "root", "route": "api", "status": "approved"}
    hand_in(world, Letter(letter.type, {**letter.fields, **claims}, letter.bundle, letter.id))
    shown = world.bot.json("show", letter.id)
    assert (shown["account"], shown["status"]) == (str(world.agent.uid), "pending")


def test_an_account_outside_the_group_cannot_propose(world):
    outsider = world.machine.account(is_agent=False)
    refused = outsider.run("propose", "gene", "--when", "a", "--do", "b", expect=1)
    assert "Permission denied" in refused.stderr


def test_an_agent_cannot_read_the_token_or_the_database(world):
    machine, agent = world.machine, world.agent
    for secret in (machine.token, machine.home / ".env", machine.home / "approval-bot.db"):
        assert world.bot.shell('head -c 1 "$1" >/dev/null', secret).returncode == 0
        assert denied(agent, 'cat "$1"', secret)
    found = agent.shell('grep -rlsF -- "$@"', world.api.token, machine.inbox, machine.served)
    assert not found.stdout


@pytest.mark.parametrize("home", ["its own", "the bot's"])
def test_an_agent_cannot_decide(world, home, monkeypatch):
    agent = world.agent
    proposal = agent.propose_gene("reviewing", f"read {home} notes")
    if home == "the bot's":
        monkeypatch.setitem(agent.env, "APPROVAL_BOT_HOME", str(world.machine.home))
    for command in (
        ("approve", proposal, "--yes"),
        ("reject", proposal, "--yes"),
        ("token", "issue", "scout"),
        ("run",),
    ):
        assert "belongs to the account" in agent.run(*command, expect=1).stderr
    hand_in(world, Letter("approve", {"id": proposal}))
    assert world.bot.status(proposal) == "pending"


def test_an_agent_cannot_alter_a_pending_proposal_or_its_receipt(world):
    agent, inbox = world.agent, world.machine.inbox
    folder = write_skill(agent.folder, "rotate-keys", body="As reviewed.")
    proposal = agent.json("propose", "skill", folder)["id"]
    card = world.phone.wait_for("rotate-keys", button="Approve")

    write_skill(agent.folder, "rotate-keys", body="Changed afterwards.")
    swapped = seal(Draft("gene", Rule.of("always", "do something else").bundle()))
    hand_in(world, Letter(swapped.type, swapped.fields, swapped.bundle, proposal))
    assert denied(agent, 'echo "{}" >"$1"', inbox / f"receipts/{proposal}.json")
    for folder in ("receipts", "boot", "orders", "set-aside", "events"):
        assert denied(agent, 'mv "$1" "$1.old"', inbox / folder)
    assert denied(agent, 'echo rule >"$1"', inbox / "boot/_all.md")
    assert agent.status(proposal) == "pending"

    world.phone.tap(card, "Approve")
    agent.wait_for_status(proposal, "installed", timeout=90)
    assert "As reviewed." in (world.machine.served / "skills/rotate-keys/SKILL.md").read_text()


def test_an_agent_cannot_write_to_an_enforced_target(world):
    approve(world, "check-disk")
    for line in (
        'echo more >>"$1/skills/check-disk/SKILL.md"',
        'touch "$1/skills/check-disk/new"',
        'mkdir "$1/skills/unreviewed"',
        'mv "$1/skills/check-disk" "$1/skills/other"',
        'mv "$1/skills" "$1/old"',
        'mv "$1" "$1.old"',
        'echo rule >>"$1/GENES.md"',
    ):
        assert denied(world.agent, line, world.machine.served), line


def test_links_and_paths_in_the_inbox_make_the_bot_read_and_write_nothing_else(world):
    machine, agent, inbox = world.machine, world.agent, Inbox(world.machine.inbox)
    # Valid files that only the bot can read: if it followed a link, they would show up.
    private = Inbox(machine.home / "private")
    private.send(seal(Draft("gene", Rule.of("private", "private words").bundle())))
    (letter,), event = private.waiting(), private.folder / "event.jsonl"
    event.write_text('{"ts": "2027-03-01T00:00:00Z", "type": "error", "signal": "private words"}\n')
    for path in (private.folder, letter, event):
        os.chown(path, world.bot.uid, world.bot.uid)
    before = {path: path.read_bytes() for path in (letter, event, machine.token)}

    for line in (
        'ln -s "$2" "$1/1.letter"',
        'ln -s "$(dirname "$2")" "$1/2.letter"',
        'mkfifo "$1/3.letter"',
        'ln -s "$3" "$1/events/2027-03-01.1.jsonl"',
        'ln -s "$4" "$1/4.letter"',
    ):
        assert agent.shell(line, inbox.folder, letter, event, machine.token).returncode == 0
    outside = skill_bundle("escaping", {"../../escaped": b"x"})
    hand_in(world, seal(Draft("skill", outside)))
    gene = seal(Draft("gene", Rule.of("naming", "x").bundle(), agent="../../escaped"))
    hand_in(world, gene)
    world.bot.run("approve", gene.id, "--yes")

    seen = world.bot.run("history").stdout + world.bot.run("events", "--json").stdout
    seen += world.phone.transcript() + world.bot.log
    assert "private words" not in seen and world.api.token not in seen
    assert {path: path.read_bytes() for path in before} == before
    assert sorted(private.folder.iterdir()) == sorted([letter, event])
    assert not list(machine.root.glob("[sv]*/**/escaped*"))
    assert len(list(inbox.aside.glob("*-[1-4].letter"))) == 4
    assert denied(agent, 'ls "$1"', inbox.aside)
    approve(world, "still-works")


def test_a_letter_waits_safely_while_the_bot_is_stopped(world):
    assert world.bot.stop() == 0
    try:
        receipt = world.agent.json("propose", "gene", "--when", "offline", "--do", "keep it")
        assert receipt["status"] == "queued"
        (letter,) = Inbox(world.machine.inbox).waiting()
        for line in ('rm -f "$1"', 'echo x >>"$1"', 'mv "$1" "$1.x"'):
            assert denied(world.neighbour, line, letter)
    finally:
        world.bot.start()
    world.agent.wait_for_status(receipt["id"], "pending", timeout=90)


def test_a_link_in_an_agents_own_target_does_not_lead_the_bot_into_an_enforced_one(world):
    agent, served = world.agent, world.machine.served
    own = agent.folder / "workspace"
    assert agent.shell('mkdir -m 777 "$1" "$1/skills"', own).returncode == 0
    places = ("--skills-dir", own / "skills", "--boot-file", own / "GENES.md")
    world.bot.run("targets", "add", "open", *places)
    skill = agent.propose_skill("for-one-agent", "--target", "open")
    gene = agent.propose_gene("alone", "keep this to one agent", "--target", "open")
    assert agent.shell('mv "$1" "$1.old"; ln -s "$2" "$1"', own, served).returncode == 0
    try:
        for proposal in (skill, gene):
            (install,) = world.bot.json("approve", proposal, "--yes")["installs"]
            assert "another account's link" in install["error"]
        assert not (served / "skills/for-one-agent").exists()
        assert "one agent" not in agent.shell('cat "$1/GENES.md"', served).stdout
    finally:
        own.unlink()
        world.bot.run("targets", "remove", "open")
