"""A skill: a folder in the target's skills directory."""

import asyncio
import os
from dataclasses import replace
from pathlib import Path

from approval_bot.core import skill
from approval_bot.core.bundle import Bundle, hash_of
from approval_bot.core.errors import Refused
from approval_bot.core.naming import plain_name
from approval_bot.core.proposal import Draft, Install, Proposal
from approval_bot.core.target import Target
from approval_bot.disk import skill_folders, swap
from approval_bot.disk.folders import read_installed
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import skill_locks
from approval_bot.gateway.kinds.base import Kind, Outdated
from approval_bot.store import bundles, skill_places, watched


def folder(name: str, target: Target) -> Path:
    """A skill that a host keeps in a category or a folder of its own is updated there."""
    usual = target.skills_dir / plain_name(name)
    if not target.host or os.path.exists(usual / skill.MAIN):
        return usual
    return skill_folders.find(target.roots, usual.name) or usual


async def _place(gateway: Gateway, proposal: Proposal, target: Target) -> Path:
    """Such a folder is remembered, since it cannot be found while it is gone."""
    path = folder(proposal.name, target)
    if path.parent != target.skills_dir:
        await skill_places.remember(gateway.db, proposal.id, target.name, path)
    elif target.host and not path.exists():
        return await skill_places.get(gateway.db, proposal.id, target.name) or path
    return path


async def on_disk(name: str, target: Target) -> Bundle | None:
    return await asyncio.to_thread(read_installed, folder(name, target))


def _change(path: Path, expected: str | None, wanted: Bundle | None, home: Path) -> None:
    swap.recover(path, home)
    found = hash_of(read_installed(path))
    if found == hash_of(wanted):
        return
    if found != expected:
        raise Outdated
    swap.replace_folder(path, wanted, home)


class Skill(Kind):
    label = "Skill"
    from_agents = True

    def prepare(self, draft: Draft) -> Draft:
        name, read, bundle = skill.accept(draft.bundle, draft.name)
        key = f"skill:{plain_name(name)}"
        return replace(draft, name=name, key=key, summary=read.description[:1024], bundle=bundle)

    async def guard(self, gateway: Gateway, subject: Draft | Proposal) -> None:
        await skill_locks.refuse_if_locked(gateway, subject.name)

    async def current(self, gateway: Gateway, draft: Draft, target: Target) -> Bundle | None:
        return await on_disk(draft.name, target)

    def destination(self, proposal: Proposal, target: Target) -> str:
        return str(folder(proposal.name, target))

    def result(self, proposal: Proposal) -> str | None:
        """The hash of what the folder holds once this is applied."""
        return proposal.hash

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        targets = await gateway.targets_of(proposal)
        found = {hash_of(await on_disk(proposal.name, target)) for target in targets}
        return found == {self.result(proposal)}

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        wanted = await bundles.find(gateway.db, self.result(proposal))
        path = await _place(gateway, proposal, target)
        await asyncio.to_thread(_change, path, install.base, wanted, gateway.settings.home)
        await watched.accept(gateway.db, path, self.result(proposal))

    async def check_undo(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        found = hash_of(await on_disk(proposal.name, target))
        if found not in (self.result(proposal), install.base):
            raise Refused(
                f"{folder(proposal.name, target)} has changed since, and undo would destroy that.",
                "Undo the later change first, or retire the skill, which keeps a copy.",
            )

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        earlier = await bundles.find(gateway.db, install.base)
        path, home = await _place(gateway, proposal, target), gateway.settings.home
        await asyncio.to_thread(_change, path, self.result(proposal), earlier, home)
        await watched.accept(gateway.db, path, install.base)
