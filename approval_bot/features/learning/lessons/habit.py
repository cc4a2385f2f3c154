"""A habit, and what can be made of it."""

from dataclasses import dataclass
from functools import cached_property

from approval_bot.capture.match import Match
from approval_bot.core.evidence.event import Event
from approval_bot.features.learning.catalogue.case import Case, case_of

MAX_LESSON_CHARS = 200


@dataclass(frozen=True, kw_only=True)
class Habit:
    """A pattern that repeats enough to act on, with its latest events."""

    pattern: str
    type: str
    """The type of its events: `error`, `correction`, `positive` or `requery`."""
    title: str
    """The line of the error that matters, or the user's sentence."""
    tool: str
    category: str
    count: int
    """Recent occurrences, a burst counted once."""
    sessions: int

    events: tuple[Event, ...]
    """The latest of its events, newest first."""

    @cached_property
    def case(self) -> Case | None:
        """What the catalogue knows of it."""
        return case_of(self.events)

    @property
    def agents(self) -> tuple[str, ...]:
        return tuple(sorted({event.agent for event in self.events}))

    @property
    def cost(self) -> float:
        """The calls that it wasted, each failure's own and those that it took to recover.

        Each agent session pays once more, so that one bad afternoon does not outrank a habit.
        """
        calls = sum(1 + len(event.inserted) for event in self.events) / len(self.events)
        return calls * (self.count + 2 * self.sessions)

    @property
    def projects(self) -> tuple[str, ...]:
        """Where it happened; empty unless every event says."""
        found = {event.project for event in self.events}
        return () if "" in found else tuple(sorted(found))


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """What a gene would say."""

    condition: str = ""
    """Empty in a lesson that is one sentence."""
    action: str
    is_one_sentence: bool = False
    """The words are our own, so the condition and the action can be joined."""
    check: str = ""
    basis: str
    """Where it comes from, in our words, for the card: "a hint logged twice"."""
    gist: str = ""
    """The few words that any rule saying the same would hold, if not those of the action."""
    trials: bytes = b""
    worked: bool = False
    """Its action was seen to succeed."""
    everywhere: bool | None = None
    """Whether it is about the machine or a tool. With None, its evidence decides."""
    warning: str = ""
    """What the approver should know before approving it."""
    note: str = ""
    """What they may like to know."""
    match: Match | None = None
    """The calls that make this mistake, where that shows before they run."""
    is_slight: bool = False
    """It adds little to what the error says."""
    is_last_resort: bool = False
    """The failures showed no remedy, so it has the catalogue's plainest wording."""


@dataclass(frozen=True, kw_only=True)
class SkillDraft:
    name: str
    description: str
    body: str
    """Markdown, without frontmatter."""
    basis: str
