"""For a worker that looks every few seconds: skip the costly part while nothing has changed."""

import time
from dataclasses import dataclass, field

LONGEST_LULL = 60
"""Seconds. What only time brings about is noticed after this long at the latest."""


@dataclass
class Lull:
    linger: float = 0
    """For so many seconds after a change, every look is a full one."""
    _signs: object = field(default=None, init=False)
    _changed_at: float = field(default=0, init=False)
    _until: float = field(default=0, init=False)

    def lasts(self, *signs: object) -> bool:
        """`signs` are cheap to read, and differ whenever a full look could find something new."""
        if signs != self._signs:
            self._signs, self._changed_at, self._until = signs, time.monotonic(), 0
        return time.monotonic() < self._until

    def looked(self) -> None:
        """Say so only after a full look that worked, so that one that failed is tried again."""
        now = time.monotonic()
        if now - self._changed_at >= self.linger:
            self._until = now + LONGEST_LULL
