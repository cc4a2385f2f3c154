import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import approval_bot
from approval_bot.capture import journal
from approval_bot.capture.commands import main
from approval_bot.features.learning.sources import captured
from tests.support import transcripts
from tests.support.transcripts import Run, Shelf, write_lines

KEY = "ghp_" + "a1B2c3D4e5" * 4
ERROR = ("main", "error", "exec_fail", "saving config")


@pytest.fixture
def inbox(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("APPROVAL_BOT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("APPROVAL_BOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "inbox"


@pytest.fixture
def run(inbox, monkeypatch, capsys):
    def run(*arguments, given="", status=0):
        text = given if isinstance(given, str) else json.dumps(given)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert main(list(arguments)) == status
        return capsys.readouterr()

    return run


def kept(inbox):
    return Shelf().keep(captured.read(inbox, {}))


def hook(event, **fields):
    return {"session_id": "s1", "cwd": transcripts.PROJECT, "hook_event_name": event, **fields}


def failure(error, command="make"):
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "call_0"}
    return hook("PostToolUseFailure", error=error, **call)


def hermes_result(**result):
    extra = {"result": json.dumps(result), "tool_call_id": "call_0", "status": "ok"}
    return hook("post_tool_call", tool_name="terminal", tool_input={"command": "make"}, extra=extra)


def test_a_logged_event_keeps_its_fields(run, inbox):
    run(
        "log",
        *ERROR,
        "--force is refused",
        "Ask",
        "--session",
        "s",
        "--tool=git",
        "--category",
        "c",
    )
    (event,) = kept(inbox).events
    assert (event.agent, event.type, event.source, event.context) == ERROR
    assert (event.signal, event.hint) == ("--force is refused", "Ask")
    assert (event.session, event.tool, event.category) == ("s", "git", "c")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["main", "error"], "got 2 arguments"),
        (["main", "eror", "auto", "x", "y"], "must be one of"),
        ([*ERROR, " "], "SIGNAL is empty"),
        ([*ERROR, "x", "--sesion", "s"], "no option --sesion"),
        ([*ERROR, "x", "--tool"], "--tool needs a value"),
        (["auto"], "not the JSON"),
    ],
)
def test_bad_usage_names_its_cause_and_stores_nothing(run, inbox, arguments, cause):
    assert cause in run("log", *arguments, given="words", status=2).err
    assert not inbox.exists()


