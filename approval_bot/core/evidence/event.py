"""What the learning loop learns from: one failure or piece of feedback."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

TRAINING_SESSION = "approval-bot-"
"""Starts the id of an agent session in which our trainer speaks, and not a person."""
SCRIPTED = "scripted"
"""Why feedback is set aside whose words a script sent."""


@dataclass(frozen=True, slots=True)
class Call:
    tool: str
    arguments: str
    """A JSON object, redacted, with long values clipped. A shell command is under `command`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """Every text is redacted and clipped, and the time is in UTC."""

    identity: str
    """The same wherever this event is seen. A later sighting may know more, such as the fix."""
    at: datetime
    agent: str
    type: str
    source: str
    context: str = ""
    signal: str
    """The error, or the user's sentence."""
    hint: str = ""
    heat: int = 1
    session: str = ""
    tool: str = ""
    """The tool that failed, or the last one used before the feedback."""
    category: str = ""
    project: str = ""
    """The folder that the agent worked in."""
    author: str = ""
    """Who gave the feedback, where the host says."""
    call_id: str = ""
    arguments: str = ""
    """As in `Call`."""
    exit_code: int | None = None
    fix: Call | None = None
    """The later call that did the same job and succeeded. Its arguments may be unchanged."""
    inserted: tuple[Call, ...] = ()
    """The successful calls between the last failure and `fix`."""
    next_words: str = ""
    """What the agent said on seeing the failure."""
    set_aside: str = ""
    """Why it teaches nothing, such as `user_stop`, `cancelled`, `timeout` or `harmless_exit`."""


@dataclass(frozen=True, slots=True)
class Typed:
    """A message that a user typed, out of its wrapping, redacted and clipped."""

    identity: str
    at: datetime
    agent: str
    session: str
    project: str
    text: str
    opening: bool = False
    """Nothing was said or done before it in its agent session."""
    event: str = ""
    """The identity of the feedback that it is, if any."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolUse:
    """An agent session used a tool. Sightings merge by the earliest `first` and latest `last`."""

    session: str
    tool: str
    agent: str
    project: str
    first: datetime
    last: datetime


def identity_of(*parts: object) -> str:
    text = "\0".join(map(str, parts))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


def is_unique(call_id: str) -> bool:
    """Long ids are random, and forks of an agent session repeat them. Short ones are counters."""
    return len(call_id) >= 24


def call_identity(session: str, call_id: str, signal: str) -> str:
    return identity_of(call_id) if is_unique(call_id) else identity_of(session, call_id, signal)


def feedback_identity(session: str, at: datetime, signal: str) -> str:
    """A hook sees no message id, and its clock differs a little from the transcript's."""
    return identity_of(session, at.date(), signal)
