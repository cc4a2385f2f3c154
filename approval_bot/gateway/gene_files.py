"""The one writer of `genes.json` and of the boot blocks."""

import asyncio
import stat
from collections.abc import Sequence
from pathlib import Path

from approval_bot.core import boot_block
from approval_bot.core.boot_block import Block
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Gene
from approval_bot.core.target import Target
from approval_bot.disk import genes_json
from approval_bot.disk.files import explain, follow_own_link, read_regular, write_whole
from approval_bot.gateway.context import Gateway
from approval_bot.store import genes, notes, proposals, stale_views

MAX_BOOT_FILE_BYTES = 10 * 1024 * 1024
WRITTEN = "boot:"
"""Under this name and the boot file's path, a note holds the block that we last wrote there."""
_WRITING = "writing:"


async def block_of(gateway: Gateway, target: Target) -> Block:
    """Targets that share a boot file share its block."""
    sharing = {t.name for t in await gateway.targets() if t.boot_file == target.boot_file}
    every = await genes.every(gateway.db)
    there = [gene for gene in every if gene.in_force and sharing.intersection(gene.targets)]
    return boot_block.compose(there, gateway.settings.boot_budget)


async def write(gateway: Gateway, target: Target, *, force: bool = False) -> None:
    """Bring a boot file up to date. An edit of the block stays until ours changes, or by force."""
    db = gateway.db
    async with gateway.lock("gene-files"):
        block = await block_of(gateway, target)
        note, intent = f"{WRITTEN}{target.boot_file}", f"{_WRITING}{target.boot_file}"
        # After a write that was cut short, the note no longer says what the file holds.
        cut_short = await notes.get(db, intent)
        if force or cut_short or block.text != (await notes.get(db, note) or ""):
            if not cut_short:
                await notes.put(db, intent, True, gateway.now())
            await asyncio.to_thread(put_block, target.boot_file, block.text)
            async with db.transaction():
                await notes.put(db, note, block.text, gateway.now())
                await notes.drop(db, intent)


def put_block(boot_file: Path, block: str) -> None:
    """An empty block removes the one that is there."""
    path = follow_own_link(boot_file)
    old, mode = b"", 0o644
    if path.exists():
        old, status = read_regular(path, MAX_BOOT_FILE_BYTES)
        mode = stat.S_IMODE(status.st_mode)
    if len(old) > MAX_BOOT_FILE_BYTES or b"\0" in old:
        raise Refused(f"{path} is not a UTF-8 text file under 10 MiB.", "Save it as one.")
    text = boot_block.splice(old.decode(errors="surrogateescape"), block, str(path))
    if (new := text.encode(errors="surrogateescape")) != old:
        write_whole(path, new, mode)


async def step(gateway: Gateway) -> bool:
    """Write every view of the genes, if they have changed."""
    db = gateway.db
    if not (stale := await stale_views.genes(db)):
        return False
    problems = []
    for target in [*await gateway.targets(), None]:
        try:
            await (write(gateway, target) if target else _write_lists(gateway))
        except (Refused, OSError) as error:
            problems.append(explain(error))
    await gateway.note_problem("gene files", problems[0] if problems else "")
    if not problems:
        await stale_views.written(db, stale)
    return False


async def _write_lists(gateway: Gateway) -> None:
    async with gateway.lock("gene-files"):
        every = await genes.every(gateway.db)
        blocks = _blocks_by_agent(every, await gateway.targets(), gateway.settings.boot_budget)
        await asyncio.to_thread(_put_agents_blocks, gateway.inbox.boot, blocks)
        path = gateway.settings.learning_dir / "genes.json"
        found = await asyncio.to_thread(genes_json.read, path)
        known = await proposals.several(gateway.db, genes_json.marks(found))
        await asyncio.to_thread(genes_json.write, path, found, every, {p.id for p in known})
        for write_view in gateway.features.gene_views:
            await write_view(gateway)


def _blocks_by_agent(
    every: Sequence[Gene], targets: Sequence[Target], budget: int
) -> dict[str, str]:
    """What `boot` prints: for each agent, for `_others`, and `_all` when none is named."""
    members = {target.name: set(target.agents) for target in targets}
    live = [gene for gene in every if gene.in_force]

    def readers(gene: Gene) -> set[str]:
        on_targets = {agent for name in gene.targets for agent in members.get(name, ())}
        return on_targets or set(gene.agents)

    agents = {agent for gene in live for agent in readers(gene)}
    chosen = {a: [g for g in live if a in (readers(g) or {a})] for a in agents}
    chosen |= {"_others": [gene for gene in live if not readers(gene)], "_all": live}
    return {name: boot_block.compose(some, budget).text for name, some in chosen.items()}


def _put_agents_blocks(folder: Path, blocks: dict[str, str]) -> None:
    for path in folder.glob("*.md"):
        if path.stem not in blocks:
            path.unlink()
    for name, text in blocks.items():
        if "/" not in name:
            write_whole(folder / f"{name}.md", text.encode())
