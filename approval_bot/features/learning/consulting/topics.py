"""What one model is asked about tonight, the most promising first."""

import logging
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from approval_bot.capture.projects import is_excluded, name_of
from approval_bot.core.evidence.event import Event
from approval_bot.core.evidence.pattern import HABIT, TOO_FEW, Outcome, Pattern
from approval_bot.core.evidence.preference import Preference, State
from approval_bot.features.learning.consulting.advisers import Adviser
from approval_bot.features.learning.lessons import coverage, drafting, guidance, proposing
from approval_bot.features.learning.lessons.coverage import Guidance
from approval_bot.features.learning.lessons.examples import examples
from approval_bot.features.learning.lessons.habit import Habit
from approval_bot.features.learning.patterns.grouping import title
from approval_bot.features.learning.patterns.noise import Noise
from approval_bot.features.learning.settings import Learning, Sources
from approval_bot.gateway.context import Gateway
from approval_bot.store import opinions, patterns, preferences
from approval_bot.store.opinions import Opinion

log = logging.getLogger(__name__)

# These look like ordinary work to a filter, and may not to a reader.
_DOUBTFUL = (Noise.CHECK, Noise.ROUTINE, Noise.LOOKING, Noise.NO_MESSAGE, Noise.OUTAGE)
_STILL_OPEN = (Outcome.NO_FIX, Outcome.HELD)
_MOST_SAYINGS = 4


@dataclass(frozen=True, kw_only=True)
class Topic:
    subject: str
    """The id of its pattern or preference."""
    shown: Mapping[str, Any]
    sessions: Sequence[str]
    """The agent sessions that could pay for a request, the latest first."""
    clues: int = 0
    habit: Habit | None = None
    rules: Sequence[str] = ()
    """The nearest of those that its agents have."""
    other_rules: Sequence[str] = ()
    """Those about to be proposed, and then the rest of theirs. They are sent if there is room."""

    def is_news_after(self, earlier: Opinion | None) -> bool:
        if earlier is None:
            return True
        has_grown = self.clues > earlier.clues or len(self.sessions) >= 2 * earlier.sessions
        return has_grown and not earlier.lesson


