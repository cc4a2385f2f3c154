"""The one writer of `genes.json` and of the boot blocks."""

import asyncio
from collections.abc import Iterable, Sequence
from pathlib import Path

from approval_bot.core import boot_block
from approval_bot.core.boot_block import Block
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Gene
from approval_bot.core.target import Target, readers
from approval_bot.core.trouble import Area
from approval_bot.disk import genes_json
from approval_bot.disk.files import edit_text, explain, write_whole
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import room
from approval_bot.gateway.install.room import Room
from approval_bot.store import boot_blocks, proposals, stale_views


async def block_of(gateway: Gateway, target: Target) -> Block:
    """What its boot file holds."""
    return (await room.of(gateway)).blocks(target)[0]


async def write(gateway: Gateway, target: Target, *, force: bool = False) -> None:
    """Bring a boot file up to date. An edit of the block stays until ours changes, or by force."""
    db, path = gateway.db, target.boot_file
    async with gateway.lock("gene-files"):
        now = await room.of(gateway)
        block = now.blocks(target)[0]
        cut_short = await boot_blocks.cut_short(db, path)
        if force or cut_short or block.text != await boot_blocks.written(db, path):
            if not cut_short:  # A write would wake the worker that has just failed.
                await boot_blocks.begin_write(db, path)
            await asyncio.to_thread(put_block, path, block.text)
            async with db.transaction():
                for name in {path, *(t.boot_file for t in now.sharing(target))}:
                    await boot_blocks.end_write(db, name, block.text)


async def publish(gateway: Gateway, target: Target) -> None:
    """For an install: every view is current before the card says so. Only its own file fails it."""
    await step(gateway)
    await write(gateway, target)


def put_block(boot_file: Path, block: str) -> None:
    """An empty block removes the one that is there."""
    edit_text(boot_file, lambda old: boot_block.splice_bytes(old, block, str(boot_file)))


async def step(gateway: Gateway) -> bool:
    """Write every view of the genes, if they have changed."""
    db = gateway.db
    if not (stale := await stale_views.genes(db)):
        return False
    problems = []
    # The hooks' view comes first, so that a rule has arrived there before it leaves a file.
    for target in [None, *await gateway.targets()]:
        try:
            await (write(gateway, target) if target else _write_lists(gateway))
        except (Refused, OSError) as error:
            problems.append(explain(error))
    await gateway.troubles.record(Area.OTHER, "the rule files", problems[0] if problems else "")
    if not problems:
        await stale_views.written(db, stale)
    return False


async def _write_lists(gateway: Gateway) -> None:
    async with gateway.lock("gene-files"):
        now = await room.of(gateway)
        every = now.marked()
        await room.redraw_cards(gateway, now)
        await asyncio.to_thread(_put_agents_blocks, gateway.inbox.boot, _blocks_by_agent(now))
        path = gateway.settings.learning_dir / "genes.json"
        found = await asyncio.to_thread(genes_json.read, path)
        known = await proposals.several(gateway.db, genes_json.marks(found))
        await asyncio.to_thread(genes_json.write, path, found, every, {p.id for p in known})
        for write_view in gateway.features.gene_views:
            await write_view(gateway)


def rules_by_agent(
    every: Sequence[Gene], targets: Sequence[Target], also: Iterable[str] = ()
) -> dict[str, list[Gene]]:
    """The genes in force for each agent that reads or proposed one, and for those in `also`.

    An agent has the genes of the targets that it reads, whoever proposed them.
    """
    connected = {target.name for target in targets}
    # One whose targets have all been removed stays with those who asked for it.
    read_by = {
        gene.id: readers(gene.targets, targets) if connected & set(gene.targets) else gene.agents
        for gene in every
    }
    named = (read_by[gene.id] or gene.agents for gene in every)
    return {
        agent: [gene for gene in every if gene.in_force and agent in (read_by[gene.id] or {agent})]
        for agent in set(also).union(*named)
    }


def _blocks_by_agent(now: Room) -> dict[str, str]:
    """What `boot` prints here: for each agent, for `_others`, and `_all` when none is named."""
    afar = {target.name for target in now.targets if target.afar}
    here = [target for target in now.targets if not target.afar]
    live = [g for g in now.genes if g.in_force and not (g.targets and afar.issuperset(g.targets))]
    chosen = rules_by_agent(live, here, also=["_others"]) | {"_all": live}
    enforced = {rule for rule, targets in now.guarded.items() if targets}
    return {
        name: boot_block.compose(some, now.budget, enforced).text for name, some in chosen.items()
    }


def _put_agents_blocks(folder: Path, blocks: dict[str, str]) -> None:
    for path in folder.glob("*.md"):
        if path.stem not in blocks:
            path.unlink()
    for name, text in blocks.items():
        if "/" not in name:
            write_whole(folder / f"{name}.md", text.encode())
