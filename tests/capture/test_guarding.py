import io
import json
import os
import signal
from pathlib import Path

import pytest

from approval_bot.capture import calls, commands, journal
from approval_bot.capture.approved import view
from tests.support.guards import SAY, before

NPM = {"id": "g1", "match": {"command": "npm install *"}, "say": SAY}


@pytest.fixture
def inbox(tmp_path):
    return tmp_path / "inbox"


@pytest.fixture
def approve(inbox):
    def write(*guards):
        path = Path(view.path_in(str(inbox)))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"guards": guards}))
        return path

    return write


@pytest.fixture
def hook(inbox, monkeypatch, capsys):
    def run(payload, *flags):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode())))
        assert commands.main(["hook", "--inbox", str(inbox), *flags]) == 0
        return json.loads(capsys.readouterr().out or "null")

    return run


def records(inbox):
    return [record["record"] for record in journal.recent(str(inbox))][::-1]


def test_a_guard_stops_one_call_in_each_agent_session_and_both_tries_count(approve, hook, inbox):
    approve(NPM)
    answer = hook(before("cd web && npm install x"))["hookSpecificOutput"]
    assert answer["permissionDecision"] == "deny"
    assert SAY in answer["permissionDecisionReason"]
    assert [hook(before("npm install x")) for _ in range(2)] == [None, None]
    assert hook(before("ls", "s2")) is None
    assert hook(before("npm install x", "s2"))
    assert records(inbox) == ["stop", "retry", "stop"]


def test_a_prohibition_stops_every_try(approve, hook, inbox):
    approve(NPM | {"always": True})
    assert all(hook(before("npm install")) for _ in range(3))
    assert records(inbox) == ["stop"] * 3


def test_two_guards_speak_at_once_so_that_the_second_try_goes_through(approve, hook):
    approve(NPM, {"id": "g2", "match": {"command": "npm *"}, "say": "No npm."})
    said = str(hook(before("npm install")))
    assert SAY in said and "No npm." in said
    assert hook(before("npm install")) is None


def test_each_host_is_refused_in_its_own_form(approve, hook):
    approve(NPM | {"always": True})
    hermes = before("npm install", hook_event_name="pre_tool_call", tool_name="terminal", extra={})
    assert hook(hermes)["decision"] == "block"
    assert hook(before("npm install", hook_event_name="before_tool_call"))["block"] is True
    assert "steps before it ran" in str(hook(before("npm install", turn_id="t")))
    assert "steps before it ran" not in str(hook(before("npm install")))


def test_a_guard_keeps_to_its_agents_and_its_project(approve, hook):
    approve(NPM | {"always": True, "agents": ["builder"], "project": "/srv/shop"})
    assert hook(before("npm install", cwd="/srv/shop/web"), "--agent", "builder")
    assert hook(before("npm install", cwd="/srv/shopping"), "--agent", "builder") is None
    assert hook(before("npm install"), "--agent", "scout") is None


@pytest.mark.parametrize(
    ("started_in", "workdir", "is_stopped"),
    [("/srv/shop", "../blog", False), ("/srv/blog", "../shop", True), ("/tmp", "~/shop/web", True)],
)
def test_a_call_is_in_the_project_that_its_own_folder_leads_to(
    approve, hook, monkeypatch, started_in, workdir, is_stopped
):
    monkeypatch.setenv("HOME", "/srv")
    approve(NPM | {"project": "/srv/shop"})
    call = before("npm install", cwd=started_in)
    call["tool_input"]["workdir"] = workdir
    assert bool(hook(call)) is is_stopped


def test_rules_guards_and_exclusion_all_follow_hermes_to_the_folder_it_works_in(
    approve, hook, inbox, monkeypatch
):
    scoped = {"guards": [NPM | {"always": True}], "rules": [{"text": "Use pnpm."}]}
    parts = {part: [entry | {"project": "/srv/shop"}] for part, (entry,) in scoped.items()}
    approve().write_text(json.dumps(parts))
    monkeypatch.setenv("TERMINAL_CWD", "/srv/shop")
    monkeypatch.setenv("APPROVAL_BOT_EXCLUDE_PROJECTS", "shop")
    said = {"hook_event_name": "pre_llm_call", "cwd": "/", "extra": {"user_message": "No, wrong."}}
    assert hook(said) == {"context": "Use pnpm."}
    assert records(inbox) == []
    call = before("npm install", hook_event_name="pre_tool_call", cwd="/", extra={})
    assert hook(call)["decision"] == "block"

    monkeypatch.setenv("TERMINAL_ENV", "docker")  # The folder is then the container's.
    assert hook(call) is None and hook(call | {"cwd": "/srv/shop"})


def test_a_stop_that_cannot_be_recorded_is_not_made(approve, hook, inbox):
    approve(NPM)
    assert hook(before("npm install", session=None)) is None
    (inbox / journal.FOLDER).write_text("in the way")
    assert hook(before("npm install")) is None


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"guards": [{"match": 1}]}', '{"guards": 3}'])
def test_a_damaged_view_lets_the_call_through(approve, hook, damage):
    approve(NPM).write_text(damage)
    assert hook(before("npm install")) is None


def test_a_check_that_hangs_is_given_up(approve, hook, monkeypatch):
    path = approve(NPM)
    path.unlink()
    os.mkfifo(path)
    monkeypatch.setattr("signal.alarm", lambda s: signal.setitimer(signal.ITIMER_REAL, s / 50))
    assert hook(before("npm install")) is None


def test_our_refusal_is_set_aside_however_the_host_frames_it(approve, hook):
    approve(NPM)
    reason = hook(before("npm install"))["hookSpecificOutput"]["permissionDecisionReason"]
    for framed in (reason, f"earlier output\nScript error:\nCommand blocked by hook: {reason}"):
        assert calls.failure("Bash", "{}", framed, None)["set_aside"] == "guard"