@dataclass
class Agenda:
    gateway: Gateway
    adviser: Adviser
    withheld_words: bool = False
    """There were typed messages or agents' prose that this adviser may not see."""

    async def preferences(self) -> AsyncIterator[Topic]:
        """One that was marked as lasting needs no judge, and keeps its user's words."""
        earlier = await opinions.every(self.gateway.db)
        for each in await preferences.every(self.gateway.db):
            is_ours = all(map(self.adviser.serves, each.agents)) and not self._is_out(each.project)
            if each.state is State.QUEUED and not each.explicit and is_ours:
                self.withheld_words |= not self.adviser.gets_words
                topic = _of_preference(each)
                if self.adviser.gets_words and topic.is_news_after(earlier.get(each.id)):
                    yield topic

    async def failures(self) -> AsyncIterator[Topic]:
        db, settings = self.gateway.db, self.gateway.settings.group(Learning)
        since, earlier = self.gateway.now() - settings.thresholds.window, await opinions.every(db)
        waiting = await self._open_patterns()
        habits = [(p, self._own(await proposing.habit_of(db, p, since))) for p in waiting]
        projects = {event.project for _, habit in habits if habit for event in habit.events}
        known = await guidance.gather(self.gateway, projects - {""}) if habits else []
        coming: list[str] = []
        for pattern, habit in habits:
            if habit and pattern.verdict == HABIT:
                with _passing_over(pattern):
                    coming += _rule_without_a_model(habit)
        for pattern, habit in habits:
            if habit is None:
                continue
            with _passing_over(pattern):
                topic = self._of_habit(habit)
                is_news = topic.is_news_after(earlier.get(pattern.id))
                if is_news and _needs_a_model(pattern, habit, known):
                    readable = [each for each in known if self._may_see(each, habit)]
                    held = [each.text for each in readable if each.is_rule and not each.declined]
                    nearest = coverage.nearest(habit, readable, 2)
                    yield replace(topic, rules=nearest, other_rules=[*coming, *held])

    async def _open_patterns(self) -> list[Pattern]:
        db = self.gateway.db
        settled = await patterns.resolutions(db)
        taken = {pattern for some in (await patterns.links(db)).values() for pattern in some}
        taken |= {each.pattern for each in settled.values() if each.outcome not in _STILL_OPEN}
        found = [
            p
            for p in await patterns.every(db)
            if p.id not in taken and p.recent.count and any(map(self.adviser.serves, p.agents))
            if p.verdict == HABIT or (p.type == "error" and p.verdict in (TOO_FEW, *_DOUBTFUL))
        ]
        return sorted(
            found,
            key=lambda p: (p.verdict == HABIT, not p.noise, p.recent.sessions, p.last_seen),
            reverse=True,
        )

    def _own(self, habit: Habit) -> Habit | None:
        """As far as this adviser may know of it. Even its title may be from another's event."""
        events = tuple(
            event
            for event in habit.events
            if self.adviser.serves(event.agent) and not self._is_out(event.project)
        )
        if not self.adviser.gets_words:
            self.withheld_words |= any(e.next_words or e.type != "error" for e in events)
            events = tuple(event for event in events if event.type == "error")
        if not events:
            return None
        return replace(
            habit,
            events=events,
            title=title(events[-1]),
            tool=events[-1].tool,
            category=events[-1].category,
            count=min(habit.count, len(events)),
        )

    def _of_habit(self, habit: Habit) -> Topic:
        sessions = list(dict.fromkeys(map(_session, habit.events)))
        with_words = self.adviser.gets_words
        shown = {
            "tool": habit.tool,
            "category": habit.category,
            "projects": sorted({name_of(event.project) for event in habit.events} - {""})[:3],
            "occurrences": habit.count,
            "agent_sessions": len(sessions),
            "examples": examples(habit.events, min(len(sessions), 3), with_words=with_words),
        }
        has_words = with_words and any(event.next_words for event in habit.events)
        clues = has_words + any(event.fix for event in habit.events)
        return Topic(
            subject=habit.pattern, shown=shown, sessions=sessions, clues=clues, habit=habit
        )

    def _may_see(self, known: Guidance, habit: Habit) -> bool:
        """Only what these agents read themselves."""
        readers = set(known.agents or habit.agents) - set(known.unread_by)
        is_theirs = known.reaches(habit) and not readers.isdisjoint(habit.agents)
        return is_theirs and not self._is_out(known.project)

    def _is_out(self, project: str) -> bool:
        return is_excluded(project, self.gateway.settings.group(Sources).exclude_projects)


@contextmanager
def _passing_over(pattern: Pattern) -> Iterator[None]:
    """Odd evidence costs its own topic, and not the whole request."""
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError):
        log.exception("Pattern %s could not be put to the model", pattern.id)


def _rule_without_a_model(habit: Habit) -> list[str]:
    """What tonight's harvest will propose anyway, which the model would else write again."""
    teaching = drafting.find_lessons(habit)
    return [] if teaching.fix else [lesson.action for lesson in teaching.lessons[:1]]


def _needs_a_model(pattern: Pattern, habit: Habit, known: Sequence[Guidance]) -> bool:
    """Not if a lesson is written down, nor for a denial or an error that says what to do."""
    teaching = drafting.find_lessons(habit)
    if teaching.is_settled and not teaching.lessons:
        return False
    lesson = next(iter(teaching.lessons), None)
    if lesson and not teaching.fix and (pattern.verdict == HABIT or teaching.is_written):
        return False
    return coverage.cover(habit, lesson, known) is None


def _of_preference(preference: Preference) -> Topic:
    shown = {
        "projects": [name_of(preference.project)] if preference.project else [],
        "agent_sessions": preference.sessions,
        "user_said": preference.sayings[:_MOST_SAYINGS],
    }
    # A preference does not keep its agent sessions' names, only their number.
    sessions = [f"{preference.id}/{n}" for n in range(preference.sessions, 0, -1)]
    return Topic(subject=preference.id, shown=shown, sessions=sessions)


def _session(event: Event) -> str:
    """Events that name no agent session count as one for each agent and day."""
    return f"{event.agent}/{event.session or event.at.date()}"
