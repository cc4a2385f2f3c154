"""Failures that a host takes for successes: piped to `tail`, say, or a run of no tests."""

import re

from approval_bot.core.evidence.event import Call
from approval_bot.core.review.words import holds
from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue.diagnosis import Diagnosis, readings
from approval_bot.features.learning.invocations import Invocation, invocations
from approval_bot.features.learning.patterns.fingerprint import undecorated, with_usual_names
from approval_bot.features.learning.patterns.start_up import without_start_up

# Errors come at the start or the end of an output.
EDGE = 1500
SHORT_LINES = 4
_SHORT_OPTION = 2

_HIDES_STATUS = re.compile(r"[|;\n]")
_ANNOUNCED = re.compile(
    r"\n(?:(?:error|fatal|Error|ERROR|panic)(?:\[\w+\])?: |Traceback \(most recent"
    r"|npm (?:error|ERR!) |FAIL(?:ED)?\b|--- FAIL|\S*make\S*: \*\*\* |Build FAILED"
    r"|Execution halted|Error in | ?ELIFECYCLE|\S+: error (?:TS|CS)\d|test result: FAILED"
    r"|=+ .*\d failed| *Tests?:? .*\d failed)"
)
_WENT_WELL = re.compile(r"\b0 fail|\bTests:? +\d+ passed|=+ \d+ passed|\d+ files? changed")
_TOOL_ERROR = re.compile(r'\s*(?:(?:MCP )?[Ee]rror\b[: ]|\{\s*"(?:error": ?["{]|success": ?false))')
_SPEAKERS = r"\(eval\)|\S*\b(?:ba|z|da)?sh|rg|fatal|error|warning"
_THE_CALLS_SHELL = re.compile(r"(?:\(eval\)|zsh):\d+: no matches found")
# A search's hit, a numbered or changed line, a list's item, a comment, or a quotation.
_FROM_A_FILE = re.compile(r"\S+[:-]\d+[:-] ?(?!\d)|\d+[:→\t-]|[-+*#>\"'`/]")
_ONLY_THE_KEYCHAIN = "fatal: failed to store"
_POWERSHELL = r"(?:\S+ : )?The term '"


def hidden_failure(call: Call, output: str) -> str:
    """The error that a call caused though it is marked as a success, or an empty string."""
    if calls.family(call.tool) != calls.SHELL:
        return output if "__" in call.tool and _TOOL_ERROR.match(output) else ""
    text = output if len(output) <= 2 * EDGE else f"{output[:EDGE]}\n{output[-EDGE:]}"
    text = without_start_up(undecorated(text) if "\x1b" in text else with_usual_names(text))
    # What clears a run, such as the tests that did pass, may stand in the middle.
    suspected = [found for found in readings(call, text) if not found.kind.is_ruled_out_by(output)]
    announced = _ANNOUNCED.search(f"\n{text}")
    # The command is read last, since most outputs give no cause to.
    if not (suspected or announced) or not (line := calls.command(call.arguments)):
        return ""
    for found in suspected:
        if _was_caused(found, line, text):
            return text[text.find(found.line) :]
    if not announced or not _may_hide_its_status(line, text) or _ends_well(announced[0], text):
        return ""
    return text[announced.start() :] if _all_output_is_its_own(line) else ""


def _may_hide_its_status(line: str, output: str) -> bool:
    """Some sandboxes lose every exit code, and git says little more once it has given up."""
    gave_up = "\nfatal: " in f"\n{output}" and output.strip().count("\n") <= SHORT_LINES
    return bool(_HIDES_STATUS.search(line)) or (gave_up and _ONLY_THE_KEYCHAIN not in output)


def _ends_well(announcement: str, output: str) -> bool:
    """Tests that pass often log errors on their way."""
    return announcement.lower().endswith("error: ") and bool(_WENT_WELL.search(output[-EDGE:]))


def _was_caused(found: Diagnosis, line: str, output: str) -> bool:
    """Whether the call met this error, and did not just print it from a file or a log."""
    parts, kind = invocations(line), found.kind
    if kind.echoes:
        return True
    if found.line in line:
        return False
    programs = "|".join(re.escape(part.program) for part in parts)
    signed = bool(re.match(rf"\[?(?:{_SPEAKERS}|{programs}):|{_POWERSHELL}", found.line))
    about_the_call = "name" in found.values or bool(kind.command or kind.line)
    if _all_output_is_its_own(line):
        # Words as common as "no such file" mean a failure only from the program's own mouth.
        is_clear = signed or (kind.tool != "." and not kind.shown_by)
        return about_the_call or (is_clear and _may_hide_its_status(line, output))
    if about_the_call and _THE_CALLS_SHELL.match(found.line):
        return True
    if any(_looked_for(part, found.line) for part in parts):
        return False
    first = next((part for part in parts if not part.is_scenery), None)
    if signed and first and _opens(found, output) and _is_a_programs_own(found.line, first):
        return True
    if kind.shown_by:
        return bool(re.match(rf"(?:{programs}): ", found.line))
    if _names_a_word_of_the_call(found):
        return True
    leads = "name" in found.values and output.startswith(found.line)
    is_short = output.strip().count("\n") < SHORT_LINES
    return about_the_call and (signed or leads or is_short or _speaks_first(found, first, output))


def _speaks_first(found: Diagnosis, first: Invocation | None, output: str) -> bool:
    """The error opens the output, and the blamed command ran before any that prints a file."""
    return bool(first and first == found.blamed and not first.only_prints and _opens(found, output))


def _opens(found: Diagnosis, output: str) -> bool:
    return output.count("\n", 0, output.find(found.line)) < SHORT_LINES


def _is_a_programs_own(opening: str, first: Invocation) -> bool:
    """The first command prints no file, or else the error quotes what that command was given."""
    return not first.only_prints or any(f"'{word}'" in opening for word in first.words[1:])


def _names_a_word_of_the_call(found: Diagnosis) -> bool:
    """A file would hardly hold a bare error about the very word that a command was just given."""
    name, blamed = found.values.get("name", ""), found.blamed
    if not blamed or blamed.does_anything or _FROM_A_FILE.match(found.line):
        return False
    return len(name) > _SHORT_OPTION and holds(blamed.text, name)


def _all_output_is_its_own(line: str) -> bool:
    parts = [part for part in invocations(line) if not part.is_scenery]
    sources = parts[:1] + [part for part in parts[1:] if not part.is_filter]
    return bool(sources) and not any(part.only_prints for part in sources)


def _looked_for(part: Invocation, printed: str) -> bool:
    if not part.is_search or printed.startswith(f"{part.program}: "):
        return False
    pattern = next((word for word in part.inner[1:] if not word.startswith("-")), "")
    return any(len(each) > 1 and each.lower() in printed.lower() for each in pattern.split("|"))
