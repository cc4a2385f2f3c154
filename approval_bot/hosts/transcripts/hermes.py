"""Hermes' messages: rows of `state.db`, or the same rows as JSON lines."""

import json

from approval_bot.capture.calls import hermes_failure
from approval_bot.hosts.transcripts.conversation import Conversation, text_of
from approval_bot.hosts.transcripts.lines import Record

NAME = "hermes"

_STRUCTURED = "\0json:"


def recognises(record: Record) -> bool:
    return {"session_id", "role", "timestamp"} <= record.keys()


def follow(record: Record, conversation: Conversation) -> None:
    conversation.enter(record["session_id"], record.get("cwd"), record["timestamp"])
    content = record.get("content")
    if isinstance(content, str) and content.startswith(_STRUCTURED):
        content = json.loads(content.removeprefix(_STRUCTURED))
    match record["role"]:
        # An observed message was said in a group, but not to the agent.
        case "user" if not record.get("observed") and record.get("source") not in (
            "cron",
            "subagent",
        ):
            conversation.user(text_of(content), record.get("user_id"))
        case "assistant":
            listed = record.get("tool_calls") or []
            for call in json.loads(listed) if isinstance(listed, str) else listed:
                function = call.get("function", call)
                conversation.call(call.get("id"), function["name"], function.get("arguments"))
        case "tool":
            call_id = record["tool_call_id"]
            if not conversation.knows(call_id):
                conversation.call(call_id, record.get("tool_name"), None)
            call = conversation.waiting_call(call_id)
            if fields := hermes_failure(call.tool, call.arguments, text_of(content)):
                conversation.record_failure(call_id, fields)
            else:
                conversation.succeeded(call_id)
