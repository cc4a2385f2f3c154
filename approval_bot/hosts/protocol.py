"""What every host can be asked, and the values that it answers with."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused


@dataclass(frozen=True)
class Site:
    """One agent of a host, and where its things are."""

    host: str
    agent: str
    state: Path
    skills_dir: Path
    boot_file: Path
    program: str
    env: Mapping[str, str]
    """All that the host's code gets to see of our environment."""
    own_skills: tuple[Path, ...] = ()
    """Other folders into which this agent writes skills."""
    shared_skills: tuple[Path, ...] = ()
    """Folders that it loads from and that are not its alone. They are only watched."""
    transcripts: tuple[Path, ...] = ()
    news: tuple[Path, ...] = ()
    """When one of these changes, the host may have something new to say."""
    busy_news: tuple[Path, ...] = ()
    """The same, but these change all day, so they count only while a card is open."""


@dataclass(frozen=True)
class Setting:
    """A value in one of the host's JSON or YAML files."""

    file: Path
    keys: tuple[str, ...]
    value: Any
    purpose: str
    in_list: bool = False
    """The value joins a list at `keys`, beside whatever the user has there."""


@dataclass(frozen=True)
class Wanted:
    """Something installed, which a fresh agent session should get."""

    proposal: str
    since: datetime
    skill: str = ""
    folder: Path = Path()
    rule: str = ""
    """A gene's line in the boot block."""

    @property
    def file(self) -> Path:
        return self.folder / "SKILL.md"


@dataclass(frozen=True)
class Proof:
    loaded: bool | None
    """None when it could not be verified."""
    note: str
    """The host's line, or the cause."""


@dataclass(frozen=True)
class RealTurn:
    """Whether the agent read the skill when given a task, and what it said."""

    read: bool
    reply: str


@dataclass(frozen=True)
class Waiting:
    """One change in the host's own queue, as it would finally be."""

    records: Mapping[str, str]
    """The id of each record behind it, and a hash that changes when the record does."""
    kind: Literal["skill", "removal", "memory"]
    name: str
    bundle: Bundle = field(default_factory=Bundle)
    reason: str = ""
    problem: str = ""
    """Why its final bytes cannot be worked out."""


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
class Link:
    """One thing that `doctor` checks."""

    name: str
    cause: str = ""
    remedy: str = ""


class Host(ABC):
    """Each method runs the host or reads its files, so only a host worker may call one."""

    after_connecting = ""
    """What the user must still do before the hooks run."""

    @abstractmethod
    def discover(self, environ: Mapping[str, str]) -> list[Site]: ...

    @abstractmethod
    def probe(self, site: Site, wanted: Sequence[Wanted], inbox: Path) -> list[Proof]:
        """Whether a fresh agent session gets each of these. It spends no tokens."""

    @abstractmethod
    def real_turn(self, site: Site, skill: Wanted, prompt: str) -> RealTurn: ...

    def prepare(self, site: Site) -> None:  # noqa: B027 (most hosts need nothing)
        """Let the host make those of its own files that ours would otherwise take the place of."""

    def hooks(self, site: Site, command: str) -> list[Setting]:
        return []

    def proposing(self, site: Site) -> list[Setting]:
        """What makes the host propose its changes instead of applying them."""
        return []

    def waiting(self, site: Site) -> list[Waiting]:
        return []

    def close(self, site: Site, decided: Waiting, reason: str) -> None:
        """Take a decided change out of the host's queue, but no record that has changed since."""
        raise Refused("This host has no queue.")

    def remember(self, site: Site, change: Memory) -> None:
        """Safe to repeat."""
        raise Refused("This host's memory cannot be written.")

    def links(self, site: Site) -> list[Link]:
        """Checks that only this host needs."""
        return []

    def telegram_settings(self, site: Site) -> list[str]:
        """Each text in which the host may keep a Telegram token."""
        return []

    def scheduled(self, site: Site) -> str:
        """The text of the host's enabled scheduled jobs."""
        return ""


def rule_proof(rule: str, prompt: str, cause: str) -> Proof:
    return Proof(True, rule) if rule in prompt else Proof(False, cause)


def shadowed(by: object) -> Proof:
    return Proof(False, f"Shadowed by {by}, which has the same name. Remove or rename one.")
