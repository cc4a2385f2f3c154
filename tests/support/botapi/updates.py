"""The queue behind getUpdates. Its methods are called with the server's lock held."""

import threading
import time
from dataclasses import dataclass, field

from tests.support.botapi.errors import conflict

TAP_LIFETIME = 150
LIFETIME = 86_400
_ONLY_ON_REQUEST = ("chat_member", "message_reaction", "message_reaction_count")


@dataclass
class _Update:
    id: int
    kind: str
    content: dict
    expires: float


@dataclass
class _Poll:
    thread: threading.Thread = field(default_factory=threading.current_thread)
    ended_by: Exception | None = None


@dataclass(eq=False)
class Tap:
    """A tap on a button, and what the bot answered."""

    id: str
    wait: object = field(repr=False)
    made_at: float = field(default_factory=time.monotonic)
    answered_at: float | None = None
    text: str = ""
    alert: bool = False

    def answer(self, timeout=30):
        """Waits for the bot to stop the button's spinner, and gives the notice that it showed."""
        self.wait(lambda: self.answered_at, "an answer to the tap", timeout)
        return self.text


class Updates:
    def __init__(self, changed):
        self.next_id = 500_000_000
        """Set it lower to play the random id that follows a week of silence."""
        self.allowed = []
        self.webhook = ""
        self.queue = []
        self.parked = None
        self._changed = changed
        self._previous = (None, 0.0)

    def add(self, kind, content):
        wanted = kind in self.allowed if self.allowed else kind not in _ONLY_ON_REQUEST
        if wanted:
            lifetime = TAP_LIFETIME if kind == "callback_query" else LIFETIME
            self.queue.append(_Update(self.next_id, kind, content, time.monotonic() + lifetime))
            self.next_id += 1
        self._changed.notify_all()

    def age(self, seconds):
        for update in self.queue:
            update.expires -= seconds
            if "date" in update.content:
                update.content["date"] -= int(seconds)

    def end_poll(self, error):
        if self.parked:
            self.parked.ended_by = error
            self.parked = None
            self._changed.notify_all()

    def get(self, offset=0, limit=100, timeout=0, allowed=None):
        if self.webhook:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        if allowed is not None:
            self.allowed = allowed
        limit, timeout = self._throttle(offset, min(max(limit, 1), 100), min(timeout, 50))
        self._confirm(offset)
        if not self._alive() and timeout > 0:
            self._park(timeout)
        return [{"update_id": u.id, u.kind: u.content} for u in self._alive()[:limit]]

    def _throttle(self, offset, limit, timeout):
        now = time.monotonic()
        (previous, then), self._previous = self._previous, (offset, now)
        if offset == previous and now - then < 3:
            return 1 if now - then < 0.5 else limit, max(timeout, 3)
        return limit, timeout

    def _confirm(self, offset):
        head = self.queue[0].id if self.queue else self.next_id
        if offset < 0:
            self.queue = self.queue[offset:]
        elif head - 100_000 <= offset <= self.next_id + 10:
            self.queue = [update for update in self.queue if update.id >= offset]

    def _alive(self):
        self.queue = [update for update in self.queue if update.expires > time.monotonic()]
        return self.queue

    def _park(self, timeout):
        self.end_poll(
            conflict(
                "terminated by other getUpdates request; "
                "make sure that only one bot instance is running"
            )
        )
        poll = self.parked = _Poll()
        self._changed.notify_all()
        self._changed.wait_for(lambda: poll.ended_by or self.queue, timeout)
        if poll.ended_by:
            raise poll.ended_by
        self.parked = None
