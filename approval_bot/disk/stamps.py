"""Telling cheaply, without reading it, whether a file or a folder has changed."""

import hashlib
import os
import stat
from collections.abc import Iterator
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
    return of_contents(folder, also_skipped)


def of_contents(folder: Path | str, also_skipped: frozenset[str] = frozenset()) -> str:
    """As `of_folder`, for what is known to be a folder and no link."""
    listing = [(name, of_file(path)) for name, path in files_in(folder, also_skipped)]
    listing.sort()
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
    skipped = _SKIPPED | also_skipped if also_skipped else _SKIPPED
    return islice(_walk(str(folder), skipped), MOST_FILES)


def _walk(top: str, skipped: frozenset[str]) -> Iterator[tuple[str, str]]:
    folders = [("", top)]
    for prefix, folder in islice(folders, MOST_FILES):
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
