"""One description of a failed call, whether a hook or a transcript saw it."""

import json

from approval_bot.text.redact import REDACTED, may_name_a_secret
from approval_bot.text.scrub import label, scrub

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SIGNAL_LIMIT = 2000
CONTEXT_LIMIT = 300
OUR_REFUSAL = "A guard that the user approved in approval-bot stopped this call before it ran."
PATH_KEYS = ("file_path", "path", "notebook_path", "url")
_DECODER, _ENCODER = json.JSONDecoder(), json.JSONEncoder(ensure_ascii=False)

# The hosts' own words, in lower case, at the start of an error or of its last line.
_ENDINGS = {
    "user_stop": (
        "the user doesn't want to",
        "[request interrupted by user",
        "aborted by user",
        "command aborted",
        "operation aborted",
        "[command interrupted",
        "user rejected",
        "rejected by user",
        "exec command rejected by user",
        "patch rejected by user",
        "blocked: user denied",
        "memory write denied by user",
    ),
    "cancelled": (
        "sibling tool call errored",
        "cancelled: parallel tool call",
        "[tool execution cancelled",
        "[tool execution skipped",
        "skipped due to queued user message",
    ),
    "timeout": ("command timed out", "[command timed out"),
}
# For these, exit code 1 is an answer: nothing matched, or the files differ.
_ASKING = ("grep", "egrep", "fgrep", "rg", "pgrep", "which", "test", "[", "[[", "command -v")
_COMPARING = ("diff", "cmp", "git diff", "git grep", "git check-ignore", "git merge-base")


def failure(
    tool: str, arguments: str, output: str, code: object, *, harmless: bool = False
) -> "dict[str, Any]":
    """An event's fields. `arguments` comes from `describe`, and `harmless` is the host's word."""
    error, stated_code = unwrap(output)
    exit_code = exit_code_of(code) or stated_code
    command = json.loads(arguments or "{}").get("command")
    reason = reason_to_set_aside(error, str(command or ""), exit_code)
    return {
        "type": "error",
        "source": "exec_fail",
        "context": subject(tool, arguments),
        "signal": scrub(error, SIGNAL_LIMIT) or _silence(exit_code),
        "tool": tool,
        "arguments": arguments,
        "exit_code": exit_code,
        "set_aside": reason or ("harmless_exit" if harmless else ""),
    }


def exit_code_of(value: object) -> int | None:
    text = str(value).strip()
    return int(text) if len(text) < 12 and text.removeprefix("-").isdecimal() else None


def describe(arguments: object) -> str:
    """A call's arguments as a small, redacted JSON object."""
    if isinstance(arguments, str):
        arguments = json_object(arguments) or ({"input": arguments} if arguments else {})
    if not isinstance(arguments, dict):
        arguments = {} if arguments is None else {"input": arguments}
    named = {"command" if key == "cmd" else key: value for key, value in arguments.items()}
    command = named.get("command")
    if isinstance(command, list):
        words = [str(word) for word in command]
        is_script = words[1:-1] in (["-c"], ["-lc"]) or words[-2:-1] == ["-Command"]
        named["command"] = words[-1] if is_script else " ".join(words)
    return _ENCODER.encode(_shrink("", named, 3))


def _shrink(name: str, value: object, depth: int) -> object:
    if isinstance(value, dict) and depth:
        items = list(value.items())[:16]
        return {label(key)[:80]: _shrink(key, item, depth - 1) for key, item in items}
    if isinstance(value, list) and depth:
        # In a list of arguments, an option names the item after it.
        names = [name, *(item if str(item).startswith("--") else name for item in value[:3])]
        return [_shrink(names[at], item, depth - 1) for at, item in enumerate(value[:4])]
    if value is None or isinstance(value, int | float):
        return value
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # Its name may be all that marks a value as a secret.
    hidden = f': "{REDACTED}"'
    if may_name_a_secret(name) and scrub(f'{name}: "{text[:200]}"', 400).endswith(hidden):
        return REDACTED
    return scrub(text, 1000 if name == "command" else CONTEXT_LIMIT)


def subject(tool: str, arguments: str) -> str:
    """What a call was doing, in one line: its command, or its tool and path."""
    named = json.loads(arguments or "{}")
    path = next((named[key] for key in PATH_KEYS if named.get(key)), "")
    return " ".join(str(named.get("command") or f"{tool} {path}").split())[:CONTEXT_LIMIT]


def unwrap(output: str) -> tuple[str, int | None]:
    """The error without its host's framing, and the exit code that the framing gave."""
    text = output.strip().removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")
    first, _, rest = text.removeprefix("Error: ").partition("\n")
    if (code := _number_after("Exit code ", first)) is not None:
        return rest.strip(), code
    rest, _, last = text.rpartition("\n")
    if (code := _number_after("Command exited with code ", last.strip("()"))) is not None:
        return rest.strip().removeprefix("(no output)"), code
    return text, None


def _number_after(label: str, line: str) -> int | None:
    return exit_code_of(line.removeprefix(label)) if line.startswith(label) else None


def _silence(exit_code: int | None) -> str:
    return "Failed with no message" if exit_code is None else f"Exit code {exit_code}, no output"


def reason_to_set_aside(error: str, command: str, exit_code: int | None) -> str:
    """Why this failure is not the agent's mistake, or nothing when it may be."""
    if OUR_REFUSAL in error:
        return "guard"
    edges = (error[:80].lower().replace("’", "'"), error.rpartition("\n")[2][:80].lower())
    for reason, openings in _ENDINGS.items():
        if any(edge.startswith(openings) for edge in edges):
            return reason
    if exit_code == 1 and _only_answered(command, error):
        return "harmless_exit"
    return {124: "timeout", 130: "user_stop", 141: "harmless_exit"}.get(exit_code or 0, "")


def _only_answered(command: str, error: str) -> bool:
    for separator in ("&&", "; ", " | ", "\n"):
        command = command.rpartition(separator)[2]
    command = command.strip() + " "
    if command.startswith(tuple(f"{program} " for program in _COMPARING)):
        return not any(sign in error[:300] for sign in ("error:", "fatal:", "No such file"))
    asked = command.startswith(tuple(f"{program} " for program in _ASKING))
    return asked and (not error or (command.startswith("which") and "not found" in error))


def hermes_result(result: str) -> tuple[bool, str, int | None, bool]:
    """Whether the call failed, its output, its exit code, and whether Hermes calls that harmless.

    Hermes marks failure only inside the result: its hook says "ok" for any exit code.
    """
    fields = json_object(result[max(0, result.find("{", 0, 600)) :])
    if not fields.keys() & {"exit_code", "error", "success"}:
        failed = result.startswith(("Error executing tool", "[Tool execution ", "Tool '"))
        return failed, result, None, False
    code = exit_code_of(fields.get("exit_code"))
    if not (code or fields.get("error") or fields.get("success") is False):
        return False, str(fields.get("output", result) or ""), code, False
    said = [str(fields[key]) for key in ("output", "error") if fields.get(key)]
    output = "\n".join(said) or str(fields.get("message") or "")
    return True, output, code, bool(fields.get("exit_code_meaning"))


def json_object(text: str) -> "dict[str, Any]":
    """The object that `text` starts with, or an empty one."""
    try:
        value = _DECODER.raw_decode(text.lstrip("\ufeff \t\r\n"))[0]
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
