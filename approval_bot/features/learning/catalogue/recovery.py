"""What an agent did between a failure and the call that then worked."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise, takewhile

from rapidfuzz import fuzz

from approval_bot.capture.projects import from_the_top, is_in_project
from approval_bot.core.evidence.event import Call, Event
from approval_bot.core.review.vocabulary import word_set
from approval_bot.features.learning import calls
from approval_bot.features.learning.invocations import Invocation, invocations, moves_to, working

MAX_VALUE = 70
WAYS = ("located", "prefix", "replacement")
"""The holes that say how a program is reached."""

_PREPARES = ("source", ".", "export", "nvm")
_NO_STAND_INS = word_set("-h -- -q --quiet -v --verbose --json --no-pager --no-color")
_EDITS = re.compile(r"edit|write(?!_stdin)|patch", re.I)
_ASKS_APPROVAL = re.compile(
    r'"(?:dangerouslyDisableSandbox|with_escalated_permissions|elevated)": true|require_escalated'
)
_ONLY_REPORTS = re.compile(
    r"(?:git (?:status|branch|rev-parse|remote|add)|which|ps|lsof|stat|file)\b"
    r"|.* --(?:help|version|list)|\w+ run$"
)
_HAS_AN_EXTENSION = re.compile(r"\.(?!exe$)[a-z]+$")
_LOOKS_FOR = re.compile(r"(?i)(?:\S+ ){0,2}(?:which|where(?:is|\.exe)?|command -v|get-command) ")
# Names that many folders of one project hold.
_COMMON_FILE = re.compile(
    r"(?:index|main|mod|lib|__init__|__main__|conftest|setup|utils?|types|models|views|config|page"
    r"|settings|layout|route|program|readme|skill|agents|claude|changelog|package|tsconfig|cargo"
    r"|pyproject|go|cmakelists)\.\w+",
    re.I,
)
_COMMON_FOLDERS = ("", ".", "..", "src", "lib", "app", "test", "tests", "docs")


@dataclass(frozen=True)
class Recovery:
    event: Event
    fix: Call
    blamed: Invocation | None
    """The part of the failed shell line that the error is about."""

    @cached_property
    def before(self) -> str:
        return calls.command(self.event.arguments)

    @cached_property
    def after(self) -> str:
        return calls.command(self.fix.arguments)

    @cached_property
    def later(self) -> list[str]:
        """The shell lines that followed the failure, up to the one that worked."""
        return [*(calls.command(call.arguments) for call in self.event.inserted), self.after]

    @cached_property
    def _new_commands(self) -> list[Invocation]:
        had = {each.command for each in invocations(self.before)}
        return [each for line in self.later for each in working(line) if each.command not in had]

    @cached_property
    def counterpart(self) -> Invocation | None:
        """What took the blamed part's place."""
        old = self.blamed.text if self.blamed else ""
        likeness = {each: fuzz.token_set_ratio(old, each.text) for each in working(self.after)}
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best and likeness[best] >= 60 else None

    @property
    def changed_nothing(self) -> bool:
        return (
            self.before == self.after if self.before else self.event.arguments == self.fix.arguments
        )

    @property
    def followed_edits(self) -> bool:
        """The success may then be owed to the edits, and not to the change in the call."""
        return any(_EDITS.search(call.tool) for call in self.event.inserted)

    @property
    def took_a_step(self) -> bool:
        """A command in between did more than look."""
        return any(map(_acts, self.later[:-1]))

    @property
    def hid_its_status(self) -> bool:
        """The later call gained a filter, whose success may be all that the host saw."""
        had, has = (any(p.is_filter for p in invocations(s)) for s in (self.before, self.after))
        return has and not had

    def used(self, thing: str) -> list[Invocation]:
        """The later commands that ran this program or module, however it was reached."""
        word = re.escape(thing)
        use = rf"(?:^|[\s/(]){word}(?:$|[\s);,])|(?:-m|import|from) {word}\."
        return [
            each
            for line in self.later
            if "||" not in line  # It may have failed unseen.
            for each in invocations(line)
            if re.search(use, each.text)
            and not (each.is_scenery or _LOOKS_FOR.match(each.text))
            and (
                each.program == thing.split()[0] or not (each.only_prints or each.program == "git")
            )
        ]

    def way_to(self, thing: str) -> dict[str, str]:
        """How it reached this program or module, whatever it then asked of it."""
        old, new = self.blamed, next(iter(self.used(thing)), None) if thing else None
        if not (old and new and new.reaches(old.program)):
            return {}
        found = {"located": self._location(old.words[0]), "prefix": self._preparation("")}
        found |= {hole: value for hole, value in _changes(old, new, "").items() if value}
        return {hole: found[hole] for hole in WAYS if 0 < len(found.get(hole, "")) <= MAX_VALUE}

    def is_unaided(self, thing: str) -> bool:
        """It did the failed call's work, with no new launcher, approval or first step."""
        if self.way_to(thing) or self.shows("approval"):
            return False
        if not self.blamed:
            return True
        # A guard's pattern also fits a search for the same words.
        runs = [each for each in self.used(self.blamed.program) if "--help" not in each.words]
        had = {each.program for each in invocations(self.before)}
        ahead = takewhile(lambda each: each not in runs, working(self.after))
        return bool(runs) and all(each.program in had or _only_looks(each) for each in ahead)

    def only_renamed(self, option: str, other: str) -> bool:
        """The same command worked with nothing changed but this option's name."""
        if not (self.blamed and self.counterpart and option.startswith("-")):
            return False
        renamed = tuple(other if word == option else word for word in self.blamed.words)
        return renamed == self.counterpart.words

    @property
    def only_swapped_an_option(self) -> bool:
        return self._options_gone_and_come == (1, 1)

    @property
    def only_dropped_an_option(self) -> bool:
        return bool(self.counterpart) and self._options_gone_and_come == (1, 0)

    @property
    def _options_gone_and_come(self) -> tuple[int, int]:
        old, new = map(_options, (self.blamed, self.counterpart))
        return len(old - new), len(new - old)

    @property
    def only_changed_program(self) -> bool:
        """The same arguments worked with a kindred program, and nothing was done in between."""
        old, new = self.blamed, self.counterpart
        acted = self.followed_edits or any(calls.command(c.arguments) for c in self.event.inserted)
        if acted or not (old and new and old.words[1:] and old.words[1:] == new.words[1:]):
            return False
        return fuzz.ratio(old.program, new.program) >= 60

    def shows(self, what: str, step: str = "") -> bool:
        match what:
            case "approval":
                asked_before = _ASKS_APPROVAL.search(self.event.arguments)
                return bool(_ASKS_APPROVAL.search(self.fix.arguments)) and not asked_before
            case "approval alone":
                is_same = _acts(self.before) == _acts(self.after) and not self.followed_edits
                return is_same and self.shows("approval")
            case "moving":
                return not self.followed_edits and self._moved()
            case "finding":
                return not self.followed_edits and bool(self._found_elsewhere())
            case "obeying":
                return bool(self._as_told())
            case "mending":
                return self.followed_edits
            case "preparing":
                return bool(self._prepared(step))
            case "unwrapping":
                return not (self.followed_edits or self.hid_its_status) and bool(self._unwrapped())
        raise ValueError(what)

    def values(self, name: str, then: str = "") -> dict[str, str]:
        """What can be said of it, for a rule's holes. `name` is the word that the error blamed."""
        found = {"instead": self._instead(name), "first": self._first(), "told": self._as_told()}
        found |= {"located": self._location(name), "prefix": self._preparation(name)}
        found |= self._unwrapped() | self._found_elsewhere() | {"then": self._next_like(then)}
        found["prepared"] = self._prepared(then)
        old, new = self.blamed, self.counterpart
        if old and new and _do_the_same(old, new, name):
            found["folder"] = self.folder
        if old and new and old != new:
            found |= {hole: value for hole, value in _changes(old, new, name).items() if value}
        if old and old.words[0] == name and not found["prefix"]:
            again = (each for each in self.used(name) if each.words[-len(old.words) :] == old.words)
            found["prefix"] = next((" ".join(_launcher(old, each)) for each in again), "")
        return {key: value for key, value in found.items() if 0 < len(value) <= MAX_VALUE}

    def _next_like(self, regex: str) -> str:
        """The very next command, if it is one that the class knows to do the same job."""
        following = (*self.event.inserted, self.fix)[0]
        parts = working(calls.command(following.arguments)) if regex else []
        return next((each.text for each in parts if re.search(regex, each.text)), "")

    def _prepared(self, regex: str) -> str:
        """Such a step, if the very same commands worked after it and nothing else was done."""
        if not regex or self.followed_edits:
            return ""
        failed = _acts(self.before)
        if not (failed and failed <= _acts(self.after)):
            return ""
        steps = set().union(*map(_acts, self.later)) - failed
        is_about_it = all(re.search(regex, step) for step in steps)
        return steps.pop() if len(steps) == 1 and is_about_it else ""

    def _instead(self, name: str) -> str:
        if not self.before:
            return self._argument_instead(name)
        if not (name and self.blamed and self.counterpart):
            return ""
        between = r"""\.\.+|[\s,="']+""" + ("" if "/" in name else "|/")
        old, new = (re.split(between, each.text) for each in (self.blamed, self.counterpart))
        for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            gone, come = old[start:end], new[new_start:new_end]
            # Another program with other words after it is no stand-in: `python -m`, `uv run`.
            is_aligned = len(gone) == len(come) and (name != old[0] or len(gone) == 1)
            if name in gone and name not in new and is_aligned:
                other = come[gone.index(name)]
                return other if other.startswith("-") == name.startswith("-") else ""
        return ""

    def _argument_instead(self, name: str) -> str:
        old, new = calls.arguments(self.event.arguments), calls.arguments(self.fix.arguments)
        if name in old:
            return next((key for key in new if key not in old and new[key] == old[name]), "")
        changed = (new.get(key) for key, value in old.items() if value == name)
        return next((value for value in changed if isinstance(value, str) and value != name), "")

    def _location(self, program: str) -> str:
        """The folder of a program that was not on the PATH."""
        if "||" in self.after:
            return ""  # It was only looking.
        for each in invocations(self.after):
            folder, _, name = each.words[0].rpartition("/")
            if folder and name == program:
                return self._as_the_project_knows(folder)
        added = re.search(r'\bPATH="?([^\s:"]+):\$\{?PATH', self.after)
        return self._as_the_project_knows(added[1]) if added else ""

    def _as_the_project_knows(self, folder: str) -> str:
        """A folder elsewhere, such as a virtual environment, may only share the project's name."""
        project = self.event.project
        return from_the_top(folder, project) if is_in_project(folder, project) else folder

    def _preparation(self, name: str) -> str:
        """What set up the shell for the call that worked, such as `source env.sh &&`."""
        if name.startswith("-") and name not in self.after:
            return ""
        had = invocations(self.before)
        added = (each for each in invocations(self.after) if each not in had)
        return " ".join(f"{each.text} &&" for each in added if each.words[0] in _PREPARES)

    def _found_elsewhere(self) -> dict[str, str]:
        """The missing file's name, and the folder in which it turned out to be."""
        later = {calls.file_name(path): path for path in _paths(self.fix.arguments)}
        for old in _paths(self.event.arguments):
            new = later.get(name := calls.file_name(old), old)
            if new != old and "." in name and (not self.before or old in self.event.signal):
                below = from_the_top(new, self.event.project)
                # The same place in another checkout says nothing about the project.
                if not old.endswith(below) and (name := _telling(name, old, below)):
                    return {"file": name, "located": below.removesuffix(name)}
        return {}

    @property
    def folder(self) -> str:
        """The folder of the project that it moved to."""
        old, new = _place(self.event.arguments), _place(self.fix.arguments)
        if new == old:
            return ""
        below = from_the_top(new, self.event.project).strip()
        return "" if re.match(r"[/~$.]|\w:|$", below) else below.rstrip("/") + "/"

    def _first(self) -> str:
        """The one command that was run in between, or put in front."""
        steps = {each.text for each in self._new_commands if not _only_looks(each)}
        return steps.pop() if len(steps) == 1 else ""

    def _as_told(self) -> str:
        """A command that the error named, and that the agent then ran before it tried again."""
        for each in self._new_commands:
            told = rf"(?is)\b(?:run|use|try)\b.{{0,60}}{re.escape(each.text)}(?![\w:-])"
            is_step = each.words[1:] and not (each.only_prints or _ONLY_REPORTS.match(each.text))
            if is_step and each.words[0] != "git" and re.search(told, self.event.signal):
                return each.text
        return ""

    def _moved(self) -> bool:
        """The call was right from another folder, or with another beginning to its path."""
        between = (invocations(calls.command(call.arguments)) for call in self.event.inserted)
        if self.changed_nothing and any(p.words[0] == "cd" for parts in between for p in parts):
            return True
        for old in (word for each in working(self.before) for word in each.words[1:]):
            if re.match(r"[-/~$]|\w:", old) or not re.search(r"\w[./]\w|/$", old):
                continue
            if any(a == b for a, b in pairwise(old.split("/"))):
                continue  # The agent doubled a folder itself.
            if old.removeprefix("./").rstrip("/.") not in self.event.signal:
                continue
            for new in (word for each in working(self.after) for word in each.words[1:]):
                if old == new and _place(self.event.arguments) != _place(self.fix.arguments):
                    return True
                is_shortened = old.endswith(f"/{new}") and new not in self.before.split()
                if is_shortened or (new.endswith(f"/{old}") and self._is_ours(new)):
                    return True
        return False

    def _is_ours(self, path: str) -> bool:
        """It leads into the project, and not into the home folder."""
        return path[0] == "." or (path[0] == "/" and calls.file_name(self.event.project) in path)

    def _unwrapped(self) -> dict[str, str]:
        later = {each.words[:3] for each in invocations(self.after)}
        for each in working(self.before):
            wrapper, *rest = each.words
            is_program = bool(rest) and not _HAS_AN_EXTENSION.search(rest[0])
            if is_program and tuple(rest[:3]) in later and each.words[:3] not in later:
                return {"wrapper": wrapper, "bare": rest[0]}
        return {}


