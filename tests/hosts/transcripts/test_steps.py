"""Every host's transcript reads as the same steps."""

import json
import pickle
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.event import Call
from approval_bot.hosts.transcripts.reading import steps_in
from approval_bot.hosts.transcripts.steps import Called, Returned, Said
from tests.support import transcripts as hosts
from tests.support.transcripts import PROJECT, START, Run, Shelf, write_lines

WORDS = "The report is ready."
TEXT = [{"type": "text", "text": WORDS}]
THOUGHT = {"type": "thinking", "thinking": "Hm."}
HERMES_WORDS = {"session_id": "s1", "timestamp": START.timestamp(), "role": "assistant"}
OPENCLAW_WORDS = [hosts.openclaw_line("assistant", content=[THOUGHT, *TEXT])]
CODEX_WORDS = [
    hosts.codex_line("agent_message", "event_msg", message=WORDS),
    hosts.codex_line("message", role="assistant", content=TEXT),
]
CASES = [
    ("claude-code", write_lines, [hosts.claude_line("assistant", [THOUGHT, *TEXT])]),
    ("codex", write_lines, CODEX_WORDS),
    ("openclaw", write_lines, OPENCLAW_WORDS),
    ("openclaw", hosts.write_openclaw_database, OPENCLAW_WORDS),
    ("hermes", hosts.write_hermes_database, [HERMES_WORDS | {"content": WORDS}]),
]


@pytest.mark.parametrize(("host", "write", "last_words"), CASES)
def test_what_was_said_called_and_returned_comes_in_order(tmp_path, host, write, last_words):
    long = "echo " + "a b " * 500
    story = getattr(hosts, host.replace("-", "_"))("Run it", Run("make", "No rule", 2), Run(long))
    steps = list(steps_in(write(tmp_path / "transcript", [*story, *last_words])))
    assert [type(step) for step in steps] == [Said, Called, Returned, Called, Returned, Said]
    asked, first, failure, second, success, answer = steps
    assert (asked.speaker, asked.text) == ("user", "Run it")
    assert (answer.speaker, answer.text) == ("agent", WORDS)
    assert json.loads(first.call.arguments) == {"command": "make"}
    assert failure.failed and failure.call == first.call and "No rule" in failure.output
    assert (success.failed, success.output, success.number) == (False, "ok", 2)
    assert long in str(second.raw_arguments) and long not in second.call.arguments
    assert second.at == START + timedelta(minutes=2)
    origins = {(s.origin.host, s.origin.session, s.origin.folder) for s in steps}
    assert origins == {(host, "s1", PROJECT)}


def test_a_call_is_stored_and_compared_as_its_redacted_form(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", hosts.claude_code(Run("ship --token a1B2c3D4e5F6")))
    called, _ = steps_in(path)
    pickled = pickle.dumps(called.call)
    redacted = Call("Bash", '{"command": "ship --token [redacted]"}')
    assert b"a1B2" not in pickled
    assert {called.call, pickle.loads(pickled)} == {redacted}


def test_a_folder_gives_all_its_transcripts_and_names_what_was_passed_over(tmp_path):
    write_lines(tmp_path / "a.jsonl", hosts.claude_code("One"))
    with write_lines(tmp_path / "b.jsonl", hosts.codex("Two")).open("a") as file:
        file.write("{torn\n")
    other = write_lines(tmp_path / "c.jsonl", [{"not": "a transcript"}])
    problems = []
    assert [step.text for step in steps_in(tmp_path, on_problem=problems.append)] == ["One", "Two"]
    assert problems == [f"{tmp_path / 'b.jsonl'}:3: the line is not valid JSON"]
    assert list(steps_in(tmp_path, exclude=[PROJECT])) == []
    with pytest.raises(Refused, match="no host's transcript"):
        list(steps_in(other))


def test_a_cursor_that_the_release_stored_in_mid_call_still_finds_the_fix(tmp_path):
    story = Run("python report.py", "python: not found", 127), Run("python3 report.py")
    path, shelf = write_lines(tmp_path / "t.jsonl", hosts.claude_code(*story)), Shelf()
    shelf.cursors[str(path)] = Path(__file__).with_name("released_cursor.json").read_text()
    [failure] = shelf.read(path).events
    assert "python3 report.py" in failure.fix.arguments
    assert shelf.failed_calls == 0


def test_asking_about_hosts_loads_none_of_their_code():
    code = (
        "import sys; from approval_bot import hosts; [host.title for host in hosts.ALL];"
        "print([m for m in sys.modules if '.hosts.' in m and m.count('.') > 2])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
