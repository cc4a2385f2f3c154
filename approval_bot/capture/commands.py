"""`log`, `detect`, `hook` and `boot`.

Importing argparse would cost as much as all the rest, and each command imports only what it uses.
"""

import json
import os
import sys

from approval_bot.capture.places import Places
from approval_bot.text.decoding import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PLACES = ("--env-file", "--inbox")
_VALUED = {
    "log": (*_PLACES, "--session", "--tool", "--category", "--project"),
    "detect": ("--env-file",),
    "hook": (*_PLACES, "--agent", "--host"),
    "boot": (*_PLACES, "--agent"),
}
_BEFORE_A_CALL = ("PreToolUse", "pre_tool_call", "before_tool_call")
_AT_THE_START = ("SessionStart", "SubagentStart", "pre_llm_call")
_GUARDS_SECONDS = 2
_SWITCHES = {"log": (), "detect": ("--pipe", "--json"), "hook": ("--boot",), "boot": ()}


class _BadUsage(Exception):
    pass


class _TooSlow(Exception):
    pass


def main(argv: list[str]) -> int:
    rest = list(argv)
    command = rest.pop(2 if rest[0] == "--env-file" else 0)
    run = {"log": _log, "detect": _detect, "hook": _hook, "boot": _boot}[command]
    try:
        words, options = _parse(command, rest)
        if "--help" in options:
            from approval_bot.capture.usage import HELP

            _print(HELP[command].rstrip())
        else:
            run(words, options)
    except _BadUsage as error:
        problem, status = f"{error} See `approval-bot {command} --help`.", 2
    except OSError as error:
        remedy = (
            "Check the path, and that this account may use it (APPROVAL_BOT_INBOX, --env-file)."
        )
        problem, status = f"{error}. {remedy}", 1
    except Exception as error:
        if command != "hook":
            raise
        problem, status = f"the host's JSON was not understood or answered ({error!r}).", 1
    else:
        return 0
    print(f"approval-bot {command}: {problem}", file=sys.stderr)
    # A hook that fails can block the user's prompt.
    return 0 if command == "hook" else status


