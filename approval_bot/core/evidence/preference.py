"""Something that a user may want to hold in later agent sessions."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from approval_bot.core.evidence.pattern import Pattern, Tally

VERDICT = "preference"


class State(StrEnum):
    QUEUED = "queued"
    ASKED = "asked"
    PROPOSED = "proposed"
    DISMISSED = "dismissed"


@dataclass(frozen=True, kw_only=True)
class Preference:
    id: str
    words: str
    """The sentence in which the user put it best, as typed."""
    rule: str
    """What its card would say."""
    project: str
    """Empty if it was asked for in several."""
    agents: tuple[str, ...]
    sayings: tuple[str, ...]
    """The different sentences in which it was asked for, the best first."""
    events: tuple[str, ...]
    """The identities of those of its messages that were feedback too."""
    sessions: int
    first_seen: datetime
    last_seen: datetime
    score: float
    explicit: bool
    """The user said that it is to last, so it gets a card and no question."""
    state: State = State.QUEUED
    asked_at: datetime | None = None
    worded_by: str = ""
    """The model that wrote `rule`, if one did."""

    def as_pattern(self) -> Pattern:
        """As `patterns` lists it."""
        seen = Tally(self.sessions, self.sessions)
        return Pattern(
            id=self.id,
            type="correction",
            source="user_nlp",
            title=self.words,
            tool="",
            category="",
            noise="",
            first_seen=self.first_seen,
            last_seen=self.last_seen,
            agents=self.agents,
            total=seen,
            recent=seen,
            verdict=self.state.value if self.state is State.DISMISSED else VERDICT,
            why=f"said {seen}; {_STANDS[self.state]}",
        )


_STANDS = {
    State.QUEUED: "it waits its turn to be put to you",
    State.ASKED: "you were asked whether to make it a rule",
    State.PROPOSED: "it was proposed as a rule",
    State.DISMISSED: "you said that it is not a rule",
}