def _do_the_same(old: Invocation, new: Invocation, name: str) -> bool:
    """With no word blamed, any use of the program shows where it belongs."""
    return old.command == new.command and name in new.text if name else old.program == new.program


def _changes(old: Invocation, new: Invocation, name: str) -> dict[str, str]:
    """How the command that worked differs from the one that failed over `name`."""
    had, has = _options(old), _options(new)
    found = {"added": " ".join(sorted(has - had)), "removed": " ".join(sorted(had - has))}
    start = [word for word in new.variables if word not in old.variables]
    if not _ONLY_REPORTS.match(new.text):
        found["worked"] = new.text
        start += _launcher(old, new)
        if old.action == new.action and name in had - has and not _NO_STAND_INS & (has - had):
            found["accepted"] = found["added"]
    if old.words[0] not in new.words and old.words[1:2] == new.words[1:2]:
        found["replacement"] = new.words[0]
    # If the option that was refused has gone, nothing that was put in front has mended it.
    return found if name in had - has else found | {"prefix": " ".join(start)}


def _options(part: Invocation | None) -> set[str]:
    return {word for word in part.words if word[:1] == "-"} if part else set()


def _only_looks(part: Invocation) -> bool:
    return part.only_prints or part.is_scenery or bool(_ONLY_REPORTS.match(part.text))


