"""What a visit to a host asks and finds, as far as we keep it between visits."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from approval_bot.core.bundle import Bundle, File

BARE = "loaded without its description"
"""How the proof of a skill begins when the host lists only its name."""
PROJECT_RULES = "project rules"
"""The check that a hook tells each agent session its project's rules. It is passed or absent."""


@dataclass(frozen=True)
class Wanted:
    """Something installed, which a fresh agent session should get."""

    proposal: str
    since: datetime
    skill: str = ""
    folder: Path = Path()
    rule: str = ""
    """A gene's line in the boot block."""
    guard: bool = False
    project: str = ""
    """Where a hook gives the rule, if the boot block does not."""

    @property
    def file(self) -> Path:
        return self.folder / "SKILL.md"


@dataclass(frozen=True)
class Turn:
    """A real turn, to see whether the agent reads a skill."""

    skill: Wanted
    prompt: str


@dataclass(frozen=True)
class Tried:
    proposal: str
    prompt: str
    read: bool | None
    note: str
    """The agent's reply, or why there was no turn."""


@dataclass(frozen=True)
class Memory:
    """Whole entries that leave and join one of the host's memory files."""

    file: str
    remove: tuple[str, ...]
    add: tuple[str, ...]

    def bundle(self) -> Bundle:
        text = json.dumps(asdict(self), indent=2, ensure_ascii=False)
        return Bundle.of([File("change.json", text.encode())])


@dataclass(frozen=True)
class HostCheck:
    """One thing that `doctor` checks."""

    name: str
    cause: str = ""
    remedy: str = ""
