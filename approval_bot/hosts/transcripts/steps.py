"""What happened in an agent session, in the same form for every host.

Texts and raw arguments are as the transcript has them: redact whatever is stored or sent.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from approval_bot.core.evidence.event import Call

UNKNOWN_CALL = Call("", "{}")


@dataclass(frozen=True, slots=True)
class Origin:
    host: str
    agent: str
    session: str
    folder: str
    """Where the agent was working, if the transcript says."""
    repository: str = ""
    """The folder's remote, if the transcript says."""


# Steps are not frozen, which would make each take three times as long to build.
@dataclass(slots=True)
class Said:
    origin: Origin
    at: datetime
    speaker: Literal["user", "agent", "host"]
    """`host` is for what came under the user's name, and holds no words of a person."""
    text: str
    author: str = ""
    """Which user, where the host says."""
    stopped: Call | None = None
    """The call that the user stopped with these words."""


@dataclass(slots=True)
class Called:
    origin: Origin
    at: datetime
    call_id: str
    number: int
    """Counts the agent session's calls from 1."""
    call: Call
    raw_arguments: object
    """Whole, where those of `call` are redacted and clipped."""


@dataclass(slots=True)
class Returned:
    """A call ends once, however often its host reports that. One left running never does."""

    origin: Origin
    at: datetime
    call_id: str
    number: int
    """As in `Called`. It is 0, and `call` is unknown, if the call's start was not seen."""
    call: Call
    output: str
    failed: bool
    """Only the host's own mark counts."""
    exit_code: int | None = None
    """Of a failed call, where the host gives it apart from the output."""
    timed_out: bool = False
    harmless: bool = False
    """The host says that this exit code is an answer, as when nothing matched."""
    reported_as: str = ""
    """The id under which the host told of its end, if that is another."""


Step = Said | Called | Returned
