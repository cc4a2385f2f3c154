"""The transcripts that the real hosts write, read from their whole state folders."""

import json

import pytest

from tests.support.hosts import ClaudeCode, Codex, Hermes, OpenClaw
from tests.support.model import ScriptedModel, calls
from tests.support.transcripts import Shelf

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(900)]


@pytest.mark.parametrize(
    ("kind", "tool", "key"),
    [
        (OpenClaw, "exec", "command"),
        (Hermes, "terminal", "command"),
        (Codex, "exec_command", "cmd"),
        (ClaudeCode, "Bash", "command"),
    ],
)
def test_a_failure_its_fix_and_the_users_words_are_found(tmp_path, kind, tool, key):
    replies = [calls(tool, {key: f"ls {flag} /"}) for flag in ("--colour", "--color")]
    with ScriptedModel(*replies, "Done.") as model, kind(tmp_path, model) as host:
        host.turn("No, list the root")
        shelf = Shelf().read(host.state).read(host.state)
    said, failure = shelf.events
    assert (said.type, said.signal) == ("correction", "No, list the root")
    assert (failure.tool, failure.exit_code, failure.context) == (tool, 2, "ls --colour /")
    assert json.loads(failure.fix.arguments)["command"] == "ls --color /"
    assert (shelf.failed_calls, shelf.bad_lines, shelf.problems) == (1, [], [])


def test_the_calls_in_codexs_scripts_are_found(tmp_path):
    scripts = (
        'text((await tools.exec_command({cmd: "ls --colour /"})).output)',
        r'await tools.apply_patch("*** Begin Patch\n*** Update File: a\n@@\n-b\n*** End Patch")',
    )
    replies = [calls("exec", script) for script in scripts]
    with ScriptedModel(*replies, "Done.") as model, Codex(tmp_path, model) as host:
        # Only a model that Codex lists gets code mode.
        host.turn("List the root", "--model", "gpt-6-astra")
        events = Shelf().read(host.state).events
    assert [event.context for event in events] == ["ls --colour /", "apply_patch a"]
