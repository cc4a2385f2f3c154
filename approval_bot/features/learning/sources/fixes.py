"""Finding the later call that did what a failed one could not."""

import json
import os
import re
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from approval_bot.capture.calls import PATH_KEYS
from approval_bot.core.evidence.event import Call, Event
from approval_bot.features.learning.invocations import working

_MOST_CALLS_TO_A_FIX = 6
_ALIKE = 70
_SAME_PROGRAM = 90
_SAME = 100
_STEM = 6


@dataclass
class Unfixed:
    event: Event
    order: int
    """How many calls had been made when it failed. Those cannot be an answer to it."""
    since: tuple[Call, ...] = ()
    likeness: float = 0

    def is_open(self, calls_made: int) -> bool:
        return self.likeness < _SAME and calls_made - self.order < _MOST_CALLS_TO_A_FIX

    def failed_again(self, call: Call, calls_made: int) -> None:
        if not self.event.fix and _likeness(self.event, call):
            self.order, self.since = calls_made, ()

    def offer(self, call: Call, order: int) -> Event | None:
        """The event with its fix, if this successful call is the closest so far."""
        if order <= self.order:
            return None
        inserted, self.since = self.since, (*self.since, call)
        likeness = _likeness(self.event, call)
        if likeness <= self.likeness:
            return None
        self.likeness = likeness
        self.event = replace(self.event, fix=call, inserted=inserted)
        return self.event


def _likeness(failed: Event, later: Call) -> float:
    """From 0, for another job, to 100, for the same command or the same file."""
    if not failed.tool or failed.tool != later.tool:
        return 0
    before, after = json.loads(failed.arguments or "{}"), json.loads(later.arguments or "{}")
    if "command" in before and "command" in after:
        return _line_likeness(str(before["command"]), str(after["command"]))
    key = next((key for key in PATH_KEYS if key in before and key in after), None)
    if key is None:
        return max(1, fuzz.ratio(failed.arguments, later.arguments))
    old, new = str(before.pop(key)), str(after.pop(key))
    if old == new:
        return _SAME
    # Another path mends the call only if all else stayed the same.
    names = [os.path.basename(path).lstrip(".") for path in (old, new)]
    # A tool's config file has many spellings: `.eslintrc.json`, `eslint.config.js`.
    kindred = names[0][:_STEM] == names[1][:_STEM]
    likeness = max(fuzz.ratio(*names), _ALIKE if kindred else 0)
    return min(likeness, _SAME - 1) if before == after and likeness >= _ALIKE else 0


def _line_likeness(old: str, new: str) -> float:
    """Lines do the same job if they are alike as wholes, or in the first program that they run."""
    if old == new:
        return _SAME
    before, after = working(old), working(new)
    # Looking into a failure does not mend it.
    if all(each.only_prints for each in after) and not all(each.only_prints for each in before):
        return 0
    mains = (_command_likeness(a.text, b.text) for a in before[:1] for b in after)
    return max(_command_likeness(old, new), min(max(mains, default=0), _SAME_PROGRAM))


def _command_likeness(old: str, new: str) -> float:
    before, after = (re.sub(r"^cd \S+ && ", "", command).split() for command in (old, new))
    unwrapped = (len(after) > 1 and before[1:] == after) or (
        len(before) > 1 and before == after[-len(before) :]
    )
    if _is_another_subcommand(before, after) and not unwrapped:
        return 0
    # However short, a command does the same job with a flag more or less, or by another program.
    fewer, more = sorted((set(before), set(after)), key=len)
    kindred = len(fewer) > 1 and (fewer <= more or before[1:] == after[1:])
    likeness = max(fuzz.ratio(" ".join(before), " ".join(after)), _ALIKE if kindred else 0)
    return min(likeness, _SAME - 1) if likeness >= _ALIKE else 0


def _is_another_subcommand(before: list[str], after: list[str]) -> bool:
    """`make lint` and `make test` look alike, but the second does not mend the first."""
    for previous, old, new in zip(["-", *before], before, after, strict=False):
        if old != new:
            named = all(re.fullmatch(r"[a-z][a-z:-]*", word) for word in (old, new))
            return named and not previous.startswith("-") and fuzz.ratio(old, new) < _ALIKE
    return False
