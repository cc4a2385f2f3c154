"""A skill: a folder in the target's skills directory."""

import asyncio
import os
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from approval_bot.core import skill
from approval_bot.core.bundle import LARGE, Bundle, hash_of
from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_dated, plain_name, slug
from approval_bot.core.proposal import Draft, Install, Installed, Proposal, Step
from approval_bot.core.talk.mending import mended
from approval_bot.core.target import Target
from approval_bot.core.visit import Wanted
from approval_bot.disk import skill_folders, stamps, swap
from approval_bot.disk.files import follow_own_link, same_place, true_name
from approval_bot.disk.folders import read_installed
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import skill_locks
from approval_bot.gateway.install import inventory
from approval_bot.gateway.kinds import retirement
from approval_bot.gateway.kinds.base import (
    Commit,
    Kind,
    LiveInstall,
    MinorKind,
    Outdated,
    Peer,
    Repeat,
    Rewording,
)
from approval_bot.gateway.runtime import children
from approval_bot.gateway.views.card import Face
from approval_bot.store import bundles, former_keys, proofs, proposals, skill_places, watched

NAME = "skill"

Subject = str | Draft | Proposal
"""A skill's name, or what is proposed about it."""


def folder_name(subject: Subject) -> str:
    """A skill's key holds it, so that it outlasts a change in how names are spelled."""
    if isinstance(subject, str):
        return plain_name(subject)
    kind, _, name = subject.key.partition(":")
    return name if kind == NAME else plain_name(subject.name)


def folder(subject: Subject, target: Target) -> Path:
    """Where a linked skill leads, so that the link stays."""
    entry = _entry(subject, target)
    return follow_own_link(entry) if entry.is_symlink() and (entry / skill.MAIN).exists() else entry


def _entry(subject: Subject, target: Target) -> Path:
    """A skill that a host keeps in a category or a folder of its own is updated there."""
    usual = target.skills_dir / folder_name(subject)
    if os.path.exists(usual / skill.MAIN):
        return usual
    name = subject if isinstance(subject, str) else subject.name
    names = (usual.name, plain_name(name))
    if target.host:
        return skill_folders.find(target.roots, *names) or usual
    # A folder may spell the same letters in other code points, as macOS does with accents.
    if not name.isascii():
        return skill_folders.find(target.roots, *names, depth=1) or usual
    return usual


async def _place(gateway: Gateway, proposal: Proposal, target: Target) -> Path:
    """Such a folder is remembered, since it cannot be found while it is gone."""
    path = folder(proposal, target)
    if path != target.skills_dir / folder_name(proposal) and os.path.exists(path):
        await skill_places.remember(gateway.db, proposal.id, target.name, path)
    elif not path.exists():
        return await skill_places.get(gateway.db, proposal.id, target.name) or path
    return path


async def on_disk(subject: Subject, target: Target) -> Bundle | None:
    return await asyncio.to_thread(read_installed, folder(subject, target))


async def _accepted(gateway: Gateway, path: Path) -> str | None:
    state = (await watched.within(gateway.db, [path.parent])).get(str(path))
    return state.accepted if state else None


async def _is_large(path: Path) -> bool:
    return await asyncio.to_thread(stamps.size_of, path) > LARGE


async def _holds(gateway: Gateway, path: Path, *hashes: str | None) -> bool:
    """A large one is not read while its stamp is the recorded one. `_change` always reads."""
    if is_large := await _is_large(path):
        known = await watched.get(gateway.db, true_name(path))
        if known and known.stamp == stamps.of_folder(path):
            return known.seen in hashes
    return await children.call_if(is_large, gateway, _hash_at, path) in hashes


async def _hash_at(gateway: Gateway, path: Path) -> str | None:
    return hash_of(await asyncio.to_thread(read_installed, path))


def _change(path: Path, expected: str | None, wanted: Bundle | None, home: Path) -> str:
    """Gives the folder's stamp."""
    swap.recover(path, home)
    stamp, found = stamps.of_folder(path), hash_of(read_installed(path))
    if found == hash_of(wanted):
        return stamp
    if found != expected:
        raise Outdated
    return swap.replace_folder(path, wanted, home)


