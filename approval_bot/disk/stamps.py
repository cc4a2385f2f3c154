"""Telling cheaply, without reading it, whether a file or a folder has changed."""

import hashlib
import os
import random
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from operator import attrgetter
from pathlib import Path

from approval_bot.disk.folders import LITTER

MOST_FILES = 5000
# Claude Code marks each plugin that a running session uses.
_SKIPPED = LITTER | {".git", ".in_use"}
PACKAGES = frozenset({"node_modules", ".venv"})
_NAME = attrgetter("name")
_COARSEST_TICK = 2
"""Seconds. Two changes within one tick of a file system's clock get the same time."""
_LISTING_LASTS = 300
"""Seconds at most, since a few file systems keep no times for folders."""


def of_file(path: Path | str) -> str:
    """Of a link, not of what it leads to. Empty if there is nothing."""
    try:
        status = os.lstat(path)
    except OSError:
        return ""
    # Unlike the time of the last write, that of the last change cannot be set back.
    return f"{status.st_size}-{status.st_ctime_ns}"


def of_folder(folder: Path | str, also_skipped: frozenset[str] = frozenset()) -> str:
    """It stays the same when the whole folder is moved."""
    try:
        if not stat.S_ISDIR(os.lstat(folder).st_mode):
            return of_file(folder)
    except OSError:
        return ""
    return _of_files(sorted(files_in(folder, also_skipped)))


class Listing:
    """For stamping one folder often. It is listed again only if a file may have come or gone."""

    def __init__(self, folder: str) -> None:
        self._top, self._until = folder, 0.0
        self._folders: list[tuple[str, str]] = []
        self._files: list[tuple[str, str]] = []

    def stamp(self) -> str:
        """As `of_folder`, for what is known to be a folder and no link."""
        now = time.monotonic()
        if now >= self._until or any(of_file(path) != was for path, was in self._folders):
            # Those made together must not all run out together.
            self._folders, self._until = [], now + _LISTING_LASTS * random.uniform(0.3, 1)
            self._files = sorted(islice(_walk(self._top, _SKIPPED, self._note), MOST_FILES))
        return _of_files(self._files)

    def _note(self, folder: str) -> None:
        stamp = of_file(folder)
        self._folders.append((folder, stamp))
        if not stamp or time.time() - int(stamp.rpartition("-")[2]) / 1e9 < _COARSEST_TICK:
            self._until = 0


def _of_files(files: list[tuple[str, str]]) -> str:
    listing = [(name, of_file(path)) for name, path in files]
    return hashlib.sha256(ascii(listing).encode()).hexdigest()[:24]


def size_of(folder: Path) -> int:
    size = 0
    for _, path in files_in(folder):
        with suppress(OSError):  # An install may be replacing the folder.
            size += os.lstat(path).st_size
    return size


def files_in(
    folder: Path | str, also_skipped: frozenset[str] = frozenset()
) -> Iterator[tuple[str, str]]:
    """The inner and the whole path of each file and link, those nearest the top first."""
    return islice(_walk(str(folder), _SKIPPED | also_skipped), MOST_FILES)


def _walk(
    top: str, skipped: frozenset[str], entering: Callable[[str], None] = lambda _: None
) -> Iterator[tuple[str, str]]:
    folders = [("", top)]
    for prefix, folder in islice(folders, MOST_FILES):
        entering(folder)
        try:
            with os.scandir(folder) as listed:
                entries = sorted(listed, key=_NAME)
        except OSError:
            continue
        for entry in entries:
            if entry.name in skipped:
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append((f"{prefix}{entry.name}/", entry.path))
            else:
                yield prefix + entry.name, entry.path
