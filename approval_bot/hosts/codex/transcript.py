"""Codex's `~/.codex/sessions/**/rollout-*.jsonl`.

A command's exit code may come in its own output, in a later `write_stdin` that polls it, or in an
event. Whichever comes first ends the call that started the command.
"""

import re
from datetime import timedelta

from approval_bot.capture.calls import exit_code_of, json_object
from approval_bot.core.times.moments import parse_moment
from approval_bot.hosts.transcripts.format import Format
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
_COPYING = timedelta(seconds=2)


def recognises(record: Record) -> bool:
    kinds = ("session_meta", "response_item", "event_msg", "turn_context")
    return record.get("type") in kinds and "payload" in record


def follow(record: Record, timeline: Timeline) -> None:
    if not recognises(record):
        return
    payload = record["payload"]
    if record["type"] == "session_meta":
        _begin(payload, record.get("timestamp"), timeline)
        return
    folder = payload.get("cwd") if record["type"] == "turn_context" else None
    timeline.enter(folder=folder, time=record.get("timestamp"))
    item = payload["item"] if payload.get("type") == "item_completed" else payload
    match item.get("type"):
        case "function_call" | "custom_tool_call":
            _call(item, timeline)
        case "local_shell_call":
            timeline.called(item["call_id"], "shell", item["action"])
        case "function_call_output" | "custom_tool_call_output":
            _output(item["call_id"], text_of(item.get("output")), timeline)
        case "exec_command_end" | "CommandExecution":
            _command_end(item, timeline)
        case "mcp_tool_call_end":
            result = item["result"]
            if "Err" in result or result["Ok"].get("isError"):
                error = result.get("Err") or text_of(result["Ok"].get("content"))
                timeline.failed(item["call_id"], str(error))
        case "user_message" | "UserMessage" if _user_is_speaking(timeline):
            timeline.user_said(text_of(item.get("message") or item.get("content")))
        # Events repeat the agent's words, so only this record of them is taken.
        case "message" if item.get("role") == "assistant" and not _is_a_copy(timeline):
            timeline.agent_said(text_of(item.get("content")))


def _begin(meta: Record, time: object, timeline: Timeline) -> None:
    # A fork's file holds its parent's header too.
    if timeline.bookmark.notes.get("origin"):
        return
    timeline.enter(meta["id"], meta.get("cwd"), time)
    spawned = isinstance(meta.get("source"), dict) and "subagent" in meta["source"]
    timeline.bookmark.notes["origin"] = "agent" if spawned else "user"
    if meta.get("forked_from_id"):
        timeline.bookmark.notes["copied until"] = str(parse_moment(time) + _COPYING)


def _user_is_speaking(timeline: Timeline) -> bool:
    return timeline.bookmark.notes.get("origin") != "agent" and not _is_a_copy(timeline)


def _is_a_copy(timeline: Timeline) -> bool:
    """A fork begins with all that was said in its parent."""
    until, now = timeline.bookmark.notes.get("copied until"), timeline.bookmark.at
    return bool(until and now and now < parse_moment(until))


def _call(item: Record, timeline: Timeline) -> None:
    arguments = item.get("arguments") or item.get("input")
    if item["name"] == "apply_patch" and (patched := _PATCHED_FILE.search(str(arguments))):
        arguments = {"path": patched[1], "input": arguments}
    timeline.called(item["call_id"], item["name"], arguments)


def _output(call_id: str, output: str, timeline: Timeline) -> None:
    notes, call = timeline.bookmark.notes, timeline.waiting_call(call_id)
    header, _, body = output.partition("\nOutput:\n") if output.startswith(_HEADERS) else ("",) * 3
    polled = f"process {json_object(call.arguments).get('session_id')}"
    if header and call.tool == "write_stdin" and polled in notes:
        timeline.forget(call_id)
        call_id = notes[polled] if _RUNNING.search(header) else notes.pop(polled)
    nested = json_object(output) if output.startswith('{"output"') else {}
    if running := _RUNNING.search(header):
        notes[f"process {running[1]}"] = label(call_id)
    elif exited := _EXITED.search(header):
        _exit(call_id, body, int(exited[1]), timeline)
    elif isinstance(nested.get("metadata"), dict):
        _exit(call_id, str(nested["output"]), nested["metadata"].get("exit_code"), timeline)
    elif _REFUSED.match(output):
        timeline.failed(call_id, output)
    else:
        timeline.succeeded(call_id, output)


def _command_end(item: Record, timeline: Timeline) -> None:
    call_id = item.get("call_id") or item["id"]
    if item.get("source") == "user_shell" or item.get("exit_code") is None:
        return
    if not timeline.knows(call_id):
        timeline.called(call_id, "exec_command", {"command": item.get("command")})
    output = item.get("aggregated_output") or item.get("stderr") or ""
    _exit(call_id, str(output), item["exit_code"], timeline)


def _exit(call_id: str, output: str, code: object, timeline: Timeline) -> None:
    if exit_code_of(code):
        timeline.failed(call_id, output, code)
    else:
        timeline.succeeded(call_id, output)


FORMAT = Format(recognises=recognises, follow=follow)
