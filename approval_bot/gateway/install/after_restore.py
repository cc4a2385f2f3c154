"""After a restore, bring files in line with the database. Nothing on a target is overwritten."""

import asyncio
import os
from dataclasses import dataclass, field
from pathlib import Path

from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_id
from approval_bot.core.proposal import Actor
from approval_bot.core.target import Target
from approval_bot.disk import swap
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files
from approval_bot.store import bundles, history, stale_views, watched


@dataclass
class Rebuilt:
    put_back: list[Path] = field(default_factory=list)
    """The skills that were gone. The approver may have undone or retired one since the backup."""
    problems: list[str] = field(default_factory=list)


async def rebuild(gateway: Gateway, backup: Path, actor: Actor) -> Rebuilt:
    db = gateway.db
    # A receipt from after the backup would promise a decision that will never come.
    for receipt in gateway.inbox.receipts.glob("*.json"):
        if is_id(receipt.stem):
            receipt.unlink()
    async with db.transaction():
        await history.record(db, gateway.now(), None, "restored a backup", actor, str(backup))
        await stale_views.mark_all(db)
    done = Rebuilt()
    for target in await gateway.targets():
        try:
            await _refill(gateway, target, done.put_back)
        except (Refused, OSError) as error:
            done.problems.append(f"The place {target.name} was not refilled. {explain(error)}")
    return done


async def _refill(gateway: Gateway, target: Target, put_back: list[Path]) -> None:
    async with gateway.lock(f"target-{target.name}"):
        for path, state in (await watched.within(gateway.db, target.roots)).items():
            is_skill = Path(path) != target.boot_file
            if is_skill and state.accepted and state.seen and not os.path.lexists(path):
                bundle, home = await bundles.get(gateway.db, state.accepted), gateway.settings.home
                await asyncio.to_thread(swap.recover, Path(path), home)
                await asyncio.to_thread(swap.replace_folder, Path(path), bundle, home)
                put_back.append(Path(path))
    if not target.boot_file.exists():
        await gene_files.write(gateway, target, force=True)
