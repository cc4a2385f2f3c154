"""The way to a gateway on another machine: a queue on disk, which is emptied into its API."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from approval_bot.agent import letters
from approval_bot.agent.connection import Connection, TokenRefused, Unreachable
from approval_bot.agent.letters import Answer
from approval_bot.agent.queue import Queue
from approval_bot.agent.settings import Remote
from approval_bot.capture import outgoing
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_id
from approval_bot.disk.inbox import Letter


class ByHttp:
    def __init__(self, env_file: str | None) -> None:
        settings = Settings.load(env_file)
        self._remote, self._env_file = settings.group(Remote), env_file
        self._queue = Queue.of(settings)
        self._inbox = self._queue.inbox

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """What is still queued afterwards is left to a sender in the background."""
        with closing(Connection(self._remote)) as connection:
            try:
                yield connection
            finally:
                if not self._queue.is_empty():
                    outgoing.start_sender(str(self._inbox.folder), self._env_file)

    def propose(self, letter: Letter) -> Answer:
        down = self._send(letter)
        caveat = f"{down.cause} It is queued on this machine, and will be sent." if down else ""
        return Answer(self._inbox.receipt(letter.id) or letters.queued_receipt(letter.id), caveat)

    def check_in(self, letter: Letter) -> Answer:
        """An unreachable gateway is a broken route."""
        down = self._send(letter)
        broken = {"route_ok": False, "cause": down.cause, "remedy": down.remedy} if down else {}
        return Answer(letters.last_route_state(self._inbox) | broken)

    def outcome(self, proposal_id: str) -> Answer:
        with self.connected() as connection:
            down = self._send_letters(connection)
            known = self._inbox.receipt(proposal_id) if is_id(proposal_id) else None
            if known and known["status"] == letters.REFUSED:
                return Answer(known)
            if not down:
                try:
                    return Answer(self._fetch(connection, proposal_id))
                except Unreachable as error:
                    down = error
            if self._inbox.holds(proposal_id):
                known = letters.queued_receipt(proposal_id)
        if not known:
            raise down
        return Answer(known, f"{down.cause} This is what was last known.")

    def flush(self) -> dict[str, int]:
        """Raises unless the queue is then empty."""
        with self.connected() as connection:
            taken, refused = self._queue.send_letters(connection)
            events = self._queue.send_events(connection)
            # Even with nothing queued, this proves the address and the token.
            connection.post("/v1/events", "accepted", {"events": []})
        return {"sent": taken + events, "refused": refused}

    def _fetch(self, connection: Connection, proposal_id: str) -> dict[str, Any]:
        if not is_id(proposal_id):
            raise Refused(f"{proposal_id[:40]!r} is not an id.", "Check it against `propose`.")
        receipt = connection.get(f"/v1/proposals/{proposal_id}", "hash")
        self._inbox.write_receipt(proposal_id, receipt)
        return receipt

    def _send(self, letter: Letter) -> Unreachable | None:
        with self.connected() as connection:
            self._inbox.send(letter)
            return self._send_letters(connection)

    def _send_letters(self, connection: Connection) -> Unreachable | None:
        try:
            self._queue.send_letters(connection)
        except Unreachable as down:
            return down
        except TokenRefused as refusal:
            raise Refused(refusal.cause, f"{refusal.remedy} What is queued is kept.") from None
        return None
