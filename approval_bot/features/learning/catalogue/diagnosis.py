"""Which class of failure a call's output belongs to."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from approval_bot.core.evidence.event import Call, Event
from approval_bot.core.review.words import holds
from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue import blame, failure_class
from approval_bot.features.learning.catalogue.failure_class import FailureClass
from approval_bot.features.learning.catalogue.recovery import Recovery
from approval_bot.features.learning.invocations import Invocation, invocations, working
from approval_bot.features.learning.lessons.usefulness import is_denial
from approval_bot.features.learning.patterns.fingerprint import undecorated
from approval_bot.features.learning.patterns.start_up import without_start_up

_DEEPEST = 5
_GUTTER = " \t\r\n|"
"""PowerShell draws a bar beside its errors."""
_AWAY = re.compile(r"\bssh |\bmktemp -d|\bcd (?:/private)?/tmp\b|\bgit -C ")
_OUTSIDE = re.compile(r"[/~$]|\w:|(?:.*/)?\.\.")


@dataclass(frozen=True)
class Diagnosis:
    kind: FailureClass
    values: Mapping[str, str]
    """The words in the phrase's holes, and the names of the tool and the command."""
    blamed: Invocation | None
    line: str
    """The line of the output that says it."""

    @property
    def everywhere(self) -> bool:
        whole = self.kind.whole
        about_the_command = {"command", "action", "parent"} & set(whole.same)
        is_local = about_the_command and self.blamed and self.blamed.runs_own_code
        return whole.everywhere and not is_local

    def cause(self, project: str) -> str:
        """Equal for failures that are one mistake."""
        whole = self.kind.whole
        # With no record of the command, only the name tells one mistake from another.
        name = self.values.get("name", "")
        parts = [whole.id, *(self.values.get(hole, name) for hole in whole.same)]
        return "|".join(parts if self.everywhere else [*parts, project])


def diagnose(event: Event) -> Diagnosis | None:
    if event.type != "error" or event.set_aside not in ("", "timeout"):
        return None
    call = Call(event.tool, calls.arguments_of(event))
    for found in readings(call, undecorated(event.signal), event.context):
        if event.set_aside and not found.kind.timeout:
            continue
        if "sought" in found.values:
            if sought := _within(event.project, found.values["sought"], call):
                return replace(found, values={**found.values, "sought": sought})
            continue
        if not found.kind.shown_by:
            return found
        recovery = event.fix and Recovery(event, event.fix, found.blamed)
        if recovery and recovery.shows(found.kind.shown_by):
            shown = {n: v for n, v in recovery.values("").items() if n in found.kind.same}
            return replace(found, values={**shown, **found.values})
    return _from_recovery_alone(event)


def _within(project: str, path: str, call: Call) -> str:
    """A path that the call named, from the project's root. Empty if it may lie elsewhere."""
    slashed, root = (each.replace("\\", "/") for each in (path, project))
    below = slashed.removeprefix(f"{root}/") if root else slashed
    typed = calls.command(call.arguments)
    moved = any(part.words[0] == "cd" or part.runs_elsewhere for part in invocations(typed))
    is_placed = below != slashed or (holds(typed, path) and not moved)
    return below.removeprefix("./").rstrip("/") if is_placed and not _OUTSIDE.match(below) else ""


def class_of(cause: str) -> FailureClass | None:
    """None if the class has left the catalogue since the cause was stored."""
    return failure_class.every().get(cause.partition("|")[0])


def tells_of_a_refusal(output: str) -> bool:
    """In a known refusal's words, even where that class has no rule to offer, as away from home."""
    output = without_start_up(output)
    return any(
        kind.refusal and not kind.shown_by and any(phrase.find(output))
        for kind, phrase in failure_class.candidates(output)
    )


