"""OpenClaw's transcript events: rows of `openclaw-agent.sqlite`, or lines of its older files."""

import re
from pathlib import Path

from approval_bot.capture.calls import exit_code_of
from approval_bot.core.evidence.event import TRAINING_SESSION
from approval_bot.hosts.transcripts.conversation import Conversation, text_of
from approval_bot.hosts.transcripts.lines import Record

NAME = "openclaw"

# What a channel puts before and after the user's words.
_ENVELOPE = re.compile(
    r"\A\[[A-Z][^\]\n]{0,200}\d{4}-\d\d-\d\d[^\]\n]{0,40}\] ?"
    r"|^[\w ]{1,40}\(untrusted[\w, ]{0,40}\):$|^\[message_id: [^\]\n]{0,80}\]$",
    re.M,
)


def recognises(record: Record) -> bool:
    kind = record.get("type")
    return (kind == "session" and "id" in record) or (kind == "message" and "message" in record)


def agent_of(path: Path) -> str:
    """Transcripts lie in `agents/<id>/agent/` or `agents/<id>/sessions/`."""
    return path.parts[-3] if path.parts[-4:-3] == ("agents",) else NAME


def follow(record: Record, conversation: Conversation) -> None:
    kind, time = record.get("type"), record.get("timestamp")
    if kind == "session":
        conversation.enter(record["id"], record.get("cwd"), time)
    elif kind == "reset":
        # `/new` keeps the id, but the agent starts afresh.
        first, _, resets = conversation.state.session.partition("#")
        conversation.enter(f"{first}#{int(resets or 0) + 1}", time=time)
    elif kind == "message":
        message = record["message"]
        conversation.enter(time=time or message.get("timestamp"))
        match message["role"]:
            case "user":
                _user(message, conversation)
            case "assistant" if message.get("model") != "delivery-mirror":
                _assistant(message, record.get("id") or time, conversation)
            case "toolResult":
                _result(message["toolCallId"], message, conversation)
            case "custom" if message.get("customType") == "openclaw.nested-tool.v1":
                _nested(message["details"], conversation)


def _user(message: Record, conversation: Conversation) -> None:
    sender = message.get("__openclaw")
    if conversation.state.session.startswith(TRAINING_SESSION):
        return
    if (message.get("provenance") or {}).get("kind", "external_user") != "external_user":
        return
    if sender is None or sender.get("senderId") or sender.get("senderIsOwner"):
        text = _ENVELOPE.sub("", text_of(message.get("content")))
        conversation.user(text, (sender or {}).get("senderId"))


def _assistant(message: Record, row_id: object, conversation: Conversation) -> None:
    content = message.get("content")
    for block in content if isinstance(content, list) else ():
        if block.get("type") == "toolCall":
            tool, arguments = block["name"], block.get("arguments")
            if tool == "tool_call" and isinstance(arguments, dict) and "id" in arguments:
                tool, arguments = arguments["id"], arguments.get("args")
            conversation.call(block["id"], tool, arguments)
    error = str(message.get("errorMessage"))
    if message.get("stopReason") == "error" and "malformed tool call" in error:
        conversation.failed(row_id, error)


def _nested(inner: Record, conversation: Conversation) -> None:
    """The wrapper's own result follows and is then ignored; this one has the exit code."""
    call_id = inner["parentToolCallId"]
    if conversation.waiting_call(call_id).tool == inner["toolName"]:
        _result(call_id, {**inner, **(inner.get("result") or {})}, conversation)


def _result(call_id: object, result: Record, conversation: Conversation) -> None:
    details = result.get("details")
    details = details if isinstance(details, dict) else {}
    if not conversation.knows(call_id):
        conversation.call(call_id, result.get("toolName"), None)
    code = exit_code_of(details.get("exitCode"))
    if result.get("isError") or code or details.get("status") == "error":
        error = str(details.get("error") or text_of(result.get("content")))
        reason = "timeout" if details.get("timedOut") else ""
        conversation.failed(call_id, error, code, reason)
    elif details.get("status") in ("running", "approval-pending"):
        conversation.forget(call_id)
    else:
        conversation.succeeded(call_id)
