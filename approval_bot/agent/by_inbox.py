"""The way to a gateway on this machine: letters into its inbox, and receipts out of it."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, Protocol

from approval_bot.agent import letters
from approval_bot.agent.letters import Answer
from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_id
from approval_bot.disk.home import Home
from approval_bot.disk.inbox import Inbox, Letter
from approval_bot.disk.locks import runs_in

RECEIPT_WAIT = 2.0
_LOOK_EVERY = 0.025


class StandIn(Protocol):
    """The gateway in this process, which only the approver's account can open.

    Making one reads every setting and loads most of the program.
    """

    def catch_up(self) -> dict[str, Any]:
        """Take the waiting letters as the bot would. Gives the route's state."""

    def capsules(self) -> Sequence[Mapping[str, Any]]: ...


class ByInbox:
    def __init__(self, home: Home, stand_in: Callable[[], StandIn]) -> None:
        self._home, self._inbox, self._stand_in = home, Inbox(home.inbox), stand_in

    def propose(self, letter: Letter) -> Answer:
        if not self._home.is_ours():
            self._inbox.send(letter)
            return self._await_receipt(letter)
        if self._bot_runs():
            # It has its scan and look-alike search warm, so it is ten times as quick.
            self._inbox.send(letter)
            if (answer := self._await_receipt(letter)).content["status"] != letters.QUEUED:
                return answer
            return self._await_receipt(letter, _catch_up(self._stand_in).caveat)
        return self._await_receipt(letter, self._hand_in(letter).caveat)

    def check_in(self, letter: Letter) -> Answer:
        if not self._home.is_ours():
            self._inbox.send(letter)
            return Answer(self._published_state())
        state, caveat = self._hand_in(letter)
        return Answer(state or self._published_state(), caveat)

    def outcome(self, proposal_id: str) -> Answer:
        if is_id(proposal_id):
            # The inbox first: a letter leaves it only once it has been taken.
            queued = self._inbox.holds(proposal_id)
            if receipt := self._inbox.receipt(proposal_id):
                return Answer(receipt)
            if queued:
                return Answer(letters.queued_receipt(proposal_id))
        raise Refused(
            f"No proposal has the id {proposal_id[:40]!r}.", "Use the id that `propose` printed."
        )

    def _bot_runs(self) -> bool:
        self._home.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with suppress(OSError):
            return runs_in(self._home.folder)
        return False

    def _hand_in(self, letter: Letter) -> Answer:
        stand_in = self._stand_in()  # First, so that a bad setting leaves no letter behind.
        self._inbox.send(letter)
        return _catch_up(lambda: stand_in)

    def _await_receipt(self, letter: Letter, caveat: str = "") -> Answer:
        deadline = time.monotonic() + RECEIPT_WAIT
        while not (receipt := self._inbox.receipt(letter.id)) and time.monotonic() < deadline:
            time.sleep(_LOOK_EVERY)
        return Answer(receipt or letters.queued_receipt(letter.id), caveat)

    def _published_state(self) -> dict[str, Any]:
        known = letters.last_route_state(self._inbox)
        written = datetime.fromisoformat(known["as_of"]).timestamp() if known["as_of"] else 0
        fresh = time.time() - written < letters.ROUTE_FRESH_SECONDS
        return known if fresh else known | letters.STOPPED


def _catch_up(stand_in: Callable[[], StandIn]) -> Answer:
    """The route's state, if the database could be opened. The letter is safe either way."""
    try:
        return Answer(stand_in().catch_up())
    except (Refused, OSError) as error:
        return Answer({}, f"it waits in the inbox, because: {error}")