def readings(call: Call, output: str, context: str = "") -> Iterator[Diagnosis]:
    """Each class that the output fits, the most particular first.

    An events file has no arguments, so its `context` stands for the command.
    """
    output = without_start_up(output)
    if not (candidates := failure_class.candidates(output)):
        return
    family = calls.family(call.tool)
    tool = family if family == calls.SHELL else call.tool
    typed = (calls.command(call.arguments) or context) if tool == calls.SHELL else call.arguments
    for kind, phrase in candidates:
        if not _may_be(kind, call, tool, typed, output):
            continue
        for at, values in phrase.find(output):
            parts = invocations(typed) if tool == calls.SHELL else ()
            if _fits(kind, values, typed, parts, is_known=bool(call.arguments)):
                line = output[output.rfind("\n", 0, at) + 1 :].lstrip(_GUTTER).partition("\n")[0]
                name = values.get("name", "")
                blamed = blame.likeliest(kind, name, typed, line) if parts else None
                if blamed and not (call.arguments or kind.command or name in blamed.words):
                    blamed = None  # The context may be prose.
                if kind.elsewhere and not blame.is_elsewhere(name, blamed):
                    continue
                if kind.started and blame.is_nested(name, typed, line):
                    continue
                if kind.certain and blamed:
                    blamed = blame.certain(name, typed, line, output)
                    # A denial is one whatever was denied, and so nothing after it is taught.
                    if not kind.refusal and (not blamed or (kind.timeout and blamed.does_anything)):
                        continue
                    if not (blamed or "text" in values):
                        blamed = blame.only_risky(typed, line)
                blamed = blamed and blamed.owner_of(name)
                named = _names(call.tool, blamed, name, output) | _spelled(kind, typed)
                yield Diagnosis(kind, named | values, blamed, line)
                break


def _may_be(kind: FailureClass, call: Call, tool: str, typed: str, output: str) -> bool:
    tests = ((kind.tool, tool), (kind.shell, call.tool), (kind.line, typed))
    if not all(re.search(regex, text, re.S) for regex, text in tests):
        return False
    if kind.at_home and _AWAY.search(typed):
        return False
    if kind.echoes and _spelled(kind, typed)[kind.echoes] not in output:
        return False
    return not kind.is_ruled_out_by(output)


def _fits(
    kind: FailureClass,
    values: dict[str, str],
    typed: str,
    parts: tuple[Invocation, ...],
    *,
    is_known: bool,
) -> bool:
    if not all(re.search(regex, values[n]) for n, regex in kind.where.items() if n in values):
        return False
    if kind.command and not any(blame.runs(each, kind.command) for each in parts):
        return False
    if kind.untrimmed and any(each.is_filter for each in parts):
        return False
    if "other" in values and holds(typed, values["other"]):
        return False
    if kind.setup and "text" in values and holds(typed, values["text"]):
        return False  # The call took the step that the error asks for.
    if name := values.get("name"):
        # Such an error is about the call only if the call spelled that word.
        if name.startswith("-") and kind.same:
            name = values["name"] = name.partition("=")[0]
        if name.startswith("-") and holds(typed, f"-{name}"):
            name = f"-{name}"  # Go's programs report `--name` as `-name`.
        values["name"] = name.partition("..")[0] or name
        spellings = (typed, *(each.text for each in parts))
        return not is_known or any(holds(text, name) for text in spellings)
    return True


def _spelled(kind: FailureClass, typed: str) -> dict[str, str]:
    """The holes that the call fills, which are the named groups of the class's `line`."""
    found = re.search(kind.line, typed, re.S)
    return {hole: value for hole, value in found.groupdict().items() if value} if found else {}


def _names(
    tool: str, blamed: Invocation | None, name: str = "", output: str = ""
) -> dict[str, str]:
    names = {"tool": tool, "server": tool.rpartition("__")[0].removeprefix("mcp__") or tool}
    if blamed is None or blamed.program.startswith("$"):
        return names
    names |= {"program": blamed.program, "command": blamed.command}
    ahead = blamed.words[: blamed.words.index(name)] if name in blamed.words else ()
    # After an option, the name is more likely its value than a subcommand.
    if 0 < len(ahead) <= _DEEPEST and not ahead[-1].startswith("-"):
        first = calls.file_name(ahead[0]) if ahead[0].startswith("/") else ahead[0]
        names["parent"] = " ".join((first, *ahead[1:]))
    return names | {"action": blame.action(blamed, output)}


def _from_recovery_alone(event: Event) -> Diagnosis | None:
    """A class with no phrases is known by what the agent then did, whatever the error said."""
    parts = working(calls.command(event.arguments)) if event.fix else []
    if not (event.fix and parts) or is_denial(event.signal) or tells_of_a_refusal(event.signal):
        return None
    recovery = Recovery(event, event.fix, parts[0])
    for kind in failure_class.every().values():
        if kind.says or kind.is_ruled_out_by(event.signal):
            continue
        if re.search(kind.line, recovery.before, re.S) and recovery.shows(kind.shown_by, kind.then):
            blamed = blame.likeliest(kind, "", recovery.before, "")
            if kind.certain and not blame.certain("", recovery.before, line="", output=""):
                continue
            values = _names(event.tool, blamed) | recovery.values("", kind.then)
            return Diagnosis(kind, values, blamed, "")
    return None
