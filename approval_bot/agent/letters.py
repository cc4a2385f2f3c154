"""What agents' letters say. The sender checks them as the gateway will, to fail at once."""

from typing import Any, NamedTuple, Self

from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.disk.inbox import Inbox, Letter

PROPOSAL = "proposal"
CHECKIN = "checkin"
MAX_HOURS = 24 * 366

QUEUED = "queued"
REFUSED = "refused"
ROUTE = "route"
"""The receipt that holds the route's state."""
ROUTE_FRESH_SECONDS = 12 * 60
STOPPED = {
    "route_ok": False,
    "cause": "The bot is not running.",
    "remedy": "Start it with `approval-bot run`.",
}


class Proposing(NamedTuple):
    """A proposal's fields. Their order is part of the digest by which a repeat is known."""

    kind: str
    name: str = ""
    agent: str = ""
    reason: str = ""
    project: str = ""
    targets: tuple[str, ...] = ()

    def letter(self, bundle: Bundle) -> Letter:
        return Letter(PROPOSAL, self._asdict() | {"targets": list(self.targets)}, bundle)

    @classmethod
    def read(cls, letter: Letter) -> Self:
        agent = " ".join(letter.text("agent", 64).split())
        project = letter.text("project", 300)
        if not (agent + project).isprintable() or "<!--" in project:
            raise Refused("The agent or the project holds control characters.", "Use plain text.")
        kind, name, reason = map(letter.text, ("kind", "name", "reason"))
        return cls(kind, name, agent, reason, project, letter.texts("targets"))


class CheckingIn(NamedTuple):
    name: str
    note: str
    every: float
    """Hours until the job is next expected, or 0 for never."""

    def letter(self) -> Letter:
        return Letter(CHECKIN, self._asdict())

    @classmethod
    def read(cls, letter: Letter) -> Self:
        name = " ".join(letter.text("name", 64).split())
        note = " ".join(letter.text("note").split())
        hours = letter.fields.get("every", 24)
        if not name or not isinstance(hours, int | float) or not 0 <= hours <= MAX_HOURS:
            raise Refused("A check-in needs a name, and a period of at most a year.")
        return cls(name, note, hours)


class Answer(NamedTuple):
    """A receipt or the route's state, as `--json` prints it."""

    content: dict[str, Any]
    caveat: str = ""
    """Why it is late or may be out of date, to be passed on to the agent."""


def queued_receipt(letter_id: str) -> dict[str, str]:
    return {"id": letter_id, "status": QUEUED}


def refusal_receipt(letter: Letter, why: Refused) -> dict[str, str]:
    return {"id": letter.id, "status": REFUSED, "cause": why.cause, "remedy": why.remedy}


def last_route_state(inbox: Inbox) -> dict[str, Any]:
    return inbox.receipt(ROUTE) or {"pending": None, "as_of": None}
