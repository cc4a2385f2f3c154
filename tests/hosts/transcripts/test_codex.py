"""Code mode, MCP calls and packed files, in the shapes that Codex 0.177 writes."""

import json

import pytest

from approval_bot.capture.calls import describe
from approval_bot.hosts.codex import scripts
from approval_bot.hosts.transcripts.reading import steps_in
from approval_bot.hosts.transcripts.steps import Called
from approval_bot.text.packed import zstd
from tests.support.transcripts import Run, Shelf, codex, codex_line, write_lines

LS = 'const r = await tools.exec_command({cmd: "ls --colour", workdir: "/srv"}); text(r)'
PATCH = r'const p = "*** Begin Patch\n*** Update File: a.py\n"; await tools.apply_patch(p)'


def answer(call_id, status, *printed):
    blocks = [f"Script {status}\nWall time 0.1 seconds\nOutput:\n", *printed]
    texts = [block if isinstance(block, str) else json.dumps(block) for block in blocks]
    output = [{"type": "input_text", "text": text} for text in texts]
    return codex_line("custom_tool_call_output", call_id=call_id, output=output)


def script(code, *printed, status="completed", events=(), call_id="c1"):
    start = codex_line("custom_tool_call", name="exec", call_id=call_id, input=code)
    return [start, *events, answer(call_id, status, *printed)]


def result(code, output="bad option"):
    return {"chunk_id": "1", "exit_code": code, "output": output}


def item(kind, **fields):
    return codex_line("item_completed", "event_msg", item={"type": kind, "id": "exec-1", **fields})


def ended(command, code=2):
    words = ["bash", "-lc", command]
    return item("CommandExecution", command=words, exit_code=code, aggregated_output="bad option")


def failures(tmp_path, records, **meta):
    """The same whether it is read at once or line by line."""
    every, path, growing = [*codex(**meta), *records], tmp_path / "rollout.jsonl", Shelf()
    for length in range(1, len(every) + 1):
        growing.read(write_lines(path, every[:length]))
    shelf = Shelf().read(path)
    assert shelf.events == growing.events and shelf.bad_lines == []
    assert shelf.failed_calls == len(shelf.events)
    return [(event.context, event.exit_code, event.signal) for event in shelf.events]


@pytest.mark.parametrize("mode", ["legacy", "paginated"])
@pytest.mark.parametrize(
    "records",
    [
        script(LS, result(2)),
        script(LS, [{"status": "fulfilled", "value": result(2)}]),
        script(LS, result(2), events=[ended("ls --colour")]),
        script(LS, "bad option", events=[ended("ls --colour")]),
        script(
            "text(await tools.exec_command({cmd: f()}))", result(2), events=[ended("ls --colour")]
        ),
        script(
            LS, "Script error:\nExit code: 2\nWall time: 0\nOutput:\nbad option", status="failed"
        ),
        [
            *script(LS, status="running with cell ID 7"),
            codex_line("function_call", name="wait", call_id="w", arguments='{"cell_id": "7"}'),
            answer("w", "completed", result(2)),
        ],
        [
            *script(LS, {"chunk_id": "1", "session_id": 41, "output": ""}),
            *script("text(await tools.write_stdin({session_id: 41}))", result(2), call_id="c2"),
        ],
    ],
)
def test_a_command_that_fails_in_a_script_is_one_failed_call(tmp_path, records, mode):
    assert failures(tmp_path, records, history_mode=mode) == [("ls --colour", 2, "bad option")]


def test_each_result_goes_to_its_own_command(tmp_path):
    code = (
        "await Promise.all([tools.exec_command({cmd:'pwd'}), tools.exec_command({cmd:`cat -A`})])"
    )
    assert failures(tmp_path, script(code, result(0), result(1))) == [("cat -A", 1, "bad option")]


def test_a_failed_script_blames_its_patch_or_else_itself(tmp_path):
    refused = "apply_patch verification failed: no such lines"
    records = script(PATCH, f"Script error:\n{refused}", status="failed")
    records += script(LS + "(", "Script error:\nSyntaxError: x", status="failed", call_id="c2")
    patch, syntax = failures(tmp_path, records)
    assert (patch, syntax[2]) == (("apply_patch a.py", None, refused), "SyntaxError: x")


def test_a_command_that_only_prints_an_exit_code_has_not_failed(tmp_path):
    assert failures(tmp_path, script(LS, result(0, json.dumps(result(1))))) == []


MCP = {"server": "shop", "tool": "order", "arguments": {"id": 1}}
NO_ORDER = {"isError": True, "content": [{"type": "text", "text": "no order"}]}


@pytest.mark.parametrize(
    "records",
    [
        [item("McpToolCall", **MCP, status="failed", result=NO_ORDER)],
        [item("McpToolCall", **MCP, status="failed", error={"message": "no order"})],
        [codex_line("mcp_tool_call_end", call_id="m", invocation=MCP, result={"Ok": NO_ORDER})],
        [codex_line("mcp_tool_call_end", call_id="m", invocation=MCP, result={"Err": "no order"})],
        script(
            "text(await tools.mcp__shop__order({id: 1}))",
            NO_ORDER,
            events=[item("McpToolCall", **MCP, status="failed", result=NO_ORDER)],
        ),
    ],
)
def test_a_failed_mcp_call_is_a_failed_call_of_that_tool(tmp_path, records):
    assert failures(tmp_path, records) == [("mcp__shop__order", None, "no order")]


def test_a_scripts_calls_are_steps_with_their_own_arguments(tmp_path):
    path = write_lines(tmp_path / "rollout.jsonl", codex() + script(LS, "fine"))
    (called,) = [step for step in steps_in(path) if isinstance(step, Called)]
    assert called.raw_arguments == {"cmd": "ls --colour", "workdir": "/srv"}


def test_a_call_that_is_only_quoted_or_commented_out_is_no_call():
    code = '// tools.a()\ntools.b({"cmd": "echo \\"tools.c()\\"", env: {cmd: "x"}, n: `${y}`})'
    assert list(scripts.calls_in(code)) == [("b", {"cmd": 'echo "tools.c()"', "env": {"cmd": "x"}})]


def test_a_transcript_that_is_archived_and_packed_counts_once(tmp_path):
    plain = write_lines(tmp_path / "sessions/rollout-1.jsonl", codex(Run("make", "no rule", 2)))
    before = Shelf().read(tmp_path)
    packed = tmp_path / "archived_sessions/rollout-1.jsonl.zst"
    packed.parent.mkdir()
    packed.write_bytes(zstd.compress(plain.read_bytes()))
    plain.unlink()
    after = Shelf().read(tmp_path).read(tmp_path)
    assert after.events == before.events != [] and after.failed_calls == 1
    assert len(list(steps_in(tmp_path))) == 2
    packed.write_bytes(packed.read_bytes()[:-9])
    assert "cut short" in after.read(tmp_path).problems[0]


@pytest.mark.parametrize("shell", [["bash", "-lc"], ["pwsh.exe", "-NoProfile", "-Command"]])
def test_a_script_is_known_without_the_shell_that_was_handed_it(shell):
    assert json.loads(describe({"command": [*shell, "git status"]})) == {"command": "git status"}
