"""How the calls in a Codex transcript start and end.

A command's exit code may come in its own output, in a later `write_stdin` that polls it, in what a
script prints, or in an event. Whichever comes first ends the call that started the command.
"""

import re

from approval_bot.capture.calls import describe, exit_code_of, json_object
from approval_bot.hosts.codex import scripts
from approval_bot.hosts.transcripts.lines import Record
from approval_bot.hosts.transcripts.timeline import Timeline, text_of
from approval_bot.text.scrub import label

_EXITED = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})$", re.M)
_RUNNING = re.compile(r"^Process running with session ID (\d+)$", re.M)
_HEADERS = ("Command: ", "Chunk ID: ", "Wall time: ", "Exit code: ")
_REFUSED = re.compile(
    r"(?:[\w/]+ ){1,2}failed(?::| for )|failed to parse |unsupported (?:custom tool )?call"
    r"|(?:exec command |patch )?(?:aborted|rejected)\b|execution error|failed in sandbox"
)
_PATCHED_FILE = re.compile(r"^\*\*\* \w+ File: (.+)", re.M)
_SCRIPT = re.compile(
    r"Script (completed|failed|terminated|running with cell ID (\S+))[^\n]*\n?"
    r"(?:Wall time[^\n]*\n?)?(?:Output:\n*)?"
)
_PRINTED_CODE = re.compile(
    r"\A(exit_code\W{1,3}(\d{1,3}))$|^(exit_code\W{1,3}(\d{1,3}))\s*\Z", re.M
)
_SCRIPT_FAULT = re.compile(r"(?:Syntax|Reference|Type|Range)Error\b")
_SHELLS = ("exec_command", "shell_command", "shell")
_POLL = "write_stdin"


def start(item: Record, timeline: Timeline) -> None:
    call_id, tool = item["call_id"], item["name"]
    arguments = item.get("arguments") or item.get("input")
    if tool == "exec" and item["type"] == "custom_tool_call":
        _start_script(label(call_id), str(arguments), timeline)
        return
    if str(namespace := item.get("namespace")).startswith("mcp__"):
        tool = f"{str(namespace).rstrip('_')}__{tool.lstrip('_')}"
    _called(call_id, tool, arguments, timeline)


def _called(call_id: str, tool: str, arguments: object, timeline: Timeline) -> None:
    if tool == "apply_patch" and (patched := _PATCHED_FILE.search(str(arguments))):
        arguments = {"path": patched[1], "input": arguments}
    timeline.called(call_id, tool, arguments)


def _start_script(script_id: str, script: str, timeline: Timeline) -> None:
    """Its calls are numbered `ID.1`, `ID.2`. One whose command is computed is left to events."""
    timeline.bookmark.notes["script"] = script_id
    timeline.bookmark.notes.pop("reported", None)
    made = [
        (tool, arguments)
        for tool, arguments in scripts.calls_in(script)
        if tool not in _SHELLS
        or (isinstance(arguments, dict) and {"cmd", "command"} & {*arguments})
    ]
    for number, (tool, arguments) in enumerate(made, 1):
        _called(f"{script_id}.{number}", tool, arguments, timeline)
    if not made:
        timeline.called(script_id, "exec", script)


def output(call_id: str, text: str, timeline: Timeline) -> None:
    notes, call = timeline.bookmark.notes, timeline.waiting_call(call_id)
    script = _SCRIPT.match(text) if call.tool in ("", "exec", "wait") else None
    if script is None:
        inner = _waiting_in(label(call_id), timeline)
        if inner:  # The script was stopped, or never began.
            timeline.reported_as(inner[0], call_id)
        _end(inner[0] if inner else call_id, text, timeline)
        return
    script_id = label(call_id)
    cell = f"cell {json_object(call.arguments).get('cell_id')}"
    if call.tool == "wait" and cell in notes:
        timeline.forget(call_id)
        script_id = notes.pop(cell)
    printed, error = text[script.end() :], ""
    if script[1] == "failed":
        printed, _, error = printed.rpartition("Script error:\n")
    _take_results(script_id, printed, timeline)
    if script[2]:
        notes[f"cell {label(script[2])}"] = script_id
        return
    if script[1] == "failed":
        _script_failed(script_id, error, timeline)
    _end_script(script_id, printed if script[1] == "completed" else None, timeline)


