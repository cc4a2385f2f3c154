"""Claude Code's `~/.claude/projects/*/*.jsonl`."""

import re

from approval_bot.hosts.transcripts.format import Format
from approval_bot.hosts.transcripts.lines import Record
from approval_bot.hosts.transcripts.timeline import Timeline, text_of

_BOOKKEEPING = ("summary", "file-history-snapshot")
_OBJECTION = re.compile(
    r"The user doesn.t want to .{0,400}?(?:the user said|reason for the rejection):\s*(\S.*)", re.S
)


def recognises(record: Record) -> bool:
    return record.get("type") in _BOOKKEEPING or {"type", "sessionId"} <= record.keys()


def follow(record: Record, timeline: Timeline) -> None:
    kind = record.get("type")
    if kind not in ("user", "assistant", "progress", "attachment"):
        return
    timeline.enter(record.get("sessionId"), record.get("cwd"), record.get("timestamp"))
    by_machine = any(map(record.get, ("isMeta", "isSidechain", "isCompactSummary")))
    if kind == "progress":
        # A child agent's steps.
        child = record["data"].get("message")
        if isinstance(child, dict) and "message" in child:
            _follow_calls(child["message"]["content"], timeline)
    elif kind == "attachment":
        attachment = record["attachment"]
        if attachment.get("type") == "queued_command" and not by_machine:
            timeline.user_said(text_of(attachment.get("prompt")))
    else:
        content = record["message"]["content"]
        if kind == "assistant":
            timeline.agent_said(text_of(content))
        _follow_calls(content, timeline)
        if kind == "user" and not by_machine:
            # An editor's notes and the host's reminders come as blocks beside the user's own.
            for block in content if isinstance(content, list) else [content]:
                timeline.user_said(text_of([block]))


def _follow_calls(content: object, timeline: Timeline) -> None:
    for block in content if isinstance(content, list) else ():
        if block.get("type") == "tool_use":
            timeline.called(block["id"], block["name"], block.get("input"))
        elif block.get("type") == "tool_result" and block.get("is_error"):
            call, error = (
                timeline.waiting_call(block["tool_use_id"]),
                text_of(block.get("content")),
            )
            timeline.failed(block["tool_use_id"], error)
            if objection := _OBJECTION.match(error):
                timeline.user_said(objection[1].partition("\n\nNote: The user")[0], stopped=call)
        elif block.get("type") == "tool_result":
            timeline.succeeded(block["tool_use_id"], text_of(block.get("content")))


FORMAT = Format(recognises=recognises, follow=follow)
