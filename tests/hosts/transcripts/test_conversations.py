"""What must hold for every host's transcripts."""

import json
import re
from datetime import timedelta

import pytest

from approval_bot.features.learning.sources.fixes import Unfixed
from tests.support import transcripts as hosts
from tests.support.events import call as tool_call
from tests.support.events import failure as failed_call
from tests.support.transcripts import PROJECT, START, Run, Shelf, write_lines

WRITERS = {
    "claude-code": (hosts.claude_code, write_lines),
    "codex": (hosts.codex, write_lines),
    "openclaw": (hosts.openclaw, write_lines),
    "openclaw database": (hosts.openclaw, hosts.write_openclaw_database),
    "hermes database": (hosts.hermes, hosts.write_hermes_database),
}
STORY = (
    "Run the report",
    Run("python report.py", "python: not found", 127),
    Run("which python3"),
    Run("python3 report.py"),
    "No, always use python3",
    Run("grep error app.log", "error: disk full"),
    Run("grep zzz app.log", "", 1),
)


@pytest.fixture(params=WRITERS)
def host(request):
    return WRITERS[request.param]


@pytest.fixture
def told(host, tmp_path):
    records, write = host
    return lambda *steps: write(tmp_path / "transcript", records(*steps))


def command(call):
    return json.loads(call.arguments)["command"]


def test_a_failure_comes_with_its_fix_and_the_users_words(told):
    shelf = Shelf().read(told(*STORY))
    failure, correction, no_match = shelf.events
    assert (failure.signal, failure.exit_code) == ("python: not found", 127)
    assert (failure.at, failure.session) == (START + timedelta(minutes=1), "s1")
    assert (failure.project, failure.context) == (PROJECT, "python report.py")
    assert command(failure.fix) == "python3 report.py"
    assert [command(call) for call in failure.inserted] == ["which python3"]
    assert (correction.signal, correction.context) == (STORY[4], "python3 report.py")
    assert no_match.set_aside == "harmless_exit"
    assert (shelf.failed_calls, shelf.bad_lines) == (2, [])


def test_the_use_of_each_tool_is_noted_with_its_times(told):
    (use,) = Shelf().read(told(*STORY)).uses
    assert (use.first - START, use.last - START) == (timedelta(minutes=1), timedelta(minutes=6))


def test_reading_as_the_transcript_grows_finds_the_same_as_reading_it_once(host, tmp_path):
    records, write = host[0](*STORY), host[1]
    shelf = Shelf()
    for length in range(1, len(records) + 1):
        path = write(tmp_path / "transcript", records[:length])
        shelf.read(path).read(path)
    assert (shelf.events, shelf.failed_calls) == (Shelf().read(path).events, 2)


def test_an_excluded_project_is_not_read_until_it_is_let_in(told):
    shelf = Shelf().read(told(*STORY), exclude=["/srv"])
    assert (shelf.events, shelf.uses) == ([], [])
    assert len(shelf.read(told(*STORY), exclude=["/srv/sho"]).events) == 3


def test_an_exit_code_written_as_text_is_still_a_number(tmp_path):
    text = "".join(f"{json.dumps(record)}\n" for record in hosts.openclaw(*STORY))
    (tmp_path / "t").write_text(re.sub(r'"exitCode": (\d+)', r'"exitCode": "\1"', text))
    assert [event.exit_code for event in Shelf().read(tmp_path / "t").events] == [127, None, 1]


def test_secrets_reach_neither_events_nor_cursors(told):
    key = "hf_" + "a1B2c3D4e5" * 4
    shelf = Shelf().read(told(Run(f"login {key}", f"bad {key}", 1), f"wrong, use {key}"))
    assert len(shelf.events) == 2
    assert key not in f"{shelf.events} {shelf.cursors}"


@pytest.mark.parametrize(
    ("failed", "later", "fix"),
    [
        ("npm test", ["ls", "pnpm test"], "pnpm test"),
        ("git log", ["git log --no-color --max-count=20"], "git log --no-color --max-count=20"),
        ("send --date 3/14", ["send --date 2026-03-14"], "send --date 2026-03-14"),
        ("mise run lint", ["mise run fmt"], None),
        ("make a.out", ["make b.out", "make a.out"], "make a.out"),
        ("deploy", ["ls"] * 6 + ["deploy"], None),
    ],
)
def test_a_fix_is_the_closest_success_at_the_same_job_soon_after(tmp_path, failed, later, fix):
    records = hosts.claude_code(Run(failed, "no", 2), *map(Run, later))
    (event,) = Shelf().read(write_lines(tmp_path / "t", records)).events
    assert (event.fix and command(event.fix)) == fix


@pytest.mark.parametrize(("session", "expected"), [("s1", 1), ("approval-bot-k7m2xqa", 0)])
def test_the_trainers_words_are_not_a_persons_feedback(tmp_path, session, expected):
    path = write_lines(tmp_path / "t", hosts.openclaw("No, that was wrong", session=session))
    assert len(Shelf().read(path).events) == expected


@pytest.mark.parametrize(("later", "mends"), [("eslint.config.js", True), ("README.md", False)])
def test_another_spelling_of_a_config_file_mends_reading_it(later, mends):
    failed, read = (tool_call("Read", file_path=f"/a/{name}") for name in (".eslintrc.json", later))
    assert bool(Unfixed(failed_call("No such file", failed=failed), 0).offer(read, 1)) is mends
