"""What is particular to each host."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support import transcripts as hosts
from tests.support.transcripts import Run, Shelf, claude_call, codex_call, codex_line, openclaw_line

LONG_ID = "call_" + "x1" * 12
FAILURE = Run("make", "no rule", 2)


@pytest.fixture
def read(tmp_path):
    return lambda records: Shelf().read(hosts.write_lines(tmp_path / "t.jsonl", records))


def test_editing_before_reading_is_fixed_by_an_inserted_call(read):
    edit = {"file_path": "/a.py", "old_string": "x"}
    (event,) = read(
        claude_call("1", "Edit", edit, "<tool_use_error>Read it first.</tool_use_error>")
        + claude_call("2", "Read", {"file_path": "/a.py"})
        + claude_call("3", "Edit", edit)
    ).events
    assert (event.signal, event.fix.arguments) == ("Read it first.", event.arguments)
    assert [call.tool for call in event.inserted] == ["Read"]


def test_a_call_made_before_the_failure_was_known_is_no_fix(read):
    first = claude_call("1", "Read", {"file_path": "a.yml"}, "File does not exist.")
    second = claude_call("2", "Read", {"file_path": "a.yaml"})
    assert read([first[0], second[0], first[1], second[1]]).events[0].fix is None
    assert read(first + second).events[0].fix is not None


def test_results_whose_calls_are_missing_do_not_fix_each_other(read):
    results = [claude_call("1", "Read", {}, "gone")[1], claude_call("2", "Read", {})[1]]
    assert [(event.signal, event.fix) for event in read(results).events] == [("gone", None)]


def test_a_stopped_call_is_set_aside_and_the_users_sentence_is_kept(read):
    refusal = "The user doesn't want to proceed. To tell you how, the user said:\nreuse the parser"
    stop, said, sibling = read(
        claude_call("1", "Write", {"file_path": "/b.py"}, refusal)
        + claude_call("2", "Read", {}, "Sibling tool call errored")
    ).events
    assert (stop.set_aside, sibling.set_aside) == ("user_stop", "cancelled")
    assert (said.type, said.signal, said.tool) == ("correction", "reuse the parser", "Write")


def test_a_child_agents_failures_count_but_its_prompts_are_not_feedback(read):
    steps = [hosts.claude_line("user", "that is wrong"), *claude_call(LONG_ID, "Read", {}, "gone")]
    progress = [{**step, "type": "progress", "data": {"message": step}} for step in steps]
    reminders = [
        hosts.claude_line("user", "that is wrong", isMeta=True),
        hosts.claude_line("user", "<local-command-stdout>that is wrong"),
    ]
    shelf = read(progress * 2 + reminders)
    assert ([event.signal for event in shelf.events], shelf.failed_calls) == (["gone"], 1)


@pytest.mark.parametrize("with_event", [False, True])
def test_a_polled_codex_command_fails_once_under_its_own_name(read, with_event):
    running = "Chunk ID: 1\nProcess running with session ID 7\nOutput:\n"
    exited = "Chunk ID: 2\nProcess exited with code 3\nOutput:\nboom"
    end = codex_line("exec_command_end", "event_msg", call_id="1", exit_code=3, stderr="boom")
    shelf = read(
        hosts.codex()
        + codex_call("1", "exec_command", {"cmd": "make"}, running)
        + codex_call("2", "write_stdin", {"session_id": 7}, running)
        + [end] * with_event
        + codex_call("3", "write_stdin", {"session_id": 7}, exited)
    )
    assert [(e.context, e.signal, e.exit_code) for e in shelf.events] == [("make", "boom", 3)]
    assert shelf.failed_calls == 1


@pytest.mark.parametrize(
    ("output", "failed"),
    [
        (json.dumps({"output": "boom", "metadata": {"exit_code": 1}}), 1),
        (json.dumps({"output": "fine", "metadata": {"exit_code": 0}}), 0),
        ("Exit code: 1\nWall time: 1 seconds\nOutput:\nboom", 1),
        ("Exit code: 0\nOutput:\nProcess exited with code 1", 0),
        ("apply_patch verification failed: no such lines", 1),
        ("unsupported call: shel", 1),
        ("aborted by user after 1.0s", 1),
        ("Plan updated", 0),
    ],
)
def test_codex_marks_failure_in_several_ways(read, output, failed):
    records = hosts.codex() + codex_call("1", "shell", {"command": ["sh", "-c", "make"]}, output)
    assert [event.context for event in read(records).events] == ["make"] * failed


def test_a_codex_fork_does_not_repeat_its_parent(tmp_path):
    call = codex_call(LONG_ID, "shell", {}, "Exit code: 1\nOutput:\nboom")
    hosts.write_lines(tmp_path / "a.jsonl", hosts.codex("wrong") + call)
    fork = hosts.codex(session="s2", forked_from_id="s1")
    hosts.write_lines(tmp_path / "b.jsonl", fork + hosts.codex("wrong") + call)
    assert [event.signal for event in Shelf().read(tmp_path).events] == ["wrong", "boom"]


def test_a_wrapped_openclaw_call_counts_once_under_the_inner_tool(read):
    wrapper = {"id": "exec", "args": {"command": "make"}}
    inner = {"parentToolCallId": "1", "toolName": "exec", "isError": False}
    inner["result"] = {"content": "boom", "details": {"exitCode": 2}}
    call = {"type": "toolCall", "id": "1", "name": "tool_call", "arguments": wrapper}
    shelf = read(
        [
            openclaw_line("assistant", content=[call]),
            openclaw_line("custom", customType="openclaw.nested-tool.v1", details=inner),
            openclaw_line("toolResult", toolCallId="1", toolName="tool_call", isError=True),
        ]
    )
    assert [(e.tool, e.context, e.exit_code) for e in shelf.events] == [("exec", "make", 2)]


def test_openclaw_failures_without_a_call_are_found(read):
    unknown, malformed = read(
        [
            openclaw_line("toolResult", toolCallId="1", toolName="x", content="no", isError=True),
            openclaw_line("assistant", stopReason="error", errorMessage="a malformed tool call"),
        ]
    ).events
    assert (unknown.tool, malformed.signal) == ("x", "a malformed tool call")


def test_only_people_give_feedback_in_openclaw(read):
    shelf = read(
        [
            openclaw_line("user", content="bad", __openclaw={"runId": "r"}),
            openclaw_line("user", content="awful", provenance={"kind": "inter_session"}),
            openclaw_line("user", content="wrong", __openclaw={"senderId": "42"}),
            openclaw_line("user", content="[Telegram id:42 2026-03-20 12:00 UTC] круто"),
        ]
    )
    assert [(e.signal, e.author) for e in shelf.events] == [("wrong", "42"), ("круто", "")]


def test_a_reset_starts_another_agent_session(read):
    records = hosts.openclaw(FAILURE)
    shelf = read([*records, {"type": "reset"}, *records[1:]])
    assert [event.session for event in shelf.events] == ["s1", "s1#1"]


def test_a_database_is_found_in_its_folder_names_its_agent_and_is_left_unchanged(tmp_path):
    path = tmp_path / "odd ?#% name/agents/scout/agent/openclaw-agent.sqlite"
    before = hosts.write_openclaw_database(path, hosts.openclaw(FAILURE)).read_bytes()
    assert [event.agent for event in Shelf().read(tmp_path).events] == ["scout"]
    assert path.read_bytes() == before


def test_another_schema_version_is_read_if_it_has_what_we_need(tmp_path):
    hosts.write_hermes_database(tmp_path / "state.db", hosts.hermes(FAILURE), version=99)
    path = tmp_path / "openclaw-agent.sqlite"
    hosts.write_openclaw_database(path, hosts.openclaw(FAILURE), version=99)
    shelf = Shelf().read(tmp_path)
    assert (shelf.failed_calls, shelf.problems) == (2, [])


def test_a_damaged_row_is_reported_and_skipped(tmp_path):
    path = hosts.write_openclaw_database(tmp_path / "db", hosts.openclaw("hello", FAILURE))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE transcript_events SET event_zstd = x'0102030405' WHERE seq = 1")
    shelf = Shelf().read(path)
    assert ([bad.place for bad in shelf.bad_lines], shelf.failed_calls) == ([f"{path}#s1:1"], 1)


def test_a_damaged_database_is_a_problem_and_no_crash(tmp_path):
    path = hosts.write_hermes_database(tmp_path / "state.db", hosts.hermes(FAILURE))
    path.write_bytes(path.read_bytes()[:200])
    assert "cannot be read" in Shelf().read(path).problems[0]