def _take_results(script_id: str, printed: str, timeline: Timeline) -> None:
    """Give each printed result to its command, unless events have told of them already."""
    if timeline.bookmark.notes.get("reported"):
        return
    commands = _waiting_in(script_id, timeline, (*_SHELLS, _POLL))
    results = scripts.results_in(printed)
    for number, result in enumerate(results, 1):
        text = "\n".join(str(result[k]) for k in ("output", "stdout", "stderr") if result.get(k))
        named = result.get("cmd") or result.get("command")
        if len(results) == len(commands):
            call_id = commands[number - 1]
        elif not (call_id := _waiting_command(named, timeline)):
            # The command was computed, or only some results were printed.
            call_id = f"{script_id}.{timeline.bookmark.calls_made}r"
            script = json_object(timeline.waiting_call(script_id).arguments)
            timeline.called(call_id, "exec_command", {"cmd": named} if named else script)
        code = result.get("exit_code")
        _progress(call_id, text, code, None if code is not None else result["session_id"], timeline)
    if results:
        for call_id in _waiting_in(script_id, timeline, (*_SHELLS, _POLL)):
            timeline.forget(call_id)


def _script_failed(script_id: str, error: str, timeline: Timeline) -> None:
    waiting = _waiting_in(script_id, timeline)
    named = [each for each in waiting if timeline.waiting_call(each).tool in error[:200]]
    if named or (waiting and not _SCRIPT_FAULT.match(error)):
        culprit = (named or waiting)[0]
    elif timeline.bookmark.notes.get("reported") == "failed" and not _SCRIPT_FAULT.match(error):
        return
    elif not timeline.knows(culprit := script_id):
        first = timeline.waiting_call(waiting[0]).arguments if waiting else None
        timeline.called(script_id, "exec", first)
    exited = _EXITED.match(error)
    timeline.failed(
        culprit, error.partition("\nOutput:\n")[2] if exited else error, exited and exited[1]
    )


def _end_script(script_id: str, printed: str | None, timeline: Timeline) -> None:
    """What is still open printed no status. The output is taken for that of the last call."""
    notes = timeline.bookmark.notes
    waiting = _waiting_in(script_id, timeline)
    if printed is not None and notes.get("history") == "paginated":
        # An event will tell how a command that is still running ended.
        waiting = [each for each in waiting if timeline.waiting_call(each).tool not in _SHELLS]
    if printed is not None and waiting:
        last = waiting.pop()
        may_state = "exit_code" in printed and not notes.get("reported")
        if may_state and (stated := _PRINTED_CODE.search(printed)):
            text = printed.replace(stated[1] or stated[3], "")
            _progress(last, text, stated[2] or stated[4], None, timeline)
        elif timeline.waiting_call(last).tool in _SHELLS and printed.startswith(_HEADERS):
            _end(last, printed, timeline)
        else:
            timeline.succeeded(last, printed)
    for call_id in (*waiting, script_id):
        timeline.forget(call_id)
    notes.pop("script", None)


def _waiting_in(script_id: str, timeline: Timeline, tools: tuple[str, ...] = ()) -> list[str]:
    """A script's open calls, less those that went on in the background."""
    mark = timeline.bookmark
    running = {call_id for note, call_id in mark.notes.items() if note.startswith("process ")}
    return [
        call_id
        for call_id, waiting in mark.waiting.items()
        if call_id.startswith(f"{script_id}.") and call_id not in running
        if not tools or waiting.call.tool in tools
    ]


def _waiting_command(command: object, timeline: Timeline) -> str:
    """The open call of a script that runs this command."""
    wanted = json_object(describe({"command": command}))["command"]
    for call_id, waiting in timeline.bookmark.waiting.items():
        if (
            wanted
            and "." in call_id
            and json_object(waiting.call.arguments).get("command") == wanted
        ):
            return call_id
    return ""


