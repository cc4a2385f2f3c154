"""What every host can be asked, and the values that it answers with."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from approval_bot import hosts
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.core.visit import BARE, HostCheck, Memory, Wanted

PRE_CALL = "stop the calls that your guards match"
"""The purpose of the hook that guards need."""
AT_START = "give each project its own rules"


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


class Driver(ABC):
    """Each method runs the host or reads its files, so only a host worker may call one."""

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

    def permissions(self, site: Site, commands: Sequence[str]) -> list[Setting]:
        """What lets the agent run the commands that begin like these, without asking."""
        return []

    def other_settings(self, site: Site) -> list[Path]:
        """Files that we never add to, but to which someone may have moved our entries."""
        return []

    def hook_files(self, site: Site) -> dict[Path, bytes]:
        """Files of ours that its hooks need."""
        return {}

    def without_trust(self, site: Site) -> dict[Path, bytes]:
        """Each file in which it has noted that our hooks are trusted, without those notes."""
        return {}

    def why_no_guards(self, site: Site) -> str:
        """Why it would skip the pre-call hook that its settings hold, with the remedy."""
        about_hooks = (one for one in self.checks(site) if one.name in ("hooks", "trust"))
        return next((f"{one.cause} {one.remedy}" for one in about_hooks if one.cause), "")

    def proposing(self, site: Site) -> list[Setting]:
        """What makes the host propose its changes instead of applying them. It may refuse."""
        return []

    def waiting(self, site: Site) -> list[Waiting]:
        return []

    def close(self, site: Site, decided: Waiting, reason: str) -> None:
        """Take a decided change out of the host's queue, but no record that has changed since."""
        raise Refused("This host has no queue.")

    def remember(self, site: Site, change: Memory) -> None:
        """Safe to repeat."""
        raise Refused("This host's memory cannot be written.")

    def checks(self, site: Site) -> list[HostCheck]:
        """Checks that only this host needs. One takes the place of a common one of its name."""
        return []

    def untested(self, site: Site) -> list[str]:
        """Which of its databases are of a version that no test has met.

        It refuses if one lacks what we need.
        """
        host = hosts.named(site.host)
        if not (schema := host.transcripts.schema):
            return []
        return [found for path in site.transcripts for found in schema.untested(path, host.title)]

    def telegram_settings(self, site: Site) -> list[str]:
        """Each text in which the host may keep a Telegram token."""
        return []

    def scheduled(self, site: Site) -> str:
        """The text of the host's enabled scheduled jobs."""
        return ""


def command_hooks(file: Path, command: str, purposes: Mapping[str, str]) -> list[Setting]:
    """A hook for each event, in the form that Claude Code and Codex share."""
    hook = {"hooks": [{"type": "command", "command": command, "timeout": 10}]}
    return [Setting(file, ("hooks", event), hook, why, True) for event, why in purposes.items()]


def rule_proof(rule: str, prompt: str, cause: str) -> Proof:
    return Proof(True, rule) if rule in prompt else Proof(False, cause)


def bare(title: str, remedy: str) -> Proof:
    why = f"{title}'s list of skills is over its budget"
    return Proof(True, f"{BARE}: {why}. Remove some skills, or {remedy}.")


def shadowed(by: object) -> Proof:
    return Proof(False, f"Shadowed by {by}, which has the same name. Remove or rename one.")
