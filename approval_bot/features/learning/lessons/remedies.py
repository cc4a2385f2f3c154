"""Word a lesson from its class of failure, and from what the history shows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import takewhile

from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue import consensus
from approval_bot.features.learning.catalogue.case import Case
from approval_bot.features.learning.catalogue.stops import match_for
from approval_bot.features.learning.catalogue.templates import MOST_NAMED, filled, holes
from approval_bot.features.learning.lessons import usefulness
from approval_bot.features.learning.lessons.habit import MAX_LESSON_CHARS, Lesson

MOST_DENIED_WORDS = 5
SANDBOX_WARNING = "This has the agent ask to leave its sandbox. Each request still needs approval."

_PLAIN = re.compile(r"(?!\d+$)[\w./:=@~-]{1,40}")


def remedy(case: Case, usual: Mapping[str, str] | None = None) -> Lesson | None:
    """`usual` fills the holes that the failures' own recoveries leave."""
    if case.kind.refusal and case.kind.certain:
        case = _as_denied(case)
    # What got past a refusal is never taught.
    settled = {} if case.kind.refusal else {**(usual or {}), **consensus.settled(case)}
    rules = case.kind.rule[:-1] if case.absence_is_in_doubt else case.kind.rule
    wordings = ((text, filled(text, _values(text, case, settled))) for text in rules)
    template, sentence = next(((text, said) for text, said in wordings if said), ("", ""))
    quoted = (found.values.get(hole, "") for _, found in case.seen for hole in ("text", "told"))
    if not sentence or any(map(_is_unsafe, quoted)):
        return None
    shown = {hole: settled[hole] for hole in holes(template) if hole in settled}
    is_last = template == case.kind.rule[-1]
    known = "a known kind of error"
    return Lesson(
        action=_with_parts(calls.with_short_tool_names(sentence), case),
        basis=f"{known}, and the call that then worked" if shown else known,
        worked=bool(shown),
        everywhere=_everywhere(case, shown),
        warning=SANDBOX_WARNING if case.kind.leaves_sandbox else "",
        match=match_for(case, shown),
        is_slight=case.kind.slight and is_last and not case.repeats_a_name,
        is_last_resort=is_last,
    )


def _is_unsafe(advice: str) -> bool:
    return usefulness.advises_risk(advice) or usefulness.lifts_a_check(advice)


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
    # `cat` or `python3 -c` was denied for what it was given, and `rm -rf` for what it is.
    is_vague = denied[0].does_anything and all(word[0] == "-" for word in words[1:])
    is_vague = is_vague and not (words[1:] and usefulness.is_risky(" ".join(words)))
    command = "" if is_vague else max(" ".join(words), denied[0].command, key=len)
    seen = [(e, replace(f, values={**f.values, "command": command})) for e, f in case.seen]
    return replace(case, seen=seen)


def _everywhere(case: Case, remedy: Mapping[str, str]) -> bool | None:
    if not all(found.everywhere for _, found in case.seen):
        return False
    # A remedy such as `uv run` or `.venv/bin` may be one project's, whatever the error.
    is_local = "prefix" in remedy or not remedy.get("located", "/").startswith(("/", "~"))
    return None if is_local else True


def _values(template: str, case: Case, settled: Mapping[str, str]) -> list[Mapping[str, str]]:
    """What fills its holes, for each failure that this wording is true of."""
    hole = next((each for each in ("instead", "accepted") if each in holes(template)), None)
    if hole is None:
        return [{**found.values, **settled} for _, found in case.seen]
    # A value stands in for the names that it replaced, and not for every one that failed.
    return [
        {**found.values, **settled}
        for recovery, found in case.recoveries
        if recovery.values(found.values.get("name", "")).get(hole) == settled.get(hole)
    ]


def _with_parts(sentence: str, case: Case) -> str:
    """Add what is particular to each form that the mistake took, as far as there is room."""
    clauses = _clauses(case)[:MOST_NAMED]
    for kept in range(len(clauses), 0, -1):
        longer = f"{sentence.removesuffix('.')} ({'; '.join(clauses[:kept])})."
        if len(longer) <= MAX_LESSON_CHARS:
            return longer
    return sentence


def _clauses(case: Case) -> list[str]:
    """The commonest first."""
    alike: dict[tuple[str, str], list[Mapping[str, str]]] = defaultdict(list)
    for form in _forms(case):
        values = {**form.seen[0][1].values, **consensus.settled(form)}
        if text := next((text for text in form.kind.rule if filled(text, [values])), ""):
            # A clause with one hole can list its values. With more, they would be mismatched.
            apart = filled(text, [values]) if holes(text)[1:] else ""
            alike[text, apart] += [values] * len(form.seen)
    commonest = sorted(alike.items(), key=lambda item: -len(item[1]))
    return [filled(text, each_time) for (text, _), each_time in commonest]


def _forms(case: Case) -> Iterator[Case]:
    """Its failures by the narrower class that they are of, and by the values that it names."""
    forms = defaultdict(list)
    for event, found in case.seen:
        if found.kind.part_of:
            named = tuple(map(found.values.get, holes(" ".join(found.kind.rule))))
            forms[found.kind, named].append((event, found))
    return (Case(kind, seen) for (kind, _), seen in forms.items())
