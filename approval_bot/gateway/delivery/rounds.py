"""When to try again what has failed, without keeping anything else waiting."""

import time
from datetime import datetime, timedelta

from approval_bot.core.times.backoff import pause_after

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 30.0


class Rounds:
    """What fails sits out the rest of its round. The pause between rounds grows."""

    def __init__(self) -> None:
        self._failed: set[int] = set()
        self._held: dict[int, tuple[datetime, timedelta]] = {}
        self._in_a_row = 0
        self._next: float | None = None
        self.spoilt = False
        """Whether anything has failed in this round."""

    def fail(self, message: int | None = None) -> None:
        self.spoilt = True
        if message is not None:
            self._failed.add(message)

    def hold(self, message: int, now: datetime, seconds: float) -> None:
        """Leave it out for as long as the server asks, however many rounds that is."""
        self._held[message] = (now, timedelta(seconds=seconds))

    def sitting_out(self, now: datetime) -> set[int]:
        self._held = {m: (at, span) for m, (at, span) in self._held.items() if abs(now - at) < span}
        return self._failed | self._held.keys()

    def finish(self) -> None:
        """All that could be tried has been."""
        if not self.spoilt:
            self._in_a_row = 0
        elif self._next is None:
            self._in_a_row += 1
            self._next = time.monotonic() + pause_after(self._in_a_row, FIRST_PAUSE, LONGEST_PAUSE)

    def begin_if_due(self) -> bool:
        if self._next is None or time.monotonic() < self._next:
            return False
        self._failed, self._next, self.spoilt = set(), None, False
        return True

    def hurry(self) -> None:
        if self.spoilt:
            self._next = time.monotonic()

    def seconds_left(self) -> float | None:
        return None if self._next is None else max(self._next - time.monotonic(), 0.001)