class _FolderChange(Kind):
    """What installing a skill and retiring one have in common."""

    @abstractmethod
    def result(self, proposal: Proposal) -> str | None:
        """The hash of what the folder holds once this is applied."""

    async def check_allowed(self, gateway: Gateway, subject: Draft | Proposal) -> None:
        await skill_locks.refuse_if_locked(gateway, subject.name)

    async def current(self, gateway: Gateway, draft: Draft, target: Target) -> Bundle | None:
        return await on_disk(draft, target)

    def destination(self, proposal: Proposal, target: Target) -> str:
        return str(folder(proposal, target))

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        folders = [folder(proposal, target) for target in await gateway.targets_of(proposal)]
        held = [await _holds(gateway, each, self.result(proposal)) for each in folders]
        return bool(held) and all(held)

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        wanted = await bundles.find(gateway.db, self.result(proposal))
        path = await _place(gateway, proposal, target)
        stamp = await asyncio.to_thread(_change, path, install.base, wanted, gateway.settings.home)
        await watched.accept(gateway.db, path, self.result(proposal), stamp)

    async def check_undo(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        path = await _place(gateway, proposal, target)
        if not await _holds(gateway, path, self.result(proposal), install.base):
            raise Refused(
                f"{path} has changed since, and undo would destroy that.",
                "Undo the later change first, or retire the skill, which keeps a copy.",
            )

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        earlier = await bundles.find(gateway.db, install.base)
        path, home = await _place(gateway, proposal, target), gateway.settings.home
        stamp = await asyncio.to_thread(_change, path, self.result(proposal), earlier, home)
        await watched.accept(gateway.db, path, install.base, stamp)

    def commit(self, proposal: Proposal, target: Target, install: Install) -> Commit:
        holds = install.base if install.step is Step.UNDOING else self.result(proposal)
        verb = "Retire" if self.retires else "Install"
        return Commit(verb, folder(proposal, target).name, holds)


class SkillKind(_FolderChange):
    from_agents = True
    is_diffed = True
    is_short = False
    heeds_project = False

    def prepare(self, draft: Draft) -> Draft:
        name, read, bundle = skill.accept(draft.bundle, draft.name)
        key = f"{NAME}:{plain_name(name)}"
        return replace(draft, name=name, key=key, summary=read.description[:1024], bundle=bundle)

    async def is_large(self, gateway: Gateway, name: str, target: Target) -> bool:
        accepted = await _accepted(gateway, path := folder(name, target))
        return await _is_large(path) or await bundles.is_large_one(gateway.db, accepted)

    async def approved(self, gateway: Gateway, draft: Draft, target: Target) -> Bundle | None:
        """Not simply what is on disk, which may have been changed outside the gate."""
        return await bundles.find(gateway.db, await _accepted(gateway, folder(draft, target)))

    def repeat(self, draft: Draft) -> Repeat:
        return Repeat.NIGHTLY if is_dated(draft.name) else Repeat.BYTES

    async def peers(self, gateway: Gateway, draft: Draft, on: Sequence[Target]) -> list[Peer]:
        described: dict[str, str] = {}
        for target in on:
            described |= await inventory.skills(gateway, target)
        # A stamped draft's author may not know of the skill that it is named after.
        if not is_dated(draft.name):
            described.pop(folder_name(draft), None)
        return [Peer(name, text) for name, text in described.items()]

    def face(self, proposal: Proposal, *, replacing: bool) -> Face:
        return (
            Face("Skill update") if replacing else Face("New skill", description=proposal.summary)
        )

    @property
    def rewording(self) -> Rewording:
        return mended

    def goes_by(self, name: str) -> str:
        return plain_name(name)

    def result(self, proposal: Proposal) -> str:
        return proposal.hash

    async def installed(self, gateway: Gateway) -> list[Installed]:
        where: dict[str, list[str]] = {}
        for target in await gateway.targets():
            for name in await inventory.skills(gateway, target):
                where.setdefault(name, []).append(target.name)
        ids, locked = await proposals.installed_ids(gateway.db), await skill_locks.locked(gateway)
        return [
            Installed(NAME, name, ids.get(f"{NAME}:{name}"), tuple(targets), slug(name) in locked)
            for name, targets in sorted(where.items())
        ]

    async def must_load(self, gateway: Gateway, owner: Target, reader: Target) -> list[LiveInstall]:
        if not same_place(owner.skills_dir, reader.skills_dir):
            return []
        # A link comes last: what it leads to is the skill, and the host knows it by the link.
        links = await asyncio.to_thread(skill_folders.links_on, reader)
        places = await watched.within(gateway.db, [*owner.roots, reader.skills_dir, *links])
        accepted = {(slug(Path(at).name), state.accepted): Path(at) for at, state in places.items()}
        latest, former = {}, await former_keys.folders(gateway.db)
        for one in await proofs.placed(gateway.db, owner.name, NAME):
            name = plain_name(one.name)
            if (name, one.hash) not in accepted:
                name = former.get(name, name)
            if path := accepted.get((slug(name), one.hash)):
                latest[name] = LiveInstall(one, Wanted(one.proposal, one.since, name, path))
        return list(latest.values())

    async def retirement(self, gateway: Gateway, item: Installed) -> Draft:
        return retirement.of_skill(item.name, item.targets)


class SkillRetirement(_FolderChange, MinorKind):
    label = "Remove a skill"
    retires = NAME

    def face(self, proposal: Proposal, *, replacing: bool) -> Face:
        kept = "A copy is kept, so this can be undone."
        return Face(self.label, "from", lines=(kept,), shows_files=False, done="Removed.")

    def result(self, proposal: Proposal) -> None:
        return None
