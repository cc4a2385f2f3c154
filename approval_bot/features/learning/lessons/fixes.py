"""Find the change that made a failing call succeed, where agent sessions agree on one."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from approval_bot.capture.shell import as_written
from approval_bot.core.evidence.event import Call, Event
from approval_bot.core.wording import one_line
from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue.diagnosis import tells_of_a_refusal
from approval_bot.features.learning.catalogue.recovery import Recovery
from approval_bot.features.learning.invocations import moves_to, working
from approval_bot.features.learning.lessons import usefulness
from approval_bot.features.learning.patterns.fingerprint import headline

MIN_SESSIONS = 2
MAX_VALUE = 60
MAX_AFFIX = 12
# More make another call altogether.
MOST_EDITS = 3

# Arguments that only label a call, and those that hold its content and so always differ.
_INCIDENTAL = re.compile(r"description|timeout|workdir|cwd|yield_time|max_output|login|_ms$")
_WIDENS = re.compile(r"(?:^|_)(?:all|recursive|yes)$")
_DESTROYS = re.compile(r"delet|remov|drop|purge|destroy|kill|reset|force|grant|permission", re.I)
_LOOKS = re.compile(
    r"(?:ls|cat|head|tail|sed|grep|rg|find|wc|which|sleep|nl|stat|ps|file|tree|jq|awk|sort)\b"
    r"|git (?:status|diff|log|show|branch|rev-parse)"
)
_PRINTS = re.compile(r"(?:cat|sed|nl|head|tail)\b")
_BOOKKEEPING = re.compile(r"todo|task|plan|search|glob|grep|fetch|read|edit|write|patch", re.I)
_EDITS = re.compile(r"edit|write|patch", re.I)
_PLUMBING = frozenset(("|", "||", ";", "2>&1", "2>/dev/null"))
_DATE_FORMS = (
    (re.compile(r"\d{4}-\d\d-\d\d"), "YYYY-MM-DD"),
    (re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d\S*"), "an ISO 8601 time"),
)


@dataclass(frozen=True)
class Change:
    """Two changes are the same if they read the same."""

    action: str
    gist: str = field(default="", compare=False)
    example: str = field(default="", compare=False)
    steps: tuple[str, ...] = ()
    """The calls, in order, when there are several."""


Edit = tuple[str, Iterable[Change]]
"""The words that one difference between two calls touches, and the ways to describe it."""


@dataclass(frozen=True)
class Fix:
    change: Change
    sessions: int


def agreed_fix(events: Iterable[Event]) -> Fix | None:
    """The change that most sessions made, if it explains at least half of those that recovered."""
    sessions: dict[Change, set[str]] = defaultdict(set)
    recovered = set()
    for event in events:
        if event.fix and not _was_refused(event):
            recovered.add(event.session)
            for change in _changes(event, event.fix):
                if not usefulness.lifts_a_check(change.gist.partition("not ")[0]):
                    sessions[change].add(event.session)
    # Of equals, the first found wins: each event yields its most exact change first.
    best = max(sessions, key=lambda change: len(sessions[change]), default=None)
    if best is None or len(sessions[best]) < max(MIN_SESSIONS, len(recovered) / 2):
        return None
    return Fix(best, len(sessions[best]))


def _was_refused(event: Event) -> bool:
    said = headline(event.signal, event.tool)
    return usefulness.is_denial(event.signal, said) or tells_of_a_refusal(event.signal)


def _changes(event: Event, fix: Call) -> Iterator[Change]:
    before, after = calls.arguments(event.arguments), calls.arguments(fix.arguments)
    added = {key: value for key, value in after.items() if before.get(key) != value}
    inserted = " ; ".join(calls.command(call.arguments) for call in event.inserted)
    # Whatever else changed, a recovery that took force may owe its success to that.
    destroyed = any(_DESTROYS.search(call.tool) for call in event.inserted)
    if destroyed or usefulness.is_risky(inserted) or _adds_risk(event.arguments, added):
        return
    old, new = calls.command(event.arguments), calls.command(fix.arguments)
    if (folder := moves_to(old)) and moves_to(new) not in ("", folder):
        return  # The same command in another folder is another job.
    if not folder and new.startswith("cd "):
        yield from _move(Recovery(event, fix, None))
        return
    if any(f"{word}/{word}" in event.signal for word in _core(old)):
        return  # The shell was already in that folder, so the word was not at fault.
    edits = [*(_command_edits(old, new) if old and new else ()), *_argument_edits(before, after)]
    for touched, changes in edits:
        if len(edits) <= MOST_EDITS and _explains(event, touched, alone=len(edits) == 1):
            yield from changes
    yield from _inserted_calls(event, unchanged=not old or old == new)


def _move(recovery: Recovery) -> Iterator[Change]:
    """Only a folder within the project is named, since its top differs in each worktree."""
    did_more = recovery.followed_edits or recovery.took_a_step
    if (folder := recovery.folder) and not did_more:
        yield Change(f"Work from `{folder}`, with an absolute `cd` in the same command.", folder)


def _explains(event: Event, touched: str, alone: bool) -> bool:
    """The error names what was changed, or it names a fault and nothing else was changed."""
    error = event.signal.casefold()
    named = (word for word in re.findall(r"[\w./:-]{3,}", touched.casefold()))
    if any(word in error or word.strip("-").replace("_", " ") in error for word in named):
        return True
    edited = any(_EDITS.search(call.tool) for call in event.inserted)
    # A search that found nothing is not mended by one that looked for something else.
    searches = any(part.is_search for part in working(calls.command(event.arguments)))
    return alone and not edited and not searches


def _adds_risk(before: str, added: Mapping[str, object]) -> bool:
    switched_on = {key: value for key, value in added.items() if value}
    if any(_WIDENS.search(key) for key in switched_on):
        return True
    old = set(as_written(calls.command(before)))
    command = switched_on.pop("command", "")
    if isinstance(command, str) and usefulness.is_risky(command):
        words = as_written(command)
        kept = " ".join(word for word in words if word in old)
        if not usefulness.is_risky(kept) or any(
            word[0] == "-" or usefulness.is_risky(word) for word in set(words) - old
        ):
            return True
    settings = (
        f"{key} {value if len(str(value)) < 30 else ''}" for key, value in switched_on.items()
    )
    return any(
        usefulness.is_risky(setting.replace("_", " ")) or usefulness.is_risky(setting)
        for setting in settings
    )


def _command_edits(old: str, new: str) -> list[Edit]:
    before, after = _core(old), _core(new)
    edits: list[Edit] = []
    for tag, *span in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        gone, come = before[span[0] : span[1]], after[span[2] : span[3]]
        # Words that only moved were not left out.
        if tag != "equal" and not (tag == "delete" and gone[0] in after):
            if gone[-1:] == ["-m"] and come:  # The module is the program.
                gone, come = before[span[0] : span[1] + 1], after[span[2] : span[3] + 1]
            changes = _word_changes(gone, come, previous=before[span[0] - 1] if span[0] else "")
            edits.append((" ".join(gone + come), changes))
    return edits


def _word_changes(old: list[str], new: list[str], previous: str) -> Iterator[Change]:
    gone, come = " ".join(old), " ".join(new)
    if max(len(gone), len(come)) > MAX_VALUE:
        return
    if gone and come:
        yield from _replacements("", gone, come)
    elif gone.startswith("-"):
        yield Change(f"Leave out `{gone}`.", f"not {gone}")
    elif come.endswith("&&"):
        yield Change(f"Run `{come.removesuffix('&&').strip()}` first.", come)
    elif come and not previous:
        yield Change(f"Start the command with `{come}`.", come)
    elif come.startswith("-"):
        yield Change(f"Add `{come}`.", come)
        if flag := " ".join(new[:-1]):
            yield Change(f"Add `{flag} …`.", flag, example=come)
    elif come and previous.startswith("-"):
        yield Change(f"Use `{previous} {come}`, not `{previous}` alone.", f"{previous} {come}")


def _core(command: str) -> list[str]:
    """The command's words, up to where its output is piped away."""
    words = as_written(command)
    return words[: next((at for at, word in enumerate(words) if word in _PLUMBING), 60)]


