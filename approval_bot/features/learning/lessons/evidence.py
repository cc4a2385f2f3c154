"""Why a lesson is proposed, as its card says it."""

from collections.abc import Sequence
from datetime import datetime

from approval_bot.core.evidence.event import Event
from approval_bot.core.evidence.pattern import Tally
from approval_bot.core.message import Fold, Line, Theirs
from approval_bot.core.wording import short_paths
from approval_bot.features.learning.lessons.habit import Habit
from approval_bot.features.learning.patterns.grouping import title
from approval_bot.features.learning.views import by_frequency

MOST_EXAMPLES = 3

_OPENINGS = {"error": "Went wrong", "positive": "Praised"}


def evidence(habits: Sequence[Habit], now: datetime) -> tuple[Line, ...]:
    events = sorted((e for habit in habits for e in habit.events), key=lambda e: e.at)
    sessions = len({event.session for event in events} - {""})
    seen = Tally(sum(s.count for s in habits), max(sessions, *(s.sessions for s in habits)))
    # One of each habit, or else a few different ones of the only habit.
    examples = [habit.events[0] for habit in habits] if habits[1:] else habits[0].events
    different = {(event.signal, event.context): event for event in examples}
    details: list[Line] = [*map(_example, list(different.values())[:MOST_EXAMPLES])]
    details.append(("Agents: ", by_frequency(event.agent for event in events)))
    if authors := [event.author for event in events if event.author]:
        details.append(("Said by: ", by_frequency(authors)))
    opening = _OPENINGS.get(habits[0].type, "Corrected")
    return f"{opening} {seen}, last {_day(events[-1].at, now)}.", Fold(
        "Examples and details", tuple(details)
    )


def _day(moment: datetime, now: datetime) -> str:
    day = moment.astimezone(now.tzinfo).date()
    ago = (now.date() - day).days
    if ago < 2:
        return "yesterday" if ago == 1 else "today"
    return f"on {day:%A}" if ago < 7 else f"on {day.day} {day:%b}"


def _example(event: Event) -> Line:
    failed = event.type == "error"
    doing = (Theirs(short_paths(event.context), 70, code=failed), " → ") if event.context else ()
    return ("• ", *doing, Theirs(title(event) if failed else event.signal, 130))
