"""Locks between processes. The system frees them when their holder dies."""

import fcntl
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

RUN_LOCK = "run.lock"


@contextmanager
def try_lock(path: Path) -> Iterator[bool]:
    """Gives False, at once, if someone else holds it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            held = False
        else:
            held = os.fstat(file.fileno()).st_nlink > 0  # Else its holder has just removed it.
        yield held


def remove_if_free(path: Path) -> None:
    with suppress(OSError), try_lock(path) as free:
        if free:
            path.unlink()


def runs_in(home: Path) -> bool:
    """Whether a bot is running there."""
    with try_lock(home / RUN_LOCK) as free:
        return not free


@asynccontextmanager
async def locked(path: Path) -> AsyncIterator[None]:
    import asyncio  # Here, because `propose` asks `runs_in` inside an agent's turn.

    while True:
        with try_lock(path) as held:
            if held:
                yield
                return
        await asyncio.sleep(0.02)
