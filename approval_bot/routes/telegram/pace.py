"""Keeps what we send within Telegram's rate limits."""

import time
from collections.abc import Callable

PER_MINUTE_IN_PRIVATE = 60
PER_MINUTE_IN_GROUP = 20


class Pace:
    """A short burst, then even steps, so that no minute holds more than `per_minute`.

    Spending a whole minute's share at once would leave a tapped card unedited for that long.
    """

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        burst = min(5, per_minute // 4)
        self._step = 60 / (per_minute - burst)
        self._credit = burst * self._step
        self._clock = clock
        self._paid_until = clock()

    def wait(self) -> float:
        """Seconds until the next message may go."""
        return max(0, self._paid_until - self._credit - self._clock())

    def spend(self) -> None:
        self._paid_until = max(self._paid_until, self._clock()) + self._step
