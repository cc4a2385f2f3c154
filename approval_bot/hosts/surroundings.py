"""Where a host keeps all that shapes its agents. It is read from files, and runs no host."""

import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from approval_bot import hosts
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.surroundings.memories import Memory, memories_in
from approval_bot.core.surroundings.places import Place, Sort
from approval_bot.core.target import Target
from approval_bot.disk.files import MAX_TEXT_BYTES, follow_own_link, read_regular
from approval_bot.text.decoding import decode
from approval_bot.text.scrub import well_formed

_DEEPEST = 5
_REPLACED = ".orphaned_at"
"""Claude Code leaves an old version for a while, with this file in it."""


@dataclass(frozen=True)
class Package:
    """What a host's own records say that it installed into a skill's folder."""

    name: str
    """Empty for a skill that comes with the host."""
    version: str = ""


@dataclass(frozen=True)
class Remembered:
    memory: Memory
    file: str
    project: str
    """Empty if the agent has it everywhere."""


class Surroundings:
    in_state: tuple[Place, ...] = ()
    in_workspace: tuple[Place, ...] = ()
    """Beside the agent's skills directory."""
    in_project: tuple[Place, ...] = ()
    memory_placeholder = ""
    """A memory that shows its file to be the host's own template, not yet filled in."""
    keeps_plugin_versions = False
    """Each plugin's folder holds a folder for each version."""

    def state(self, target: Target) -> Path:
        """A target that was added by hand does not say where its host is."""
        return target.site.state if target.site else target.skills_dir.parent

    def places(self, target: Target) -> Iterator[tuple[str, Place]]:
        """Those that are the agent's wherever it works, each with its whole path."""
        bases = (self.state(target), self.in_state), (target.skills_dir.parent, self.in_workspace)
        for base, places in bases:
            yield from ((f"{base}/{place.path}", place) for place in places)

    def projects(self, target: Target) -> list[str]:
        """The folders in which, by the host's own records, the agent has worked."""
        return []

    def project_of_memory(self, file: str) -> str:
        return ""

    def package(self, folder: Path, before: Bundle, after: Bundle) -> Package | None:
        """None if no installer of the host's accounts for this change of a skill."""
        return None

    def plugin_version(self, folder: str) -> str | None:
        """The folder within a plugin's that is in use: empty for its own, and None for none."""
        if not self.keeps_plugin_versions:
            return ""
        with suppress(OSError, ValueError), os.scandir(folder) as entries:
            live = (
                e for e in entries if e.is_dir() and not os.path.exists(f"{e.path}/{_REPLACED}")
            )
            return max(live, key=lambda entry: (entry.stat().st_ctime_ns, entry.name)).name
        return None

    def switch_plugin(self, target: Target, folder: Path, *, on: bool) -> bool:
        """False if the host has no setting for it that we can write."""
        return False

    def memories(self, target: Target) -> Iterator[Remembered]:
        """All that the agent remembers now."""
        for path, place in self.places(target):
            for file in found_in(path, place) if place.sort is Sort.MEMORY else ():
                project = self.project_of_memory(file)
                yield from (Remembered(one, file, project) for one in memories_in(text_at(file)))


def found_in(path: str, place: Place) -> list[str]:
    if not os.path.exists(path):
        return []
    if not place.pattern:
        return [path]
    # A true `**` would never come out of links that lead in a circle.
    patterns = {place.pattern.replace("**/", "*/" * depth) for depth in range(_DEEPEST)}
    hidden = place.sort is not Sort.PLUGIN
    names = (n for one in patterns for n in glob.glob(one, root_dir=path, include_hidden=hidden))
    return sorted(f"{path}/{name}" for name in names if name == well_formed(name))


def text_at(file: Path | str, most_bytes: int = MAX_TEXT_BYTES) -> str:
    """Empty if it cannot be read."""
    try:
        return decode(read_regular(follow_own_link(Path(file)), most_bytes)[0])
    except (OSError, ValueError, Refused):
        return ""


def surroundings_of(target: Target) -> Surroundings:
    """A target with no host has only its skills and its boot file."""
    return hosts.named(target.host).surroundings if target.host else Surroundings()
