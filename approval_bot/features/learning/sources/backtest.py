"""Replaying matches against the calls in every transcript that we read."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from heapq import nlargest
from pathlib import Path

from approval_bot.capture import calls
from approval_bot.capture.match import Call, Match
from approval_bot.capture.projects import is_in_project
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.event import is_unique
from approval_bot.core.guard import Backtest, Success
from approval_bot.features.learning.sources.unmarked import hidden_failure
from approval_bot.hosts.transcripts.reading import files_below, is_named_like_one, steps_in
from approval_bot.hosts.transcripts.steps import Called, Returned, Step
from approval_bot.text.scrub import scrub

EXAMPLES = 3
LAST_WORKED = 100
_NEVER_RAN = ("guard", "cancelled")
_REFUSED_BEFORE_HOOKS = "<tool_use_error>"
"""Claude Code checks a call's input first, and shows no hook one that fails that check."""

Asked = Sequence[tuple[Match, str]]
"""Each match with the project that it is limited to, if any."""


def over_transcripts(places: Sequence[str], exclude: Sequence[str], asked: Asked) -> list[Backtest]:
    return over_steps(_steps(places, exclude), asked)


def over_steps(steps: Iterable[Step], asked: Asked) -> list[Backtest]:
    tallies = [_Tally(match) for match, _ in asked]
    is_in = cache(is_in_project)
    for call, ended in ended_calls(steps):
        folder = call.folder(ended.origin.folder)
        for (_, project), tally in zip(asked, tallies, strict=True):
            if not project or is_in(folder, project):
                tally.count(call, ended)
    return [tally.result() for tally in tallies]


@dataclass
class _Tally:
    match: Match
    calls: int = 0
    caught: int = 0
    worked: list[Success] = field(default_factory=list)
    examples: dict[str, None] = field(default_factory=dict)

    def count(self, call: Call, ended: Returned) -> None:
        self.calls += 1
        outcome = outcome_of(ended) if self.match.matches(call) else ""
        self.caught += outcome == "failed"
        if outcome == "worked":
            self.worked.append(Success(ended.at, ended.origin.session, ended.call))
            if len(self.examples) < EXAMPLES:
                self.examples[_example(call, ended)] = None

    def result(self) -> Backtest:
        latest = tuple(nlargest(LAST_WORKED, self.worked, key=lambda each: each.at))
        return Backtest(self.calls, self.caught, len(self.worked), tuple(self.examples), latest)


def ended_calls(steps: Iterable[Step]) -> Iterator[tuple[Call, Returned]]:
    """Each call once, whole, with its end. A fork of an agent session repeats its calls."""
    running: dict[tuple[str, str], Call] = {}
    seen: set[object] = set()
    for step in steps:
        if isinstance(step, Called):
            running[step.origin.session, step.call_id] = Call(step.call.tool, _named(step))
        elif isinstance(step, Returned):
            key = step.origin.session, step.call_id
            identity = step.call_id if is_unique(step.call_id) else (*key, step.number)
            if (call := running.pop(key, None)) and identity not in seen:
                seen.add(identity)
                yield call, step


def _named(step: Called) -> object:
    given = step.raw_arguments
    return calls.json_object(given) or given if isinstance(given, str) else given


def outcome_of(step: Returned) -> str:
    """Empty for a call that no hook would be asked about, or that was called off."""
    if not step.failed:
        return "failed" if hidden_failure(step.call, step.output) else "worked"
    if step.output.lstrip().startswith(_REFUSED_BEFORE_HOOKS):
        return ""
    call = step.call
    failure = calls.failure(
        call.tool, call.arguments, step.output, step.exit_code, harmless=step.harmless
    )
    if failure["set_aside"] in _NEVER_RAN:
        return ""
    return "worked" if failure["set_aside"] == "harmless_exit" else "failed"


def _example(call: Call, ended: Returned) -> str:
    whole = call.line or f"{ended.call.tool} {ended.call.arguments}"
    return " ".join(scrub(whole, 160).split())


def _steps(places: Sequence[str], exclude: Sequence[str]) -> Iterator[Step]:
    files: set[str] = set()
    for place in map(Path, places):
        below = files_below(place, is_named_like_one, lambda error: None)
        files.update(map(os.path.realpath, below if os.path.isdir(place) else [place]))
    for file in sorted(filter(os.path.isfile, files)):
        with suppress(Refused):  # Learning also reads files that are not transcripts.
            yield from steps_in(Path(file), exclude=exclude)