def _argument_edits(before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[Edit]:
    if not before:
        return  # The failed call's arguments were not recorded.
    keys = sorted(key for key in {*before, *after} - {"command"} if not _INCIDENTAL.search(key))
    gone = [key for key in keys if key not in after]
    come = [key for key in keys if key not in before]
    for key in keys:
        if key in before and key in after and before[key] != after[key]:
            yield (
                f"{key} {str(before[key])[:MAX_VALUE]}",
                _replacements(key, before[key], after[key]),
            )
    if len(gone) == len(come) == 1 and before[gone[0]] == after[come[0]]:
        action = f"Name the argument `{come[0]}`, not `{gone[0]}`."
        yield f"{gone[0]} {come[0]}", [Change(action, f"{come[0]} argument")]
        return
    for key in come:
        value = json.dumps(after[key], ensure_ascii=False)
        exact = [Change(f"Pass `{key}` as `{value}`.", f"{key} {value}")]
        yield key, [*(exact if len(value) <= MAX_VALUE else ()), Change(f"Pass `{key}`.", key)]
    for key in gone:
        yield key, [Change(f"Leave out `{key}`.", f"not {key}")]


def _replacements(key: str, old: object, new: object) -> Iterator[Change]:
    """From the most exact account of a changed value to the most general."""
    if type(old) is not type(new):
        kinds = {str: "a string", int: "a number", float: "a number", list: "a list"}
        if (kind := kinds.get(type(new))) and kind != kinds.get(type(old)):
            yield Change(f"Pass `{key}` as {kind}.", f"{key} {kind}")
        return
    was, now = str(old), str(new)
    subject = f"`{key}`" if key else "the date"
    for form, name in _DATE_FORMS:
        if form.fullmatch(now.strip("'\"")) and not form.fullmatch(was.strip("'\"")):
            yield Change(f"Write {subject} as {name}.", f"{key} {name}", example=now)
            return
    if key in calls.PATH_KEYS or (not key and "/" in was and "/" in now and " " not in was + now):
        if calls.file_name(was) != calls.file_name(now):
            key, was, now = "", calls.file_name(was), calls.file_name(now)
        elif key:
            if now.startswith("/") and not was.startswith("/"):
                yield Change(f"Give `{key}` as an absolute path.", "absolute path")
            return
    yield from _values(key, was, now, isinstance(new, int | float))


def _values(key: str, was: str, now: str, numeric: bool) -> Iterator[Change]:
    if numeric:
        was, now = was.lower(), now.lower()  # JSON's spelling of true and false.
    if was and now and max(len(was), len(now)) <= MAX_VALUE and "\n" not in was + now:
        action = f"Set `{key}` to `{now}`" if key else f"Use `{now}`"
        yield Change(f"{action}, not `{was}`.", f"{key} {now}")
        if key and not numeric:
            yield Change(f"{action}.", f"{key} {now}")
    if key and was and was != now and not numeric and len(now) <= MAX_VALUE:
        for verb, part in (("Start", now.removesuffix(was)), ("End", now.removeprefix(was))):
            if part != now and len(part) <= MAX_AFFIX and not part.isspace():
                yield Change(f"{verb} `{key}` with `{part}`.", f"{key} {part}", example=now)
    if key and was != now and now in (was.lower(), was.upper()):
        case = "lower" if now == was.lower() else "upper"
        yield Change(f"Write `{key}` in {case} case.", f"{key} {case} case", example=now)


def _inserted_calls(event: Event, unchanged: bool) -> Iterator[Change]:
    target = calls.path(event.arguments)
    steps: list[str] = []
    for call in event.inserted:
        command = calls.command(call.arguments)
        if target and call.tool != event.tool and _reads(call, target):
            yield Change("Read the file's current text first.", f"read file before {event.tool}")
        elif not unchanged:
            continue  # The change may be what mended it.
        elif command:
            words = " ".join(_core(command))
            if len(words) <= MAX_VALUE and not all(map(_LOOKS.match, calls.programs(words))):
                steps.append(f"run `{words}`")
        elif not command and call.tool != event.tool and not _BOOKKEEPING.search(call.tool):
            steps.append(f"call {one_line(call.tool, MAX_VALUE)}")
    steps = list(dict.fromkeys(steps))
    if len(steps) > 1:
        yield Change(f"First {', then '.join(steps)}.", " ".join(steps), steps=tuple(steps))
    for step in steps:
        yield Change(f"{step[0].upper()}{step[1:]} first.", step.partition(" ")[2])


def _reads(call: Call, path: str) -> bool:
    if command := calls.command(call.arguments):
        return calls.file_name(path) in command and any(map(_PRINTS.match, calls.programs(command)))
    return "read" in call.tool.casefold() and calls.path(call.arguments) == path
