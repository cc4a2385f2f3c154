"""Answering a host that asks whether a call may run: with a refusal, or with nothing.

It never allows, rewrites or runs anything. Whatever is raised here lets the call through.
"""

import os

from approval_bot.capture.approved import view
from approval_bot.capture.match import Call, Match
from approval_bot.capture.places import Places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PART = "guards"
STOP, RETRY = "stop", "retry"
"""The journal's records of a call that was stopped, and of the next try that was let through."""
MARK_PREFIX = "guard-"

_INSIST = "If that does not apply here, make the same call again and it will go through."
_FORBIDDEN = "It will be stopped every time."
_SCRIPT = "If the call was a step of a script, the steps before it ran, so do not repeat them."


def answer(places: Places, payload: "dict[str, Any]", host: str, agent: str) -> object:
    """The host's own form of refusal, or None."""
    guards = view.entries(places.inbox, PART, agent)
    if payload.get("list_guards"):  # A load proof asks this, and no host does.
        return [guard["id"] for guard in guards]
    call = Call(str(payload.get("tool_name") or ""), payload.get("tool_input"))
    started_in = str(payload.get("cwd") or "")
    matching = [
        guard
        for guard in guards
        if Match(**guard["match"]).matches(call) and view.holds_in(guard, call.folder(started_in))
    ]
    stopping = _stopping(matching, _Session(places, payload, agent)) if matching else []
    return _refusal(payload["hook_event_name"], _reason(stopping, host)) if stopping else None


def _stopping(matching: "list[dict[str, Any]]", session: "_Session") -> "list[dict[str, Any]]":
    """All that match speak at once, so that the second try is not stopped by the next one."""
    stopping = []
    for guard in matching:
        if guard.get("always"):
            session.count(STOP, guard["id"])
            stopping.append(guard)
        elif session.is_first(STOP, guard["id"]) and session.count(STOP, guard["id"]):
            stopping.append(guard)
    for guard in [] if stopping else matching:
        if session.is_first(RETRY, guard["id"]):
            session.count(RETRY, guard["id"])
    return stopping


class _Session:
    """What guards have done in one agent session."""

    def __init__(self, places: Places, payload: "dict[str, Any]", agent: str) -> None:
        extra = payload.get("extra") or {}
        self._places, self._agent = places, agent
        self._id = str(payload.get("session_id") or extra.get("task_id") or "")
        self._call_id = payload.get("tool_use_id") or extra.get("tool_call_id")

    def is_first(self, record: str, guard: str) -> bool:
        """True once, however many hooks ask together, and never if that cannot be recorded."""
        from approval_bot.capture import journal

        name = "".join(c if c.isalnum() and c.isascii() else "-" for c in self._id[-160:])
        mark = f"{MARK_PREFIX}{guard}-{record}-{name}"
        return bool(self._id) and journal.mark(self._places.inbox, mark)

    def count(self, record: str, guard: str) -> bool:
        from approval_bot.capture import events

        whose = {"agent": self._agent, "session": self._id, "call_id": self._call_id}
        try:
            events.keep(
                self._places,
                {"record": record, "guard": guard, "uid": os.urandom(12).hex(), **whose},
            )
        except OSError:
            return False
        return True


def _reason(guards: "list[dict[str, Any]]", host: str) -> str:
    from approval_bot.capture.calls import OUR_REFUSAL

    said = dict.fromkeys(guard["say"] for guard in guards)
    then = _FORBIDDEN if any(guard.get("always") for guard in guards) else _INSIST
    return "\n".join([OUR_REFUSAL, *said, then, *[_SCRIPT] * (host == "codex")])


def _refusal(event: str, reason: str) -> object:
    if event == "pre_tool_call":
        return {"decision": "block", "reason": reason}
    if event == "before_tool_call":
        return {"block": True, "blockReason": reason}
    denial = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": event, **denial}}
