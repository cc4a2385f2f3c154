"""Trying a learned rule on past calls, which may earn it a guard."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from approval_bot.capture.match import Match
from approval_bot.core import guard
from approval_bot.core.errors import Refused
from approval_bot.core.evidence import suspects
from approval_bot.core.guard import Backtest, Guard
from approval_bot.core.proposal import Draft
from approval_bot.features.learning.lessons.habit import Habit, Lesson
from approval_bot.gateway.context import Gateway

LEAST_CAUGHT = 2


async def with_guard(
    gateway: Gateway, draft: Draft, habits: Sequence[Habit], lesson: Lesson | None
) -> tuple[Draft, Backtest | None]:
    """The lesson's own match is preferred to any that is guessed from the failures."""
    suggested = lesson.match if lesson else None
    guessed = suspects.in_failures([event for habit in habits for event in habit.events])
    matches = [match for match in (suggested, *guessed) if match and _is_allowed(match)]
    if not matches or not gateway.features.kinds[draft.kind].holds_rule:
        return draft, None
    with suppress(Refused):  # The rule is worth proposing without it.
        results = await gateway.features.backtest(gateway, [(m, draft.project) for m in matches])
        for match, result in zip(matches, results, strict=True):
            if result.caught >= LEAST_CAUGHT and not result.stops_too_much:
                return replace(draft, bundle=draft.bundle.with_file(Guard(match, "").file)), result
    return draft, None


def _is_allowed(match: Match) -> bool:
    try:
        guard.checked(match)
    except Refused:
        return False
    return True
