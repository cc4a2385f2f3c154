"""Word a lesson from its class of failure, and from what the history shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from rapidfuzz import fuzz

from approval_bot.capture.match import Call, Match, literal
from approval_bot.core.evidence.event import Event
from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue.diagnosis import Diagnosis, diagnose
from approval_bot.features.learning.catalogue.failure_class import FailureClass
from approval_bot.features.learning.catalogue.recovery import Recovery
from approval_bot.features.learning.lessons import usefulness
from approval_bot.features.learning.lessons.habit import MAX_LESSON_CHARS, Habit, Lesson

MOST_NAMED = 4
MAX_QUOTED = 140
MOST_DENIED_WORDS = 5
SANDBOX_WARNING = "This has the agent ask to leave its sandbox. Each request still needs approval."

_ANY_USE = {"command": "{command} *"}
_SEEN_ONCE = ("folder", "prefix", "bare", "located", "then")
_STAND_INS = ("instead", "worked")
_CALLED = ("tool", "program", "command", "action", "parent")
_HOLE = re.compile(r"(?<!\$)\{([a-z]+)\}")
_PLAIN = re.compile(r"(?!\d+$)[\w./:=@~-]{1,40}")
_CODE = re.compile(r"`[^`]*`|“[^”]*”")


@dataclass(frozen=True)
class Case:
    """The events of a habit that the catalogue knows, all of one class."""

    kind: FailureClass
    seen: Sequence[tuple[Event, Diagnosis]]

    @property
    def recoveries(self) -> list[tuple[Recovery, Diagnosis]]:
        return [(Recovery(e, e.fix, found.blamed), found) for e, found in self.seen if e.fix]

    @property
    def is_contradicted(self) -> bool:
        """In most agent sessions the same call then worked, so the error was no lasting fact."""
        if self.kind.setup:
            return False
        retried = {r.event.session for r, _ in self.recoveries if self._repeats_the_call(r)}
        return 2 * len(retried) > len({event.session for event, _ in self.seen})

    @property
    def absence_is_in_doubt(self) -> bool:
        """What was missing ran later, or the calls themselves chose where to look for it."""
        if not (hole := self.kind.absent):
            return False
        chosen = (each for _, found in self.seen if found.blamed for each in found.blamed.variables)
        return any("PATH=" in each for each in chosen) or any(
            recovery.used(found.values[hole])
            for recovery, found in self.recoveries
            if hole in found.values
        )

    @property
    def subject(self) -> str:
        """What was called, if that tells this mistake from others that fail in the same words."""
        hole = next((each for each in reversed(_CALLED) if each in self.kind.same), "")
        return self.seen[0][1].values.get(hole, "")

    def _repeats_the_call(self, recovery: Recovery) -> bool:
        if recovery.shows("approval") or recovery.shows("moving"):
            return False
        old, new = recovery.blamed, recovery.counterpart
        if self.kind.refusal and "command" in self.kind.same and old and new:
            return old.command == new.command
        return recovery.changed_nothing


def case_of(habit: Habit) -> Case | None:
    by_class = defaultdict(list)
    for event in habit.events:
        if found := diagnose(event):
            by_class[found.kind.whole].append((event, found))
    kind = max(by_class, key=lambda each: len(by_class[each]), default=None)
    return (
        Case(kind, by_class[kind])
        if kind and 2 * len(by_class[kind]) >= len(habit.events)
        else None
    )


def remedy(case: Case) -> Lesson | None:
    if case.kind.refusal and case.kind.certain:
        case = _as_denied(case)
    # What got past a refusal is never taught.
    settled = {} if case.kind.refusal else _settled(case)
    rules = case.kind.rule[:-1] if case.absence_is_in_doubt else case.kind.rule
    wordings = ((text, _filled(text, _values(text, case, settled))) for text in rules)
    template, sentence = next(((text, filled) for text, filled in wordings if filled), ("", ""))
    quoted = (found.values.get(hole, "") for _, found in case.seen for hole in ("text", "told"))
    if not sentence or any(map(usefulness.advises_risk, quoted)):
        return None
    shown = {hole: settled[hole] for hole in _HOLE.findall(template) if hole in settled}
    known = "a known kind of error"
    return Lesson(
        action=_with_parts(sentence, case),
        basis=f"{known}, and the call that then worked" if shown else known,
        worked=bool(shown),
        everywhere=_everywhere(case, shown),
        warning=SANDBOX_WARNING if case.kind.leaves_sandbox else "",
        match=_match(case, shown),
        says_it_is_absent=bool(case.kind.absent) and template == case.kind.rule[-1],
    )


def _as_denied(case: Case) -> Case:
    """Claim no more than every denied call had in common: `git push --force`, not `git push`."""
    denied = [found.blamed for _, found in case.seen if found.blamed]
    if not denied:
        return case
    columns = zip(
        *((each.program, *each.inner[1:MOST_DENIED_WORDS]) for each in denied), strict=False
    )
    shared = takewhile(lambda same: len(set(same)) == 1 and _PLAIN.fullmatch(same[0]), columns)
    words = [same[0] for same in shared]
    # `cat` or `python3 -c` was denied for what it was given, and not for what it is.
    is_vague = denied[0].does_anything and all(word[0] == "-" for word in words[1:])
    command = "" if is_vague else max(" ".join(words), denied[0].command, key=len)
    seen = [(e, replace(f, values={**f.values, "command": command})) for e, f in case.seen]
    return replace(case, seen=seen)


def _everywhere(case: Case, remedy: Mapping[str, str]) -> bool | None:
    if not all(found.everywhere for _, found in case.seen):
        return False
    # A remedy such as `uv run` or `.venv/bin` may be one project's, whatever the error.
    is_local = "prefix" in remedy or not remedy.get("located", "/").startswith(("/", "~"))
    return None if is_local else True


def _settled(case: Case) -> dict[str, str]:
    """The values that agent sessions agree on, and that did not fail elsewhere."""
    sessions: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    evident, proven = set(), set()
    for recovery, found in case.recoveries:
        name = found.values.get("name", "")
        values = recovery.values(name, found.kind.then)
        if _took_a_guess(name, values.get("instead", ""), recovery):
            values = {hole: value for hole, value in values.items() if hole not in _STAND_INS}
        for hole, value in values.items():
            sessions[hole][value].add(recovery.event.session)
            if hole in _SEEN_ONCE or _resembles(name, value):
                evident.add((hole, value))
            is_swap = hole == "replacement" and recovery.only_changed_program
            if hole == "accepted" or is_swap or recovery.only_renamed(name, value):
                proven.add((hole, value))
    failed = {found.values.get("name") for _, found in case.seen}
    settled = {}
    for hole, by_value in sessions.items():
        best = max(by_value, key=lambda value: len(by_value[value]))
        agreeing, voting = len(by_value[best]), len(set().union(*by_value.values()))
        if hole == "prefix":
            agreeing = len(_by_one_launcher(best, by_value))
        is_plain = (hole, best) in proven or ((hole, best) in evident and len(failed) == 1)
        is_enough = agreeing > 1 or is_plain
        if hole in _STAND_INS and (hole, best) not in proven:
            is_enough = is_enough and not _is_rare(by_value[best], case)
        is_sound = (hole == "bare" or best not in failed) and not usefulness.is_risky(best)
        # A file that turned up in two folders is two files.
        is_split = "file" in case.kind.same and len(by_value) > 1
        is_way_round = usefulness.lifts_a_check(best)
        if is_enough and is_sound and 2 * agreeing > voting and not (is_split or is_way_round):
            settled[hole] = best
    return settled


def _by_one_launcher(prefix: str, sessions: Mapping[str, set[str]]) -> set[str]:
    """`mise x --` and `mise exec jq --` are two spellings of one remedy."""
    kin = (each for each in sessions if each.split()[0] == prefix.split()[0])
    return set().union(*(sessions[each] for each in kin))


def _is_rare(agreeing: set[str], case: Case) -> bool:
    """What few of the sessions that made this very mistake ran next may be another job."""
    names = {found.values.get("name") for event, found in case.seen if event.session in agreeing}
    erring = {event.session for event, found in case.seen if found.values.get("name") in names}
    return 3 * len(agreeing) < len(erring)


def _took_a_guess(name: str, value: str, recovery: Recovery) -> bool:
    """A tool suggests what is spelled alike, which need not do the same: `typecheck`, `check`."""
    if not value or recovery.only_renamed(name, value):
        return False
    is_respelling = fuzz.ratio(name, value) >= 80 or value.endswith((f":{name}", f"/{name}"))
    hint = rf"(?i)(?:mean|similar)[^\n]*\n?.*{re.escape(value)}"
    return not is_respelling and bool(re.search(hint, recovery.event.signal))


def _values(template: str, case: Case, settled: Mapping[str, str]) -> list[Mapping[str, str]]:
    """What fills its holes, for each failure that this wording is true of."""
    if "{instead}" not in template:
        return [{**found.values, **settled} for _, found in case.seen]
    # A value stands in for the names that it replaced, and not for every one that failed.
    return [
        {**found.values, **settled}
        for recovery, found in case.recoveries
        if recovery.values(found.values.get("name", "")).get("instead") == settled.get("instead")
    ]


def _resembles(name: str, value: str) -> bool:
    """One agent session is enough for a replacement that looks like the name."""
    is_alike = fuzz.ratio(name, value) >= 60 or value.endswith(f":{name}")
    return bool(name) and " " not in value and is_alike


def _filled(template: str, each_time: Sequence[Mapping[str, str]]) -> str:
    """Each code span or quotation names its commonest values. Empty if one cannot be filled."""
    pieces, at = [], 0
    for span in _CODE.finditer(template):
        forms = Counter(filter(None, (_with_values(span[0], values) for values in each_time)))
        if not forms:
            return ""
        pieces += [template[at : span.start()], _either(form for form, _ in forms.most_common())]
        at = span.end()
    return "".join((*pieces, template[at:]))


def _with_values(text: str, values: Mapping[str, str]) -> str:
    wanted = [values.get(hole, "") for hole in _HOLE.findall(text)]
    if not all(0 < len(value) <= MAX_QUOTED for value in wanted):
        return ""
    return _HOLE.sub(lambda hole: values[hole[1]], text)


def _either(forms: Iterable[str]) -> str:
    *others, last = list(forms)[:MOST_NAMED]
    return f"{', '.join(others)} or {last}" if others else last


def _with_parts(sentence: str, case: Case) -> str:
    """Add what is particular to each form that the mistake took."""
    forms = defaultdict(list)
    for event, found in case.seen:
        if found.kind.part_of:
            forms[found.kind, tuple(found.values.get(h) for h in _holes(found.kind))].append(
                (event, found)
            )
    alike: dict[tuple[str, str], list[Mapping[str, str]]] = defaultdict(list)
    for (kind, _), seen in forms.items():
        values = {**seen[0][1].values, **_settled(Case(kind, seen))}
        text = next((text for text in kind.rule if _filled(text, [values])), "")
        # A clause with one hole can list its values. With more, they would be mismatched.
        apart = _filled(text, [values]) if _HOLE.findall(text)[1:] else ""
        alike[text, apart] += [values] * len(seen)
    commonest = sorted(alike.items(), key=lambda item: -len(item[1]))
    clauses = [_filled(text, each) for (text, _), each in commonest if text][:MOST_NAMED]
    while clauses:
        longer = f"{sentence.removesuffix('.')} ({'; '.join(clauses)})."
        if len(longer) <= MAX_LESSON_CHARS:
            return longer
        clauses.pop()
    return sentence


def _holes(kind: FailureClass) -> list[str]:
    return _HOLE.findall(" ".join(kind.rule))


def _match(case: Case, remedy: Mapping[str, str]) -> Match | None:
    """What recognises the call beforehand, if that would have caught several of these."""
    spared = _signs_of(remedy)
    options = {
        _stop(fields, found.values, spared)
        for _, found in case.seen
        for fields in found.kind.stop or ([_ANY_USE] if spared else [])
    }
    failed = [Call(event.tool, dict(calls.arguments(event.arguments))) for event, _ in case.seen]
    caught = {match: sum(map(match.matches, failed)) for match in options if match}
    best = max(caught, key=lambda match: (caught[match], repr(match)), default=None)
    return best if best and caught[best] >= min(2, len(failed) / 2) else None


def _signs_of(remedy: Mapping[str, str]) -> list[str]:
    """Patterns for a call that already does what the rule says."""
    signs = [f"* {literal(flag.partition('=')[0])}*" for flag in remedy.get("added", "").split()]
    if "folder" in remedy:
        signs.append("cd *")
    if prefix := remedy.get("prefix"):
        name, equals, _ = prefix.split()[0].partition("=")
        signs += [f"{name}=* *", f"export {name}=*"] if equals else [f"{literal(name)} *"]
    return signs


def _stop(
    fields: Mapping[str, Any], values: Mapping[str, str], spared: Sequence[str]
) -> Match | None:
    safe = {hole: " ".join(map(literal, value.split())) for hole, value in values.items()}
    texts = {name: _with_values(v, safe) for name, v in fields.items() if isinstance(v, str)}
    arguments, unless = (
        [_with_values(each, safe) for each in fields.get(name, ())]
        for name in ("arguments", "unless")
    )
    if not all((*texts.values(), *arguments, *unless)):
        return None
    return Match(**texts, arguments=arguments, unless=list(dict.fromkeys([*unless, *spared])))
