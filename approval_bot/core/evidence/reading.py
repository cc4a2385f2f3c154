"""What a reader found in one step through a transcript, an events file or a `.learnings` file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from approval_bot.core.evidence.event import Event, ToolUse, Typed

Cursors = Mapping[str, str]
"""How far each source was read: the `source` and `cursor` of its last stored reading."""


@dataclass(frozen=True, slots=True)
class BadLine:
    place: str
    """Such as `events.jsonl:12`, with the file's whole path."""
    cause: str


@dataclass(frozen=True, kw_only=True)
class OldGene:
    """A rule that Feedback Learning had promoted, with the fields of its version 2 schema.

    One of the type `capsule` has the problem for its condition, and a step on each line.
    """

    id: str
    status: str
    origin: str
    type: str
    condition: str
    action: str
    context: str
    agents: tuple[str, ...]
    occurrences: int
    last_seen: str | None
    promoted_at: str | None
    expires: str | None

    def has_expired(self, now: datetime) -> bool:
        return bool(self.expires and datetime.fromisoformat(self.expires) <= now)

    @property
    def active(self) -> bool:
        return self.status in ("active", "stale")


@dataclass(slots=True, kw_only=True)
class Reading:
    """Store all of it and its cursor in one transaction."""

    source: str

    cursor: str = ""
    """Opaque. Empty when there is nothing to remember."""
    events: list[Event] = field(default_factory=list)
    """These include failed calls that are set aside, and earlier events that gained a fix."""
    uses: list[ToolUse] = field(default_factory=list)
    typed: list[Typed] = field(default_factory=list)
    heard: list[tuple[str, datetime]] = field(default_factory=list)
    """The agent session and time of each message under the user's name, typed or not."""
    repositories: dict[str, str] = field(default_factory=dict)
    """Each project's remote, where the transcript names it."""
    not_understood: Mapping[str, int] = field(default_factory=dict)
    """How many records there were of each kind that we do not know."""
    unread: bool = False
    """The source is named like one that we read, and is in no format that we know."""
    genes: list[OldGene] = field(default_factory=list)
    bad_lines: list[BadLine] = field(default_factory=list)
    entries: int = 0
    """New entries in an events or `.learnings` file."""
    failed_calls: int = 0
    """New calls that a transcript marks as failed."""
    unmarked_failures: int = 0
    """New calls that failed, though the transcript does not say so."""
    problem: str = ""
    """Why the source could not be read, with the remedy."""
