"""The skills under a directory, at any depth at which a host would find them."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from approval_bot.core.naming import slug
from approval_bot.core.skill import MAIN
from approval_bot.core.target import Target

MAX_DEPTH = 6
# Hosts' and tools' own folders. Other hidden folders count, since Hermes loads them.
_NOT_SKILLS = frozenset(
    {".git", ".hub", ".archive", ".system", ".venv", "node_modules", "__pycache__"}
)


def on(target: Target, *, nested: bool = False) -> list[os.DirEntry[str]]:
    """A target's skills, the top level first. With no host, only those are sure to load."""
    depth = MAX_DEPTH if target.host or nested else 1
    found = (entry for root in target.roots for entry in entries(root, depth))
    top = str(target.skills_dir)
    return sorted(found, key=lambda entry: os.path.dirname(entry.path) != top)


def links_on(target: Target) -> list[Path]:
    """The links among the folders at the top of its skills directory."""
    return [Path(entry) for entry in entries(target.skills_dir, 1) if entry.is_symlink()]


def under(root: Path) -> Iterator[Path]:
    """Each folder that has a SKILL.md, and each link to a folder, which is not followed."""
    return map(Path, entries(root, MAX_DEPTH))


def entries(root: Path | str, depth: int) -> Iterator[os.DirEntry[str]]:
    try:
        with os.scandir(root) as listed:
            folders = [e for e in listed if e.name not in _NOT_SKILLS and e.is_dir()]
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return
    for entry in sorted(folders, key=lambda entry: entry.name):
        if entry.is_symlink() or os.access(f"{entry.path}/{MAIN}", os.F_OK, follow_symlinks=False):
            yield entry
        elif depth > 1:
            yield from entries(entry.path, depth - 1)


def find(roots: Iterable[Path], *names: str, depth: int = MAX_DEPTH) -> Path | None:
    slugs = set(map(slug, names))
    folders = (entry for root in roots for entry in entries(root, depth))
    return next((Path(entry) for entry in folders if slug(entry.name) in slugs), None)
