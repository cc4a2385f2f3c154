"""`propose`, `show`, `checkin` and `flush` on a machine whose gateway is elsewhere."""

import sys
from typing import Any

from approval_bot.agent.http import Client, TokenRefused, Unreachable
from approval_bot.agent.queue import Queue
from approval_bot.agent.settings import Remote
from approval_bot.capture import outgoing
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_id
from approval_bot.core.review.visible import visible
from approval_bot.disk.inbox import Letter
from approval_bot.gateway.intake import checkins, letters


class RemoteGateway:
    def __init__(self, settings: Settings, env_file: str | None) -> None:
        self._queue, self._env_file = Queue.of(settings), env_file
        self._inbox = self._queue.inbox
        self._client = Client(settings.group(Remote))

    def __enter__(self) -> "RemoteGateway":
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()
        if not self._queue.is_empty():
            outgoing.start_sender(str(self._inbox.folder), self._env_file)

    def propose(self, letter: Letter) -> dict[str, Any]:
        self._inbox.send(letter)
        if down := self._send_letters():
            _warn(f"{down.cause} It is queued on this machine, and will be sent.")
        return self._inbox.receipt(letter.id) or letters.queued_receipt(letter.id)

    def check_in(self, letter: Letter) -> dict[str, Any]:
        """The route's state. An unreachable gateway is a broken route."""
        self._inbox.send(letter)
        down = self._send_letters()
        known = self._inbox.receipt(checkins.ROUTE) or {"pending": None, "as_of": None}
        if down:
            return known | {"route_ok": False, "cause": down.cause, "remedy": down.remedy}
        return known

    def show(self, proposal_id: str) -> dict[str, Any]:
        down = self._send_letters()
        known = self._inbox.receipt(proposal_id) if is_id(proposal_id) else None
        if known and known["status"] == letters.REFUSED:
            return known
        if not down:
            try:
                return self._fetch(proposal_id)
            except Unreachable as error:
                down = error
        if self._inbox.holds(proposal_id):
            known = letters.queued_receipt(proposal_id)
        if not known:
            raise down
        _warn(f"{down.cause} This is what was last known.")
        return known

    def flush(self) -> dict[str, int]:
        """Raises unless the queue is then empty."""
        taken, refused = self._queue.send_letters(self._client)
        events = self._queue.send_events(self._client)
        # Even with nothing queued, this proves the address and the token.
        self._client.post("/v1/events", "accepted", {"events": []})
        return {"sent": taken + events, "refused": refused}

    def _fetch(self, proposal_id: str) -> dict[str, Any]:
        if not is_id(proposal_id):
            raise Refused(f"{proposal_id[:40]!r} is not an id.", "Check it against `propose`.")
        receipt = self._client.get(f"/v1/proposals/{proposal_id}", "hash")
        self._inbox.write_receipt(proposal_id, receipt)
        return receipt

    def _send_letters(self) -> Unreachable | None:
        try:
            self._queue.send_letters(self._client)
        except Unreachable as down:
            return down
        except TokenRefused as refusal:
            raise Refused(refusal.cause, f"{refusal.remedy} What is queued is kept.") from None
        return None


def _warn(text: str) -> None:
    print(f"approval-bot: {visible(text)}", file=sys.stderr)
