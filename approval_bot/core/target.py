"""A place that agents read: a skills directory and a boot file."""

import os
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from approval_bot.core.errors import Refused

DEFAULT = "default"
ALL = "all"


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
class GitBranch:
    url: str
    branch: str


@dataclass(frozen=True)
class Afar:
    """Where a target's agents really read, on a machine that syncs."""

    machine: str
    skills_dir: Path
    boot_file: Path


@dataclass(frozen=True)
class Target:
    name: str
    skills_dir: Path
    boot_file: Path
    agents: tuple[str, ...] = ()
    host: str = ""
    project: str = ""
    own_skills: tuple[Path, ...] = ()
    """Other folders into which its agents write skills."""
    shared_skills: tuple[Path, ...] = ()
    """Folders that they load from and that are not theirs alone. They are only watched."""
    transcripts: tuple[Path, ...] = ()
    learnings: tuple[Path, ...] = ()
    """Folders of earlier learning, which the nightly run reads."""
    git: GitBranch | None = None
    """Where installs are pushed. The folder and the file are then only our copy."""
    site: Site | None = None
    """What `connect` found."""
    connected_by: int | None = None
    """The user id of the account that ran `connect`."""
    afar: Afar | None = None
    """With this too, the folder and the file are only our copy."""

    @property
    def roots(self) -> list[Path]:
        """The skills directory, and the others into which its host lets agents write."""
        return [self.skills_dir, *self.own_skills]

    @property
    def watched_roots(self) -> list[Path]:
        return [*self.roots, *self.shared_skills]

    @property
    def runnable_site(self) -> Site | None:
        """Where the host is, if it was connected from this account, so that we may run it."""
        return self.site if self.connected_by == os.geteuid() else None

    def real_place(self, path: str) -> str:
        """Where a path in our copy is on the other machine."""
        if afar := self.afar:
            for ours, theirs in (
                (self.skills_dir, afar.skills_dir),
                (self.boot_file, afar.boot_file),
                (self.boot_file.parent, afar.boot_file.parent),
            ):
                if Path(path).is_relative_to(ours):
                    return f"{afar.machine}:{theirs / Path(path).relative_to(ours)}"
        return path


@dataclass(frozen=True)
class Audience:
    """Who gets something: the agents of these targets, in one project or everywhere."""

    targets: frozenset[str]
    project: str = ""

    @property
    def token(self) -> str:
        """Short enough for a button, which then says whom its message named."""
        return f"{zlib.crc32(repr((sorted(self.targets), self.project)).encode()):x}"


def readers(names: Sequence[str], targets: Sequence[Target]) -> tuple[str, ...]:
    """The agents that read these targets; empty if one of them is for anybody."""
    chosen = [target for target in targets if target.name in names]
    if not all(target.agents for target in chosen):
        return ()
    return tuple({agent for target in chosen for agent in target.agents})


def is_workspace(folder: str, targets: Sequence[Target]) -> bool:
    """An agent that always works in its own workspace has no projects to tell apart."""
    boot_files = [(one.afar or one).boot_file for one in targets if not one.project]
    return any(str(boot_file.parent) == folder for boot_file in boot_files)


def everyone(targets: Sequence[Target], project: str = "") -> list[Target]:
    """Enough targets to reach every agent. A project's is left out if others reach its agents."""
    reached = {agent for target in targets if not target.project for agent in target.agents}
    return [
        target
        for target in targets
        if not target.project
        or (project in ("", target.project) and not reached.issuperset(target.agents or [""]))
    ] or list(targets)


def choose(
    targets: Sequence[Target], names: Sequence[str], agents: Sequence[str], project: str
) -> list[Target]:
    """The targets named, else the project's, else the agents'. None if nothing says."""
    known = [target.name for target in targets]
    if unknown := [name for name in names if name not in (*known, ALL)]:
        raise Refused(
            f"There is no target named {unknown[0]!r}.", f"Use {', '.join(known)} or {ALL}."
        )
    if names:
        return [target for target in targets if target.name in names or ALL in names]
    general = [target for target in targets if not target.project]
    return (
        [target for target in targets if project and target.project == project]
        or [target for target in general if set(agents) & set(target.agents)]
        or [target for target in targets if set(agents) & set(target.agents) and not project]
    )


def default(home: Path, skills_dir: Path | None, boot_file: Path | None) -> Target:
    """The one that the settings name. What they leave out is in the home."""
    return Target(DEFAULT, skills_dir or home / "skills", boot_file or home / "GENES.md")
