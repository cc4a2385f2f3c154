"""Hermes' messages: rows of `state.db`, or the same rows as JSON lines."""

import json

from approval_bot.capture.calls import hermes_result
from approval_bot.capture.wrappings import HERMES_MACHINES
from approval_bot.hosts.transcripts.format import Format, Schema
from approval_bot.hosts.transcripts.lines import Record
from approval_bot.hosts.transcripts.timeline import Timeline, text_of

_STRUCTURED = "\0json:"


def recognises(record: Record) -> bool:
    return {"session_id", "role", "timestamp"} <= record.keys()


def follow(record: Record, timeline: Timeline) -> None:
    timeline.enter(record["session_id"], record.get("cwd"), record["timestamp"])
    content = record.get("content")
    if isinstance(content, str) and content.startswith(_STRUCTURED):
        content = json.loads(content.removeprefix(_STRUCTURED))
    match record["role"]:
        case "user":
            if _is_from_a_person(record):
                timeline.user_said(text_of(content), record.get("user_id"))
        case "assistant":
            timeline.agent_said(text_of(content))
            listed = record.get("tool_calls") or []
            for call in json.loads(listed) if isinstance(listed, str) else listed:
                function = call.get("function", call)
                timeline.called(call.get("id"), function["name"], function.get("arguments"))
        case "tool":
            call_id = record["tool_call_id"]
            if not timeline.knows(call_id):
                timeline.called(call_id, record.get("tool_name"), None)
            failed, output, code, harmless = hermes_result(text_of(content))
            if failed:
                timeline.failed(call_id, output, code, harmless=harmless)
            else:
                timeline.succeeded(call_id, output)
        case other if other not in ("system", "developer", "session_meta"):
            timeline.not_understood(other)


def _is_from_a_person(record: Record) -> bool:
    # An observed message was said in a group, but not to the agent.
    if record.get("observed") or record.get("source") in HERMES_MACHINES:
        return False
    # A child agent's session may bear its parent's source.
    return "_delegate_from" not in str(record.get("model_config"))


FORMAT = Format(
    recognises=recognises,
    follow=follow,
    file_names=("state.db", "*.jsonl"),
    schema=Schema(
        columns={
            "messages": {
                *("id", "session_id", "role", "content", "timestamp"),
                *("tool_calls", "tool_call_id"),
            },
            "sessions": {"id", "cwd", "source", "user_id"},
        },
        tested=22,
        ask_version="SELECT max(version) FROM schema_version",
        ask_sessions="SELECT session_id, max(id) FROM messages GROUP BY session_id",
        ask_rows="""SELECT m.id AS position, m.*, s.*
                    FROM messages m LEFT JOIN sessions s ON s.id = m.session_id
                    WHERE m.session_id = ? AND m.id >= ? ORDER BY m.id""",
        decode=dict,
    ),
)