def _end(call_id: str, text: str, timeline: Timeline) -> None:
    header, _, body = text.partition("\nOutput:\n") if text.startswith(_HEADERS) else ("",) * 3
    nested = json_object(text) if text.startswith('{"output"') else {}
    if running := _RUNNING.search(header):
        _progress(call_id, body, None, running[1], timeline)
    elif exited := _EXITED.search(header):
        _progress(call_id, body, exited[1], None, timeline)
    elif isinstance(nested.get("metadata"), dict):
        _exit(call_id, str(nested["output"]), nested["metadata"].get("exit_code"), timeline)
    elif _REFUSED.match(text):
        timeline.failed(call_id, text)
    else:
        timeline.succeeded(call_id, text)


def _progress(call_id: str, text: str, code: object, process: object, timeline: Timeline) -> None:
    """A command ended with `code`, or goes on as `process`. A poll speaks for what it polled."""
    notes, call = timeline.bookmark.notes, timeline.waiting_call(call_id)
    if call.tool == _POLL:
        polled = f"process {json_object(call.arguments).get('session_id')}"
        if polled in notes or notes.get("history") == "paginated":
            timeline.forget(call_id)
            call_id = notes.pop(polled, call_id)
    if process is None:
        _exit(call_id, text, code, timeline)
    else:
        notes[f"process {label(process)}"] = label(call_id)


def command_ended(item: Record, timeline: Timeline) -> None:
    if item.get("source") == "user_shell" or item.get("exit_code") is None:
        return
    call_id, command = item.get("call_id") or item["id"], item.get("command")
    if not timeline.knows(call_id):
        started = timeline.bookmark.notes.get(f"process {item.get('process_id')}")
        if known := _waiting_command(command, timeline) or started:
            timeline.reported_as(known, call_id)
            call_id = known
        _note_report(bool(item["exit_code"]), timeline)
    if not timeline.knows(call_id):
        timeline.called(call_id, "exec_command", {"command": command})
    text = item.get("aggregated_output") or item.get("stderr") or ""
    _exit(call_id, str(text), item["exit_code"], timeline)


def mcp_call_ended(item: Record, timeline: Timeline) -> None:
    """The older event has its call under `invocation`, and its result under `Ok` or `Err`."""
    call, result = item.get("invocation") or item, item.get("result") or {}
    error = result.get("Err") or (item.get("error") or {}).get("message") or item.get("stderr")
    result = result.get("Ok") or result
    failed = error or result.get("isError") or item.get("status") == "failed"
    tool = f"mcp__{call.get('server')}__{call.get('tool')}"
    text = str(error or text_of(result.get("content")))
    _tool_ended(item, tool, call.get("arguments"), text, bool(failed), timeline)


def dynamic_call_ended(item: Record, timeline: Timeline) -> None:
    text = str(item.get("error") or text_of(item.get("content_items")))
    failed = item.get("success") is False or item.get("status") == "failed"
    _tool_ended(item, item["tool"], item.get("arguments"), text, failed, timeline)


def patch_ended(item: Record, timeline: Timeline) -> None:
    if timeline.knows(item.get("call_id") or item["id"]):
        return  # Its own output follows, with the exit code.
    failed = item.get("success") is False or item.get("status") in ("failed", "declined")
    text = str((item.get("stderr") if failed else item.get("stdout")) or "")
    path = next(iter(item.get("changes") or ()), "")
    _tool_ended(item, "apply_patch", {"path": path}, text, failed, timeline)


def _tool_ended(
    item: Record, tool: str, arguments: object, text: str, failed: bool, timeline: Timeline
) -> None:
    call_id = item.get("call_id") or item["id"]
    if not timeline.knows(call_id):
        script_id = timeline.bookmark.notes.get("script", "")
        # A script spells `my-server` as `my_server`.
        spellings = (tool, re.sub(r"\W", "_", tool))
        if waiting := _waiting_in(script_id, timeline, spellings):
            timeline.reported_as(waiting[0], call_id)
            call_id = waiting[0]
        if failed:
            _note_report(failed, timeline)
    if not timeline.knows(call_id):
        timeline.called(call_id, tool, arguments)
    (timeline.failed if failed else timeline.succeeded)(call_id, text)


def _note_report(failed: bool, timeline: Timeline) -> None:
    if "script" in (notes := timeline.bookmark.notes):
        notes["reported"] = "failed" if failed else "worked"


def _exit(call_id: str, text: str, code: object, timeline: Timeline) -> None:
    if exit_code_of(code):
        timeline.failed(call_id, text, code)
    else:
        timeline.succeeded(call_id, text)
