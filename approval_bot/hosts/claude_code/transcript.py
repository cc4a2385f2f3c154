"""Claude Code's `~/.claude/projects/*/*.jsonl`."""

import re

from approval_bot.hosts.transcripts.format import Format
from approval_bot.hosts.transcripts.lines import Record
from approval_bot.hosts.transcripts.timeline import Timeline, text_of

_BOOKKEEPING = ("summary", "file-history-snapshot")
# These hold no call and no typed words, or only repeat another record.
_PASSED_OVER = frozenset(
    """summary file-history-snapshot file-history-delta system queue-operation last-prompt ai-title
    custom-title tag mode permission-mode pr-link bridge-session worktree-state agent-name
    agent-color agent-setting attribution-snapshot content-replacement""".split()  # noqa: SIM905
)
_OBJECTION = re.compile(
    r"The user doesn.t want to .{0,400}?(?:the user said|reason for the rejection):\s*(\S.*)", re.S
)


def recognises(record: Record) -> bool:
    return record.get("type") in _BOOKKEEPING or {"type", "sessionId"} <= record.keys()


def follow(record: Record, timeline: Timeline) -> None:
    kind = record.get("type")
    if kind not in ("user", "assistant", "progress", "attachment"):
        if kind not in _PASSED_OVER:
            timeline.not_understood(kind)
        return
    if kind == "progress" and "message" not in record["data"]:
        return  # A hook's or a command's ticks, which can be most of a file.
    timeline.enter(record.get("sessionId"), record.get("cwd"), record.get("timestamp"))
    if kind == "progress":
        # A child agent's steps.
        child = record["data"].get("message")
        if isinstance(child, dict) and "message" in child:
            _follow_calls(child["message"]["content"], timeline)
    elif kind == "attachment":
        attachment = record["attachment"]
        if attachment.get("type") == "queued_command" and _is_typed(record | attachment):
            timeline.user_said(text_of(attachment.get("prompt")))
    else:
        content = record["message"]["content"]
        if kind == "assistant":
            timeline.agent_said(text_of(content))
        _follow_calls(content, timeline)
        if kind == "user" and _is_typed(record):
            # An editor's notes and the host's reminders come as blocks beside the user's own.
            for block in content if isinstance(content, list) else [content]:
                timeline.user_said(text_of([block]))


def _is_typed(record: Record) -> bool:
    if record.get("isSidechain") or record.get("isCompactSummary"):
        return False
    origin = record.get("origin")
    if isinstance(origin, dict) and origin.get("kind") not in ("human", "user", "channel", None):
        return False
    if record.get("isMeta"):
        # A message from a chat is marked as the host's own.
        content = record.get("prompt") or record.get("message", {}).get("content")
        return text_of(content).startswith("<channel ")
    return record.get("commandMode") in ("prompt", None)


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
