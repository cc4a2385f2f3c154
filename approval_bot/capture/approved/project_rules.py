"""Telling an agent session the rules of the project that it is in."""

import os

from approval_bot.capture.approved import view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PART = "rules"


def answer(inbox: str, payload: "dict[str, Any]", agent: str) -> object:
    """The host's own form of added context, or None."""
    scoped = view.entries(inbox, PART, agent)
    if payload.get("name_inbox"):  # A load proof asks this, and no host does.
        return {"inbox": os.path.realpath(inbox)}
    if not scoped:
        return None
    folder, event = str(payload.get("cwd") or ""), payload["hook_event_name"]
    here = dict.fromkeys(each["text"] for each in scoped if view.holds_in(each, folder))
    if not (text := "\n".join(here)):
        return None
    if event == "pre_llm_call":
        return {"context": text}
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}
