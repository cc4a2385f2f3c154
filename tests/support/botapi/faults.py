"""What goes wrong on the way: staged failures, and Telegram's flood control."""

import math
import time
from dataclasses import dataclass

from tests.support.botapi.errors import ApiError, too_many_requests


@dataclass
class Fault:
    method: str
    times: float
    error: ApiError | None = None
    drop_reply: bool = False
    delay: float = 0
    containing: str = ""

    def strikes(self, method, given):
        aimed = self.method.lower() in ("*", method.lower()) and self.containing in str(given)
        if aimed and self.times > 0:
            self.times -= 1
            return True
        return False

    def end(self):
        self.times = 0


class Flood:
    """Off until `enforced`. The limits are published only roughly, and allow short bursts."""

    def __init__(self):
        self.enforced = False
        self._sent = []

    def spend(self, chat):
        if not self.enforced:
            return
        now = time.monotonic()
        here = [at for at, to in self._sent if to is chat]
        limits = [([at for at, _ in self._sent], 30, 1), (here, 10, 5), (here, 65, 60)]
        if not chat.private:
            limits.append((here, 20, 60))
        for times, most, seconds in limits:
            if len(times) >= most and now - times[-most] < seconds:
                raise too_many_requests(math.ceil(times[-most] + seconds - now))
        self._sent.append((now, chat))