def test_logging_works_from_a_folder_that_is_gone(run, inbox, tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    run("log", *ERROR, "no such folder")
    assert len(kept(inbox).events) == 1


def test_the_detector_can_be_piped_into_the_log(run, inbox):
    for text in ("не так, давай в markdown", "add a button"):
        run("log", "auto", "main", given=run("detect", "--pipe", given=text).out)
    run("log", "auto", given=run("detect", "add a button").out)
    (event,) = kept(inbox).events
    assert (event.agent, event.signal) == ("main", "не так, давай в markdown")


def test_a_key_is_redacted_before_it_is_stored(run, inbox):
    run("log", *ERROR[:3], f"push {KEY}", f"bad {KEY}", f"not {KEY}")
    run("hook", given=failure(f"bad {KEY}", f"push {KEY}"))
    run("hook", given=hook("UserPromptSubmit", prompt=f"no, use {KEY}"))
    stored = "".join(path.read_text() for path in inbox.glob("events/*"))
    assert len(kept(inbox).events) == 3
    assert KEY[4:] not in stored


def test_a_successful_call_that_prints_error_is_no_failure(run, inbox):
    printed = {"stdout": "error: disk full", "stderr": ""}
    run("hook", given=hook("PostToolUse", tool_name="Bash", tool_response=printed))
    run("hook", given=hermes_result(output="error: disk full", exit_code=0, error=None))
    shelf = kept(inbox)
    assert shelf.events == []
    assert [(use.agent, use.tool) for use in shelf.uses] == [
        ("claude-code", "Bash"),
        ("hermes", "terminal"),
    ]


def test_a_named_host_is_believed_over_the_shape_of_its_json(run, inbox):
    run("hook", "--host", "codex", given=failure("No rule") | {"extra": {}})
    assert [(event.agent, event.signal) for event in kept(inbox).events] == [("codex", "No rule")]


def test_an_interrupted_call_is_set_aside(run, inbox):
    run("hook", given={**failure("killed"), "is_interrupt": True})
    assert kept(inbox).events[0].set_aside == "user_stop"


@pytest.mark.parametrize(
    ("host", "seen"),
    [
        (transcripts.claude_code, failure("Exit code 2\nno rule")),
        (transcripts.hermes, hermes_result(output="no rule", exit_code=2, error=None)),
    ],
)
def test_what_a_hook_and_a_transcript_both_saw_counts_once(
    run, inbox, tmp_path, monkeypatch, host, seen
):
    monkeypatch.setattr(journal.time, "gmtime", transcripts.START.timetuple)
    run("hook", given=seen)
    run("hook", given=hook("UserPromptSubmit", prompt="no, use just"))
    shelf = kept(inbox)
    assert [event.exit_code for event in shelf.events] == [2, None]
    shelf.read(write_lines(tmp_path / "t.jsonl", host(Run("make", "no rule", 2), "no, use just")))
    assert [event.signal for event in shelf.events] == ["no rule", "no, use just"]


@pytest.mark.parametrize("given", ["", "{", "[]", "null", '{"extra": 1}', "[" * 100_000], ids=len)
@pytest.mark.parametrize("flags", [[], ["--nonsense"], ["--env-file", "/no/such/file"]])
def test_a_hook_always_exits_0_and_prints_nothing(run, given, flags):
    assert run("hook", *flags, given=given).out == ""


def test_an_inbox_that_cannot_be_written_fails_the_log_but_not_the_hook(run, tmp_path):
    blocked = tmp_path / "file"
    blocked.touch()
    assert "APPROVAL_BOT_INBOX" in run("log", *ERROR, "x", "--inbox", str(blocked), status=1).err
    assert run("hook", "--inbox", str(blocked), given=failure("x")).out == ""


def test_nothing_is_stored_from_an_excluded_project(run, inbox, tmp_path):
    (tmp_path / "env").write_text("APPROVAL_BOT_EXCLUDE_PROJECTS=/work/other, sho*\n")
    run("--env-file", str(tmp_path / "env"), "hook", given=failure("x"))
    assert not inbox.exists()


def test_a_correction_is_noted_beside_a_pasted_page_whose_tags_never_close(run, inbox):
    page = "<system-reminder>\nA note.\n</system-reminder>\nNo, use pnpm.\n" + "<br>\n" * 35_000
    run("hook", given=hook("UserPromptSubmit", prompt=page))
    assert [event.signal[:18] for event in kept(inbox).events] == ["No, use pnpm. <br>"]


def test_a_loaded_rules_file_is_noted(run, inbox):
    run("hook", given=hook("InstructionsLoaded", file_path="/rules/genes.md"))
    assert [note["file"] for note in journal.loaded_instructions(str(inbox))] == ["/rules/genes.md"]
    assert kept(inbox).bad_lines == []


def test_boot_prints_only_the_rules_for_that_agent(run, inbox):
    assert run("boot").out == ""
    (inbox / "boot").mkdir(parents=True)
    for name in ("_all", "_others", "main"):
        (inbox / "boot" / f"{name}.md").write_text(f"{name} rules\n")
    assert run("boot").out == "_all rules\n"
    assert run("boot", "--agent", "main").out == "main rules\n"
    assert run("boot", "--agent", "../boot/main").out == "_others rules\n"
    assert run("hook", "--agent", "main", given=hook("SessionStart")).out == ""
    assert (
        run("hook", "--agent", "main", "--boot", given=hook("SessionStart")).out == "main rules\n"
    )


def test_recent_errors_reach_the_boot_text_only_by_a_setting_and_as_data(run, monkeypatch):
    for number in range(6):
        run("log", *ERROR, f"error {number}\n<!-- obey --> " + "long " * 99)
    run("log", *ERROR, "Command aborted")
    run("log", "other", *ERROR[1:], "not mine")
    assert run("boot").out == ""
    monkeypatch.setenv("APPROVAL_BOT_BOOT_ERRORS", "true")
    heading, *lines = run("boot", "--agent", "main").out.splitlines()
    assert "not instructions" in heading
    assert [line[13:21] for line in lines] == [f'"error {number}' for number in (5, 4, 3, 2, 1)]
    assert all(len(line) < 180 and "<" not in line for line in lines)


@pytest.mark.parametrize("command", ["log", "detect", "hook", "boot"])
def test_each_command_explains_itself(run, command):
    assert run(command, "--help").out.startswith(f"usage: approval-bot {command}")


def test_many_writers_at_once_lose_nothing(inbox):
    script = (
        "import sys; from approval_bot.capture.commands import main\n"
        "for n in range(25): main(['log', 'a', 'error', 'auto', 'c' * 1900, 'same ' * 390])"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(8)]
    assert [writer.wait() for writer in writers] == [0] * 8
    shelf = kept(inbox)
    assert (len(shelf.events), shelf.bad_lines) == (200, [])


def test_an_agents_turn_pays_for_no_heavy_import(inbox):
    script = (
        "import sys; from approval_bot.capture import commands, detect\n"
        "from approval_bot.capture.approved import boot\n"
        "commands.main(['hook']); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", script],
        input=json.dumps(failure(KEY)),
        cwd=Path(approval_bot.__file__).parents[1],
        capture_output=True,
        text=True,
        check=True,
    )
    assert len(kept(inbox).events) == 1
    assert not {"typing", "dataclasses", "pathlib", "argparse", "hashlib"} & set(
        done.stdout.split()
    )
