"""The cheap look: which places are watched, what stands in them, and a stamp of each thing."""

import asyncio
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from approval_bot.capture import projects
from approval_bot.core.bundle import hash_of
from approval_bot.core.skill import MAIN
from approval_bot.core.surroundings.places import Place, Sort
from approval_bot.core.target import Target
from approval_bot.disk import skill_folders, snapshots, stamps
from approval_bot.disk.folders import LITTER
from approval_bot.gateway.context import Gateway
from approval_bot.hosts.surroundings import found_in, surroundings_of
from approval_bot.store import watched

_SKILLS, _BOOT_FILE = Place(Sort.SKILL, ""), Place(Sort.INSTRUCTIONS, "")
_DEPTH_BEHIND_A_LINK = 2
_PLUGIN_REST, _LONGEST_PLUGIN_REST = 50_000, 300
"""A plugin's stamp is reused for this multiple of what it cost, and for at most so many seconds."""


@dataclass(frozen=True)
class Ground:
    """A watched folder or file."""

    name: str
    """As its host knows it, which may be through a link."""
    sort: Sort
    target: Target
    project: str = ""
    is_discovered: bool = False
    """A project's, or behind a link. It may come into view long after its target was connected."""


@dataclass(frozen=True)
class Item:
    stamp: str
    version: str = ""
    """The folder within a plugin's that is in use."""


@dataclass
class Survey:
    """Grounds and items are under their true names, so that each is here once."""

    grounds: dict[str, Ground] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    """Every name of every ground, and the `contact` of every target."""
    boot_files: dict[str, list[Target]] = field(default_factory=dict)
    cost: float = field(default=0, compare=False)
    """Seconds of processor time."""

    def ground_of(self, path: str) -> Ground | None:
        while path and path not in self.grounds:
            path = path.rpartition("/")[0]
        return self.grounds.get(path)

    def item(self, path: str, ground: Ground) -> Item:
        """What is no longer listed is gone, unless it is a skill that has lost its SKILL.md."""
        if path in self.items:
            return self.items[path]
        return Item(stamps.of_folder(path) if ground.sort is Sort.SKILL else "")


def contact(target: Target) -> str:
    """It stands among the baselines once all of the target's places have had their first look."""
    return f"target {target.name} at {target.skills_dir}"


class Surveyor:
    """One that is kept walks large plugins less often, and lists skills less often."""

    def __init__(self) -> None:
        self._plugins: dict[str, tuple[str, float]] = {}
        self._listings: dict[str, stamps.Listing] = {}

    def forget_plugins(self) -> None:
        self._plugins = {}

    async def take(self, gateway: Gateway) -> Survey:
        # These folders are only our copies. A repository or a machine answers for the real ones.
        targets = [target for target in await gateway.targets() if not (target.git or target.afar)]
        worked_in = await watched.projects(gateway.db)
        excluded = gateway.settings.public_values().get(projects.SETTING, "").split(",")
        return await asyncio.to_thread(self._take, targets, worked_in, excluded)

    def _take(
        self, targets: Sequence[Target], worked_in: Sequence[tuple[str, str]], excluded: list[str]
    ) -> Survey:
        start, now = time.thread_time(), time.monotonic()
        self._plugins = {path: kept for path, kept in self._plugins.items() if kept[1] > now}
        walk = _Walk(self._plugins, self._listings, excluded)
        # What several agents share belongs to the first that has it for its own.
        for target in targets:
            walk.own_places(target)
        for target in targets:
            walk.projects(target, [folder for agent, folder in worked_in if agent in target.agents])
        walk.behind_links()
        self._listings = walk.listings
        walk.survey.cost = time.thread_time() - start
        return walk.survey


