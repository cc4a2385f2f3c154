"""Keep or revert a change that was made outside the gate."""

import asyncio
from pathlib import Path

from approval_bot.core.bundle import Bundle, hash_of
from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.proposal import Actor
from approval_bot.disk import snapshots
from approval_bot.disk.files import explain, write_whole
from approval_bot.features.drift import views
from approval_bot.features.drift.watching import installer_kept_out, named, redraw
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import terminal_decisions
from approval_bot.gateway.features import Request
from approval_bot.gateway.install import gene_files
from approval_bot.store import bundles, history, watched
from approval_bot.store.watched import Drift, Watched


async def settle(gateway: Gateway, name: str, actor: Actor, *, keep: bool) -> Message:
    """Keep or revert exactly the bytes that were shown."""
    terminal_decisions.refuse_if_off(gateway, actor)
    verb = "kept" if keep else "reverted"
    done, failed = [], []
    async with gateway.lock("drift"):
        drifts = await named(gateway, name)
        for drift in [drift for drift in drifts if not drift.outcome]:
            try:
                await _settle(gateway, drift, keep)
            except (Refused, OSError) as error:
                failed.append(explain(error))
                continue
            async with gateway.db.transaction():
                await watched.close_drift(gateway.db, drift, f"{verb} by {actor.name}")
                await history.record(gateway.db, gateway.now(), None, verb, actor, drift.path)
            done.append(drift)
        await redraw(gateway, done)
    if done:
        await terminal_decisions.announce(gateway, actor, views.settled_in_terminal(verb, done))
    if failed or not done:
        raise Refused(*views.unsettled(verb, done, failed, drifts))
    return views.settled(verb, done)


async def _settle(gateway: Gateway, drift: Drift, keep: bool) -> None:
    db, path, home = gateway.db, Path(drift.path), gateway.settings.home
    async with gateway.lock("gene-files") if drift.is_block else installer_kept_out(gateway, path):
        read = snapshots.read_block if drift.is_block else snapshots.read_skill
        found = await asyncio.to_thread(read, path)
        state = (await watched.within(db, [path])).get(drift.path, Watched())
        result = drift.after if keep else drift.before
        if hash_of(found) not in (drift.after, result) or state.accepted not in (
            drift.before,
            result,
        ):
            raise Refused(f"{path.name} has changed again.", "A new message will show how.")
        if hash_of(found) != result:
            earlier = await bundles.find(db, drift.before)
            copy = home / "reverted" / f"{drift.id}-{path.name}"
            await asyncio.to_thread(_revert, drift, found, earlier, copy, home)
        await watched.put(db, drift.path, Watched(result, result, state.stamp * drift.is_block))


def _revert(
    drift: Drift, found: Bundle | None, earlier: Bundle | None, copy: Path, home: Path
) -> None:
    path = Path(drift.path)
    if drift.is_block:
        write_whole(copy, found.files[0].data if found else b"")
        gene_files.put_block(path, earlier.files[0].data.decode() if earlier else "")
    elif earlier and earlier.get(snapshots.UNREAD):
        raise Refused(f"There is no whole copy of {path.name}.", "Restore it by hand, or keep it.")
    else:
        snapshots.restore_skill(path, earlier, copy, home)


async def keep_command(request: Request) -> Message:
    return await settle(request.gateway, request.text, request.actor, keep=True)


async def revert_command(request: Request) -> Message:
    return await settle(request.gateway, request.text, request.actor, keep=False)
