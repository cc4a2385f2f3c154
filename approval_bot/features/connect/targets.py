"""The gateway's side of a connection: adding and removing named targets."""

import asyncio
import os
import re
from collections.abc import Sequence
from pathlib import Path

from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Actor
from approval_bot.core.target import ALL, DEFAULT, Site, Target
from approval_bot.core.wording import count
from approval_bot.disk import snapshots
from approval_bot.disk.files import same_place
from approval_bot.features.connect import views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import terminal_decisions
from approval_bot.gateway.install import gene_files
from approval_bot.store import boot_blocks, genes, guards, targets

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,79}")


def of_site(site: Site, learnings: Sequence[Path] = ()) -> Target:
    return Target(
        name=site.host if site.agent == site.host else f"{site.host}-{site.agent}",
        skills_dir=site.skills_dir,
        boot_file=site.boot_file,
        agents=(site.agent,),
        host=site.host,
        own_skills=site.own_skills,
        shared_skills=site.shared_skills,
        transcripts=site.transcripts,
        learnings=tuple(learnings),
        site=site,
        connected_by=os.geteuid(),
    )


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or name in (ALL, DEFAULT):
        raise Refused(
            f"A target cannot be named {name[:80]!r}.",
            f"Use lower-case letters, digits and hyphens, but not {ALL} or {DEFAULT}.",
        )


async def add(gateway: Gateway, target: Target) -> None:
    """Add it or change it. What it holds now is its baseline."""
    check_name(target.name)
    if target.host and len(target.agents) != 1:
        raise Refused("A target with a host is for one of its agents.", "Give one --agent.")
    if target.skills_dir.is_file() or target.boot_file.is_dir():
        raise Refused("The skills directory must be a folder, and the boot file a file.")
    earlier = [old for old in await targets.named(gateway.db) if old.name == target.name]
    async with gateway.db.transaction():
        await targets.save(gateway.db, target)
        await targets.end_absence(gateway.db, target.name, gateway.now())
    await _changed(gateway, earlier)


async def remove(gateway: Gateway, name: str, actor: Actor) -> None:
    """Its skills stay. Its genes leave the boot file, and come back if it is added again."""
    target = next((one for one in await targets.named(gateway.db) if one.name == name), None)
    if target is None:
        raise Refused(f"There is no named target {name[:80]!r}.", "`targets` lists them.")
    async with gateway.db.transaction():
        for hook in gateway.features.on_target_removed:
            await hook(gateway, target)
        await targets.remove(gateway.db, name)
        await targets.begin_absence(gateway.db, target, gateway.now())
        await terminal_decisions.announce(gateway, actor, views.removed(target))
    await _changed(gateway, [target])


async def guards_on(gateway: Gateway, some: Sequence[Target]) -> int:
    names = {target.name for target in some}
    return sum(not names.isdisjoint(one.targets) for one in await guards.standing(gateway.db))


async def approved_for(gateway: Gateway, target: Target) -> str:
    """Such as "1 rule and 2 guards", or nothing."""
    rules = sum(target.name in gene.targets for gene in await genes.in_force(gateway.db))
    numbers = {"rule": rules, "guard": await guards_on(gateway, [target])}
    return " and ".join(count(number, noun) for noun, number in numbers.items() if number)


async def _changed(gateway: Gateway, earlier: Sequence[Target]) -> None:
    """Let go of the places that no target uses any more, and tell the other features."""
    used = _places(await gateway.targets())
    left = {old for old in _places(earlier) if not any(same_place(old, new) for new in used)}
    for old in [old for old in earlier if old.boot_file in left]:
        async with gateway.lock("gene-files"):
            if await boot_blocks.forget(gateway.db, old.boot_file):
                await asyncio.to_thread(take_block_out, old.boot_file)
    for hook in gateway.features.on_targets_changed:
        await hook(gateway, left)


def _places(some: Sequence[Target]) -> set[Path]:
    return {path for target in some for path in (*target.watched_roots, target.boot_file)}


def take_block_out(boot_file: Path) -> None:
    if snapshots.read_block(boot_file):
        gene_files.put_block(boot_file, "")
        if not boot_file.is_symlink() and not boot_file.stat().st_size:
            boot_file.unlink()
