"""Empty a remote agent's queue in the background. `capture.outgoing` starts this process."""

import fcntl
import os
import sys
import time
from contextlib import closing
from pathlib import Path

from approval_bot.core.times.backoff import pause_after

LOCK = 0
LINGER = 30
"""Seconds to stay with nothing to send, so that a busy agent does not start one for each event."""
LIFETIME = 24 * 3600
LOOK_EVERY = 1
LONGEST_PAUSE = 60


def keep_sending(folder: Path, env_file: str | None) -> None:
    from approval_bot.agent.connection import Connection, Unreachable
    from approval_bot.agent.queue import Queue
    from approval_bot.agent.settings import Remote
    from approval_bot.config import Settings
    from approval_bot.disk.inbox import Inbox

    queue, failures = Queue(Inbox(folder)), 0
    started = busy = time.monotonic()
    while time.monotonic() - started < LIFETIME and folder.is_dir():
        if not queue.is_empty():
            settings = Settings.load(env_file)  # Afresh, since the address may have been mended.
            remote = settings.group(Remote)
            if not remote.api_url or Queue.of(settings).inbox.folder.name != folder.name:
                return
            try:
                with closing(Connection(remote)) as connection:
                    queue.send_letters(connection)
                    queue.send_events(connection)
                failures = 0
            except Unreachable:
                failures += 1
            busy = time.monotonic()
        elif time.monotonic() - busy > LINGER:
            # Whoever queued something while we held the lock counts on us to send it.
            fcntl.flock(LOCK, fcntl.LOCK_UN)
            if queue.is_empty():
                return
            fcntl.flock(LOCK, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(pause_after(failures + 1, LOOK_EVERY, LONGEST_PAUSE))


def main() -> None:
    # Before the heavy imports: let go of the host's pipes, and give way to its turn.
    os.closerange(3, 1024)
    os.nice(10)
    os.ftruncate(LOCK, 0)
    os.pwrite(LOCK, f"{os.getpid()}\n".encode(), 0)
    try:
        keep_sending(Path(sys.argv[1]), next(iter(sys.argv[2:]), None))
    except Exception:
        # A refused token, say, which `propose` and `flush` report. Keeping the lock for a while
        # stops every event from starting a process that would fail in the same way.
        time.sleep(LINGER)


if __name__ == "__main__":
    main()
