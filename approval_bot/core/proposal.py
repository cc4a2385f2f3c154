"""A proposal: what is asked for, and the states that it can be in."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from approval_bot.core.bundle import Bundle
from approval_bot.core.message import Line
from approval_bot.core.review.warnings import Finding
from approval_bot.core.target import Audience


class Status(StrEnum):
    QUEUED = "queued"
    """Still a letter in the inbox. No stored proposal has this status."""
    PENDING = "pending"
    REJECTED = "rejected"
    SUPERSEDED = "superseded"
    WITHDRAWN = "withdrawn"
    APPROVED = "approved"
    INSTALLED = "installed"
    UNDONE = "undone"


TRANSITIONS: Mapping[Status, set[Status]] = {
    Status.PENDING: {Status.APPROVED, Status.REJECTED, Status.SUPERSEDED, Status.WITHDRAWN},
    Status.APPROVED: {Status.INSTALLED, Status.SUPERSEDED, Status.UNDONE},
    Status.INSTALLED: {Status.UNDONE},
    Status.REJECTED: {Status.PENDING},
    Status.UNDONE: {Status.PENDING},
    Status.SUPERSEDED: {Status.PENDING},
}


@dataclass(frozen=True)
class Actor:
    """Who did something, and through which route."""

    name: str
    route: str
    id: str = ""


BOT = Actor("approval-bot", "automatic")
TERMINAL = "terminal"


@dataclass(frozen=True)
class Provenance:
    """What a rule was learned from. One that was simply proposed has the defaults."""

    type: str = "correction"
    origin: str | None = None
    """The failure or the feedback. With none, the proposal's reason stands for it."""
    context: str | None = None
    occurrences: int = 1
    last_seen: datetime | None = None
    pattern: str = ""
    worked: bool = False
    """Its action was seen to succeed."""
    imported_id: str = ""


@dataclass(frozen=True)
class Draft:
    """A proposal before intake. Its kind fills in the name, key and summary if they are empty."""

    kind: str
    bundle: Bundle
    name: str = ""
    key: str = ""
    summary: str = ""
    agent: str = ""
    reason: str = ""
    targets: tuple[str, ...] = ()
    """Empty for those of the project, else those of the agent, else the default."""
    project: str = ""
    route: str = "inbox"
    """How it reached us, for the record."""
    account: str = ""
    other_agents: tuple[str, ...] = ()
    evidence: tuple[Line, ...] = ()
    subject: str = ""
    """What it acts on, where its name does not say: a retired gene's id, a note's file."""
    provenance: Provenance = Provenance()
    reworded_from: tuple[str, ...] = ()
    """The hashes of the wordings that the approver edited it from."""
    by_approver: bool = False
    """The approver wrote it, and no agent proposed it."""
    by_default: bool = False
    """Intake found nothing in it that says where it goes."""
    hold: bool = False
    """The proposer names it in a list of its own, so its card can wait a day."""

    @property
    def is_approvers(self) -> bool:
        """Whether the approver wrote it or reworded it."""
        return self.by_approver or bool(self.reworded_from)


@dataclass(frozen=True)
class LookAlike:
    name: str
    state: str
    id: str
    opposite: bool


@dataclass(frozen=True)
class Proposal:
    id: str
    kind: str
    name: str
    key: str
    summary: str
    hash: str
    essence: str
    agent: str
    account: str
    route: str
    reason: str
    project: str
    targets: tuple[str, ...]
    evidence: tuple[Line, ...]
    subject: str
    provenance: Provenance
    reworded_from: tuple[str, ...]
    warnings: tuple[Finding, ...]
    look_alikes: tuple[LookAlike, ...]
    created_at: datetime
    """When its first revision arrived."""
    status: Status = Status.PENDING
    replaces: str = ""
    replaced_by: str = ""
    decided_at: datetime | None = None
    decided_by: str = ""
    decided_via: str = ""
    decision_reason: str = ""
    snoozed_until: datetime | None = None
    by_approver: bool = False
    by_default: bool = False
    edition: int = 0
    """How often the approver has changed who gets it."""

    @property
    def proposer(self) -> str:
        return self.agent or self.account

    @property
    def audience(self) -> Audience:
        return Audience(frozenset(self.targets), self.project)

    def overdue(self, now: datetime, patience: timedelta) -> bool:
        return self.status is Status.PENDING and now - self.created_at > patience


class Step(StrEnum):
    """How far a proposal has come on one target."""

    PLANNED = "planned"
    WAITING = "waiting"
    DONE = "done"
    UNDOING = "undoing"
    UNDONE = "undone"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Install:
    proposal: str
    target: str
    step: Step
    base: str | None
    """The hash of what was there when the proposal was made, and of what undo brings back."""
    error: str
    held_up: bool
    """It has been tried, and has failed or waits for someone else."""
    done_at: datetime | None
    loaded: bool | None
    load_note: str


@dataclass(frozen=True)
class Installed:
    """One thing that agents have now."""

    kind: str
    name: str
    id: str | None
    """None for a skill that did not come through the gate."""
    targets: tuple[str, ...]
    locked: bool


@dataclass(frozen=True)
class Entry:
    """One line of the record."""

    at: datetime
    action: str
    who: str
    route: str
    detail: str
    proposal: str
    kind: str
    name: str
    hash: str