def _parse(command: str, arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    """Text may start with dashes, as "--force is not allowed" does, so only one word is a flag."""
    words: list[str] = []
    options: dict[str, str] = {}
    remaining = iter(arguments)
    for argument in remaining:
        name, equals, value = argument.partition("=")
        if argument == "--":
            words += remaining
        elif name in _VALUED[command]:
            options[name] = value if equals else next(remaining, "--")
            if options[name] == "--":
                raise _BadUsage(f"{name} needs a value.")
        elif argument in ("-h", "--help", *_SWITCHES[command]):
            options["--help" if argument == "-h" else argument] = ""
        elif name.startswith("--") and name[2:].replace("-", "").isalpha():
            raise _BadUsage(f"There is no option {name}; if it is text, put -- before it.")
        else:
            words.append(argument)
    return words, options


def _log(words: list[str], options: dict[str, str]) -> None:
    from approval_bot.capture import events

    automatic = words[:1] == ["auto"] and len(words) < 5
    entries = _detected(words[1:]) if automatic else [_given(words)]
    labels = {name: options.get(f"--{name}", "") for name in ("session", "tool", "category")}
    labelled = [entry | labels for entry in entries]
    events.log(_places(options), labelled, options.get("--project", ""))


def _given(words: list[str]) -> dict[str, str]:
    from approval_bot.capture import events

    if len(words) not in (5, 6):
        raise _BadUsage(
            f"Expected AGENT TYPE SOURCE CONTEXT SIGNAL [HINT], but got {len(words)} arguments. "
            "Put quotes around text with spaces."
        )
    entry = dict(zip(("agent", "type", "source", "context", "signal", "hint"), words, strict=False))
    try:
        return events.checked(entry)
    except ValueError as error:
        raise _BadUsage(str(error)) from None


def _detected(words: list[str]) -> list[dict[str, str]]:
    from approval_bot.capture import calls

    text = _standard_input()
    lines = text.splitlines() if text.count("\n{") else [text]
    entries = []
    for found in (calls.json_object(line) for line in lines if line.strip()):
        if found.get("type") == "none":
            continue
        if not found.get("signal"):
            raise _BadUsage("Standard input is not the JSON that `approval-bot detect` prints.")
        given = dict(zip(("agent", "context", "hint"), words, strict=False))
        fields = {"agent": "unknown", "source": "auto", **found, **given}
        names = ("agent", "type", "source", "context", "signal", "hint")
        entries.append(_given([str(fields.get(name) or "") for name in names]))
    return entries


def _detect(words: list[str], options: dict[str, str]) -> None:
    from approval_bot.capture.detect import detect

    found = detect(" ".join(words) if words else _standard_input())
    if found["type"] != "none" or "--pipe" not in options:
        _print(json.dumps(found, ensure_ascii=False))


def _hook(_: list[str], options: dict[str, str]) -> None:
    payload: dict[str, Any] = json.loads(_standard_input())
    host = options.get("--host") or _guess_host(payload)
    agent = options.get("--agent") or host
    payload["cwd"] = _folder_at_work(str(payload.get("cwd") or ""), host)
    if payload.get("hook_event_name") in _BEFORE_A_CALL:
        _guard(_places(options), payload, host, agent)
    elif payload.get("hook_event_name") == "SessionStart" and "--boot" in options:
        _boot([], {**options, "--agent": agent})
    else:
        _tell_project_rules(_places(options), payload, agent)
        _note(_places(options), payload, host, agent)


def _guess_host(payload: "dict[str, Any]") -> str:
    """For a hook line without `--host`."""
    if "extra" in payload:
        return "hermes"
    from_codex = "turn_id" in payload or "rollout-" in str(payload.get("transcript_path"))
    return "codex" if from_codex else "claude-code"


def _folder_at_work(stated: str, host: str) -> str:
    """Hermes states the folder that it was started in, and its gateway works in another."""
    other = os.environ.get("TERMINAL_CWD")
    if host == "hermes" and other and os.environ.get("TERMINAL_ENV", "local") == "local":
        return os.path.normpath(os.path.join(stated, os.path.expanduser(other)))
    return stated


def _guard(places: Places, payload: "dict[str, Any]", host: str, agent: str) -> None:
    import signal

    from approval_bot.capture.approved import guarding

    def give_up(*_: object) -> None:
        raise _TooSlow("The guards took too long, so the call goes through.")

    usual = signal.signal(signal.SIGALRM, give_up)
    signal.alarm(_GUARDS_SECONDS)
    try:
        answer = guarding.answer(places, payload, host, agent)
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, usual)
    if answer:
        _print(json.dumps(answer, ensure_ascii=False))


def _tell_project_rules(places: Places, payload: "dict[str, Any]", agent: str) -> None:
    if payload.get("hook_event_name") in _AT_THE_START:
        from approval_bot.capture.approved import project_rules

        if answer := project_rules.answer(places.inbox, payload, agent):
            _print(json.dumps(answer, ensure_ascii=False))


def _note(places: Places, payload: "dict[str, Any]", host: str, agent: str) -> None:
    from approval_bot.capture import events, hook

    if not events.is_excluded(places, payload["cwd"]) and (
        record := hook.record_of(payload, host, agent)
    ):
        events.keep(places, record)


def _boot(words: list[str], options: dict[str, str]) -> None:
    from approval_bot.capture.approved.boot import boot_text

    if words:
        raise _BadUsage(f"Name the agent with --agent {words[0]}.")
    if text := boot_text(_places(options), options.get("--agent", "")):
        _print(text)


def _places(options: dict[str, str]) -> Places:
    places = Places(options.get("--env-file"))
    places.inbox = os.path.abspath(os.path.expanduser(options.get("--inbox") or places.inbox))
    return places


def _standard_input() -> str:
    if sys.stdin.isatty():
        raise _BadUsage("Nothing was piped to standard input.")
    return decode(sys.stdin.buffer.read())


def _print(text: str) -> None:
    """In UTF-8 whatever the locale, which hosts often leave unset."""
    sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
    sys.stdout.buffer.flush()
