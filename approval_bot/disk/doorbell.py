"""How other processes wake the bot: a letter comes into the inbox, or a commit writes to a file."""

from contextlib import suppress
from pathlib import Path


def bell_in(home: Path) -> Path:
    """In a folder of its own, so that nothing else there wakes the bot."""
    return home / "locks" / "bell" / "commit"


def ring(home: Path) -> None:
    # It fails if no bot has run here yet. One that misses a ring soon looks anyway.
    with suppress(OSError), bell_in(home).open("r+b") as bell:
        bell.write(b"!")