class _Walk:
    def __init__(
        self,
        plugins: dict[str, tuple[str, float]],
        listed: dict[str, stamps.Listing],
        excluded: list[str],
    ) -> None:
        self.survey = Survey()
        self.listings: dict[str, stamps.Listing] = {}
        self._plugins, self._listed, self._excluded = plugins, listed, excluded
        self._links: list[tuple[str, Ground]] = []
        self._real_folders: dict[str, str] = {}

    def own_places(self, target: Target) -> None:
        self.survey.names.add(contact(target))
        self.survey.boot_files.setdefault(self._real(str(target.boot_file)), []).append(target)
        roots = [(str(root), _SKILLS) for root in target.watched_roots]
        boot_file = str(target.boot_file), _BOOT_FILE
        for name, place in (*roots, boot_file, *surroundings_of(target).places(target)):
            self._add(Ground(name, place.sort, target, target.project), place)

    def projects(self, target: Target, worked_in: list[str]) -> None:
        surroundings = surroundings_of(target)
        folders = {*worked_in, *surroundings.projects(target), target.project}
        for folder in sorted(f for f in folders if os.path.isabs(f) and os.path.isdir(f)):
            if projects.is_excluded(folder, self._excluded):
                continue
            for project in dict.fromkeys((folder, projects.project_of(folder))):
                for place in surroundings.in_project:
                    name = f"{project}/{place.path}"
                    self._add(Ground(name, place.sort, target, project, True), place)

    def behind_links(self) -> None:
        """A host loads what a link leads to, so that is watched as well as the link."""
        for link, ground in self._links:
            real = os.path.realpath(link)
            if not self.survey.ground_of(real):
                self.survey.names.add(real)
                self.survey.grounds[real] = replace(ground, name=real, is_discovered=True)
                if os.path.lexists(f"{real}/{MAIN}"):
                    self.survey.items[real] = Item(stamps.of_folder(real))
                else:
                    self._add_skills(real, _DEPTH_BEHIND_A_LINK)

    def _add(self, ground: Ground, place: Place) -> None:
        exists = os.access(ground.name, os.F_OK, follow_symlinks=False)  # Most do not.
        real = self._real(ground.name) if exists else self._real_parent(ground.name)
        self.survey.names.add(ground.name)
        if self.survey.grounds.setdefault(real, ground) is not ground or not exists:
            return
        if place.sort is Sort.SKILL:
            self._links += [
                (link, ground) for link in self._add_skills(real, skill_folders.MAX_DEPTH)
            ]
            return
        add = self._add_plugin if place.sort is Sort.PLUGIN else self._add_file
        for path in found_in(real, place):
            add(path.rstrip("/"), ground)

    def _add_skills(self, root: str, depth: int) -> list[str]:
        """Gives the links among them. This is most of a look, so it asks the system little."""
        links = []
        for entry in skill_folders.entries(root, depth):
            path = entry.path
            if path.isascii() and not entry.is_symlink():
                listing = self.listings[path] = self._listed.get(path) or stamps.Listing(path)
                self.survey.items[path] = Item(listing.stamp())
                continue
            path = os.fsencode(path).decode(errors="replace")
            self.survey.items[path] = Item(stamps.of_folder(path))
            if os.path.islink(path):
                links.append(path)
        return links

    def _add_file(self, path: str, ground: Ground) -> None:
        if any(self._excluded) and ground.sort is Sort.MEMORY:
            project = surroundings_of(ground.target).project_of_memory(path)
            if projects.is_excluded(project, self._excluded):
                return
        real = self._real(path)
        if real != path:
            self.survey.grounds.setdefault(real, ground)
        if real in self.survey.boot_files:  # Our own writing of rules must not look like an edit.
            stamp = hash_of(snapshots.read_text(Path(real), less_block=True))
        else:
            stamp = stamps.of_file(real)
        self.survey.items[real] = Item(stamp or "")

    def _add_plugin(self, path: str, ground: Ground) -> None:
        version = surroundings_of(ground.target).plugin_version(path)
        if version is None or os.path.basename(path) in LITTER | stamps.PACKAGES:
            return
        folder = f"{path}/{version or '.'}"
        if folder not in self._plugins:
            start = time.thread_time()
            stamp = stamps.of_folder(folder, stamps.PACKAGES)
            rest = min(_LONGEST_PLUGIN_REST, (time.thread_time() - start) * _PLUGIN_REST)
            self._plugins[folder] = stamp, time.monotonic() + rest
        self.survey.items[path] = Item(f"{self._plugins[folder][0]} {version}", version)

    def _real(self, path: str) -> str:
        """As `os.path.realpath`, but each folder is asked about once."""
        return os.path.realpath(path) if os.path.islink(path) else self._real_parent(path)

    def _real_parent(self, path: str) -> str:
        folder, _, name = path.rpartition("/")
        if not folder or name in ("", ".", ".."):
            return os.path.realpath(path)
        if folder not in self._real_folders:
            self._real_folders[folder] = self._real(folder)
        return f"{self._real_folders[folder].rstrip('/')}/{name}"
