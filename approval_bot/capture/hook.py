"""What is worth keeping from the JSON that Claude Code, Codex and Hermes give to a hook."""

import json

from approval_bot.capture import calls
from approval_bot.capture.projects import project_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def record_of(payload: "dict[str, Any]", host: str, agent: str) -> "dict[str, Any] | None":
    found = _finding(payload, host)
    if not found:
        return None
    project = project_of(str(payload.get("cwd") or ""))
    return {"agent": agent, "session": payload.get("session_id"), "project": project, **found}


def _finding(payload: "dict[str, Any]", host: str) -> "dict[str, Any] | None":
    extra = payload.get("extra") or {}
    match payload.get("hook_event_name"):
        case "UserPromptSubmit" | "pre_llm_call":
            from approval_bot.capture.standing import first_order
            from approval_bot.capture.wrappings import HERMES_MACHINES

            if payload.get("agent_id") or extra.get("platform") in HERMES_MACHINES:
                return None
            said = feedback(str(payload.get("prompt") or extra.get("user_message") or ""))
            if said and first_order(said["signal"]):
                said["standing"] = True  # The running bot looks for this.
            return said and {"record": "feedback", "author": extra.get("sender_id"), **said}
        case "PostToolUse" | "PostToolUseFailure" | "post_tool_call":
            tool = str(payload.get("tool_name") or "")
            if failed := _OWN_FAILURES.get(host, _failure)(payload, tool):
                call_id = payload.get("tool_use_id") or extra.get("tool_call_id")
                return {"record": "call", "call_id": call_id, **failed}
            return {"record": "use", "tool": tool} if tool else None
        case "InstructionsLoaded":
            return {"record": "instructions", "file": payload.get("file_path")}
    return None


def _failure(payload: "dict[str, Any]", tool: str) -> "dict[str, Any] | None":
    """Only the host's marks count: a successful `grep error` prints "error" too."""
    response = payload.get("tool_response")
    if payload["hook_event_name"] == "PostToolUseFailure":
        output, code = str(payload.get("error") or ""), None
    elif isinstance(response, dict) and (code := calls.exit_code_of(response.get("exit_code"))):
        output = str(response.get("stderr") or response.get("stdout") or "")
    else:
        return None
    failed = calls.failure(tool, calls.describe(payload.get("tool_input")), output, code)
    return {**failed, "set_aside": "user_stop"} if payload.get("is_interrupt") else failed


def _hermes_failure(payload: "dict[str, Any]", tool: str) -> "dict[str, Any] | None":
    result = (payload.get("extra") or {}).get("result") or ""
    text = result if isinstance(result, str) else json.dumps(result)
    failed, output, code, harmless = calls.hermes_result(text)
    if not failed:
        return None
    arguments = calls.describe(payload.get("tool_input"))
    return calls.failure(tool, arguments, output, code, harmless=harmless)


_OWN_FAILURES = {"hermes": _hermes_failure}
"""For hosts whose hooks do not mark a failure as Claude Code's do."""


def feedback(text: str) -> "dict[str, Any] | None":
    """An event's fields, if a person wrote `text` and it is feedback."""
    from approval_bot.capture.detect import detect
    from approval_bot.capture.wrappings import own_words

    found = detect(own_words(text))
    del found["confidence"]
    return None if found["type"] == "none" else found
