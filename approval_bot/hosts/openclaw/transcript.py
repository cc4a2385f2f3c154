"""OpenClaw's transcript events: rows of `openclaw-agent.sqlite`, or lines of its older files."""

import json
import re
import sqlite3
from pathlib import Path

from approval_bot.capture.calls import exit_code_of
from approval_bot.core.evidence.event import TRAINING_SESSION
from approval_bot.hosts.transcripts.format import Format, Schema
from approval_bot.hosts.transcripts.lines import Record
from approval_bot.hosts.transcripts.timeline import Timeline, text_of
from approval_bot.text.packed import unpack

# What a channel puts before and after the user's words.
_ENVELOPE = re.compile(
    r"\A\[[A-Z][^\]\n]{0,200}\d{4}-\d\d-\d\d[^\]\n]{0,40}\] ?"
    r"|^[\w ]{1,40}\(untrusted[\w, ]{0,40}\):$|^\[message_id: [^\]\n]{0,80}\]$",
    re.M,
)

_BOOKKEEPING = (
    *("model_change", "thinking_level_change", "compaction", "branch_summary", "custom"),
    *("custom_message", "label", "session_info", "leaf"),
)
_OTHER_ROLES = (
    *("assistant", "custom", "system", "bashExecution", "hookMessage", "branchSummary"),
    "compactionSummary",
)


def recognises(record: Record) -> bool:
    kind = record.get("type")
    return (kind == "session" and "id" in record) or (kind == "message" and "message" in record)


def agent_of(path: Path) -> str:
    """Transcripts lie in `agents/<id>/agent/` or `agents/<id>/sessions/`."""
    return path.parts[-3] if path.parts[-4:-3] == ("agents",) else ""


def follow(record: Record, timeline: Timeline) -> None:
    kind, time = record.get("type"), record.get("timestamp")
    if kind == "session":
        timeline.enter(record["id"], record.get("cwd"), time)
    elif kind == "reset":
        # `/new` keeps the id, but the agent starts afresh.
        first, _, resets = timeline.bookmark.session.partition("#")
        timeline.enter(f"{first}#{int(resets or 0) + 1}", time=time)
    elif kind == "message":
        message = record["message"]
        timeline.enter(time=time or message.get("timestamp"))
        match message["role"]:
            case "user":
                _user(message, timeline)
            case "assistant" if message.get("model") != "delivery-mirror":
                _assistant(message, record.get("id") or time, timeline)
            case "toolResult":
                _result(message["toolCallId"], message, timeline)
            case "custom" if message.get("customType") == "openclaw.nested-tool.v1":
                _nested(message["details"], timeline)
            case other if other not in _OTHER_ROLES:
                timeline.not_understood(other)
    elif kind not in _BOOKKEEPING:
        timeline.not_understood(kind)


def _user(message: Record, timeline: Timeline) -> None:
    sender = message.get("__openclaw")
    if timeline.bookmark.session.startswith(TRAINING_SESSION):
        return
    if (message.get("provenance") or {}).get("kind", "external_user") != "external_user":
        return
    if sender is None or sender.get("senderId") or sender.get("senderIsOwner"):
        text = _ENVELOPE.sub("", text_of(message.get("content")))
        timeline.user_said(text, (sender or {}).get("senderId"))


def _assistant(message: Record, row_id: object, timeline: Timeline) -> None:
    content = message.get("content")
    timeline.agent_said(text_of(content))
    for block in content if isinstance(content, list) else ():
        if block.get("type") == "toolCall":
            tool, arguments = block["name"], block.get("arguments")
            if tool == "tool_call" and isinstance(arguments, dict) and "id" in arguments:
                tool, arguments = arguments["id"], arguments.get("args")
            timeline.called(block["id"], tool, arguments)
    error = str(message.get("errorMessage"))
    if message.get("stopReason") == "error" and "malformed tool call" in error:
        timeline.failed(row_id, error)


def _nested(inner: Record, timeline: Timeline) -> None:
    """The wrapper's own result follows and is then ignored; this one has the exit code."""
    call_id = inner["parentToolCallId"]
    if timeline.waiting_call(call_id).tool == inner["toolName"]:
        _result(call_id, {**inner, **(inner.get("result") or {})}, timeline)


def _result(call_id: object, result: Record, timeline: Timeline) -> None:
    details = result.get("details")
    details = details if isinstance(details, dict) else {}
    if not timeline.knows(call_id):
        timeline.called(call_id, result.get("toolName"), None)
    code = exit_code_of(details.get("exitCode"))
    if result.get("isError") or code or details.get("status") == "error":
        error = str(details.get("error") or text_of(result.get("content")))
        timeline.failed(call_id, error, code, timed_out=bool(details.get("timedOut")))
    elif details.get("status") in ("running", "approval-pending"):
        timeline.forget(call_id)
    else:
        timeline.succeeded(call_id, text_of(result.get("content")))


def _event_in(row: sqlite3.Row) -> Record:
    text = row["event_json"]
    return dict(json.loads(unpack(row["event_zstd"]) if text is None else text))


FORMAT = Format(
    recognises=recognises,
    follow=follow,
    # A finished transcript is renamed to `<id>.jsonl.reset.<time>`.
    file_names=("openclaw-agent.sqlite", "*.jsonl", "*.jsonl.reset.*"),
    schema=Schema(
        # `event_zstd` is read only where `event_json` is empty, and older releases lack it.
        columns={"transcript_events": {"session_id", "seq", "event_json"}},
        tested=23,
        ask_sessions="SELECT session_id, max(seq) FROM transcript_events GROUP BY session_id",
        ask_rows="""SELECT seq AS position, * FROM transcript_events
                    WHERE session_id = ? AND seq >= ? ORDER BY seq""",
        decode=_event_in,
    ),
    agent_of=agent_of,
)
