"""The sorts of place from which a host takes its agents' behaviour."""

from dataclasses import dataclass
from enum import StrEnum


class Sort(StrEnum):
    SKILL = "skill"
    BLOCK = "block"
    """Our approved rules, within a boot file."""
    PLUGIN = "plugin"
    INSTRUCTIONS = "instructions"
    MEMORY = "memory"
    DIARY = "diary"
    """An agent's running notes, which it searches but is not given."""


@dataclass(frozen=True)
class Place:
    sort: Sort
    path: str
    """A file, or a folder, from the host's own folder, an agent's workspace or a project."""
    pattern: str = ""
    """The glob that finds each file or plugin in that folder. Skills need none."""
