"""Codex's `~/.codex/sessions/**/rollout-*.jsonl`.

A command's exit code may come in its own output, in a later `write_stdin` that polls it, or in an
event. Whichever comes first ends the call that started the command.
"""

import re
from datetime import timedelta

from approval_bot.capture.calls import exit_code_of, json_object
from approval_bot.core.times.moments import parse_moment
from approval_bot.hosts.transcripts.conversation import Conversation, text_of
from approval_bot.hosts.transcripts.lines import Record
from approval_bot.text.scrub import label

NAME = "codex"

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


def follow(record: Record, conversation: Conversation) -> None:
    if not recognises(record):
        return
    payload = record["payload"]
    if record["type"] == "session_meta":
        _begin(payload, record.get("timestamp"), conversation)
        return
    folder = payload.get("cwd") if record["type"] == "turn_context" else None
    conversation.enter(folder=folder, time=record.get("timestamp"))
    item = payload["item"] if payload.get("type") == "item_completed" else payload
    match item.get("type"):
        case "function_call" | "custom_tool_call":
            _call(item, conversation)
        case "local_shell_call":
            conversation.call(item["call_id"], "shell", item["action"])
        case "function_call_output" | "custom_tool_call_output":
            _output(item["call_id"], text_of(item.get("output")), conversation)
        case "exec_command_end" | "CommandExecution":
            _command_end(item, conversation)
        case "mcp_tool_call_end":
            result = item["result"]
            if "Err" in result or result["Ok"].get("isError"):
                error = result.get("Err") or text_of(result["Ok"].get("content"))
                conversation.failed(item["call_id"], str(error))
        case "user_message" | "UserMessage" if _user_is_speaking(conversation):
            conversation.user(text_of(item.get("message") or item.get("content")))


def _begin(meta: Record, time: object, conversation: Conversation) -> None:
    # A fork's file holds its parent's header too.
    if conversation.state.notes.get("origin"):
        return
    conversation.enter(meta["id"], meta.get("cwd"), time)
    spawned = isinstance(meta.get("source"), dict) and "subagent" in meta["source"]
    conversation.state.notes["origin"] = "agent" if spawned else "user"
    if meta.get("forked_from_id"):
        conversation.state.notes["copied until"] = str(parse_moment(time) + _COPYING)


def _user_is_speaking(conversation: Conversation) -> bool:
    notes, now = conversation.state.notes, conversation.state.at
    copied = "copied until" in notes and now and now < parse_moment(notes["copied until"])
    return notes.get("origin") != "agent" and not copied


def _call(item: Record, conversation: Conversation) -> None:
    arguments = item.get("arguments") or item.get("input")
    if item["name"] == "apply_patch" and (patched := _PATCHED_FILE.search(str(arguments))):
        arguments = {"path": patched[1], "input": arguments}
    conversation.call(item["call_id"], item["name"], arguments)


def _output(call_id: str, output: str, conversation: Conversation) -> None:
    notes, call = conversation.state.notes, conversation.waiting_call(call_id)
    header, _, body = output.partition("\nOutput:\n") if output.startswith(_HEADERS) else ("",) * 3
    polled = f"process {json_object(call.arguments).get('session_id')}"
    if header and call.tool == "write_stdin" and polled in notes:
        conversation.forget(call_id)
        call_id = notes[polled] if _RUNNING.search(header) else notes.pop(polled)
    nested = json_object(output) if output.startswith('{"output"') else {}
    if running := _RUNNING.search(header):
        notes[f"process {running[1]}"] = label(call_id)
    elif exited := _EXITED.search(header):
        _exit(call_id, body, int(exited[1]), conversation)
    elif isinstance(nested.get("metadata"), dict):
        _exit(call_id, str(nested["output"]), nested["metadata"].get("exit_code"), conversation)
    elif _REFUSED.match(output):
        conversation.failed(call_id, output)
    else:
        conversation.succeeded(call_id)


def _command_end(item: Record, conversation: Conversation) -> None:
    call_id = item.get("call_id") or item["id"]
    if item.get("source") == "user_shell" or item.get("exit_code") is None:
        return
    if not conversation.knows(call_id):
        conversation.call(call_id, "exec_command", {"command": item.get("command")})
    output = item.get("aggregated_output") or item.get("stderr") or ""
    _exit(call_id, str(output), item["exit_code"], conversation)


def _exit(call_id: str, output: str, code: object, conversation: Conversation) -> None:
    if exit_code_of(code):
        conversation.failed(call_id, output, code)
    else:
        conversation.succeeded(call_id)