def _acts(line: str) -> set[str]:
    return {each.text for each in working(line) if not _only_looks(each)}


def _launcher(old: Invocation, new: Invocation) -> tuple[str, ...]:
    """All that stands before the program, which a launcher may name too: `mise x jq -- jq`."""
    places = [at for at, word in enumerate(new.words) if word == old.words[0]]
    if not places:
        # `uv run python` and `uv run pytest` do what `python3 -m pytest` could not.
        is_kin = new.program in old.words or fuzz.ratio(old.program, new.program) >= 80
        return new.words[: -len(new.inner)] if is_kin and old.inner == old.words else ()
    handed_over = (at for at in places if at and new.words[at - 1] == "--" and places[0])
    return new.words[: next(handed_over, places[0])]


def _telling(name: str, old: str, new: str) -> str:
    """The end of both paths that tells this file from others, if there is one."""
    if not _COMMON_FILE.fullmatch(name):
        return name
    folder = calls.file_name(old.removesuffix(name))
    is_shared = folder not in _COMMON_FOLDERS and new.endswith(f"/{folder}/{name}")
    return f"{folder}/{name}" if is_shared else ""


def _paths(arguments: str) -> list[str]:
    words = (word for each in working(calls.command(arguments)) for word in each.words)
    return [path for path in (calls.path(arguments), *words) if "/" in path and " " not in path]


def _place(arguments: str) -> str:
    """The folder that a call says it runs in."""
    given = calls.arguments(arguments)
    return moves_to(calls.command(arguments)) or str(given.get("workdir") or given.get("cwd") or "")
