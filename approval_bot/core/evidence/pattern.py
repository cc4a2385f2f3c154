"""Like events, taken together."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from approval_bot.core.wording import count

HABIT = "signal"
"""The verdict on a pattern that repeats enough to act on. Users know it as a signal."""
TOO_FEW = "too_few"
QUIET = "quiet"


class Shape(NamedTuple):
    """One way in which a pattern's events look. Only shapes of one scope are compared."""

    scope: str
    text: str
    pattern: str
    category: str


class Sighting(NamedTuple):
    """As much of an event as counting needs."""

    at: datetime
    agent: str
    session: str
    heat: int = 1
    hinted: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    count: int = 0
    """Occurrences: a burst counts once."""
    sessions: int = 0
    days: int = 0

    def __str__(self) -> str:
        times = "once" if self.count == 1 else f"{self.count:,} times"
        return f"{times} in {count(self.sessions, 'session')}"


@dataclass(frozen=True)
class Thresholds:
    window: timedelta = timedelta(days=30)
    burst: timedelta = timedelta(seconds=60)
    feedback: int = 3
    sessions: int = 2
    failures: int = 5

    def met(self, type_: str, tally: Tally) -> bool:
        if type_ == "error":
            # Days stand in for the agent sessions that a log may not name.
            spread = max(tally.sessions, tally.days - 1)
            return spread >= self.sessions or tally.count >= self.failures
        return tally.count >= self.feedback


@dataclass(frozen=True, slots=True, kw_only=True)
class Pattern:
    """Replay is its only writer."""

    id: str
    type: str
    source: str
    title: str
    tool: str
    category: str
    noise: str
    """Why its events teach nothing, if so."""
    first_seen: datetime
    last_seen: datetime
    agents: tuple[str, ...] = ()
    total: Tally = Tally()
    recent: Tally = Tally()
    verdict: str = ""
    """`signal`, `too_few`, `quiet`, or its kind of noise."""
    why: str = ""

    @property
    def rank(self) -> tuple[int, int]:
        """What comes back on many days and in many sessions leads, not what is merely frequent."""
        return self.recent.days * self.recent.sessions, self.recent.count


class Outcome(StrEnum):
    PROPOSED = "proposed"
    COVERED = "covered"
    DECLINED = "declined"
    """Its lesson was rejected, retired or removed."""
    NO_FIX = "no_fix"
    HOST_EXPLAINS = "host_explains"
    """The error itself tells the agent what to do, so a rule would add little."""
    HELD = "held"
    """It waits for a later harvest, so that few cards come at once."""
    DISMISSED = "dismissed"


MOSTLY_WORKS = "what seemed to be missing works in most calls"
LAPSED = "the same calls have worked since"


@dataclass(frozen=True, slots=True)
class Resolution:
    """What harvest, or the approver's answer, made of a habit."""

    pattern: str
    outcome: Outcome
    why: str
    at: datetime
    asked_at: datetime | None = None
    """When the approver was asked for its lesson."""

    @property
    def is_contradicted(self) -> bool:
        """Calls that worked have shown that there is nothing to fix."""
        return self.why in (MOSTLY_WORKS, LAPSED)
