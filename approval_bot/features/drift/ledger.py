"""Compare a survey with what is on record. All here is cheap enough for the bot's own process."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from pathlib import Path

from approval_bot.core.bundle import hash_of
from approval_bot.core.times.schedule import DAY
from approval_bot.disk import snapshots
from approval_bot.disk.files import true_name
from approval_bot.features.drift.survey import Ground, Survey
from approval_bot.gateway.context import Gateway
from approval_bot.store import boot_blocks, bundles, drifts, installs, watched
from approval_bot.store.drifts import Drift
from approval_bot.store.watched import Watched

FREE_NOTICES = 5
"""Messages a day that go out at once. Later ones are gathered for an hour, unless they warn."""

Unsettled = dict[tuple[str, bool], Watched]
"""What holds something else than was accepted, by its path and whether it is a block of rules."""


async def needs_reading(gateway: Gateway, survey: Survey) -> bool:
    """Bring the record up to date as far as that takes no reading, and say if more is owed.

    The caller holds the lock, and no target has changed since the survey.
    """
    await _follow_links(gateway, survey)
    await _look_at_blocks(gateway, survey)
    if await is_installing(gateway):
        return False
    if await unread(gateway, survey):
        return True
    await mark_baselines(gateway, survey)
    new, stale = await differences(gateway, survey)
    if await is_holding_back(gateway):
        # Nothing records whether a block's change has been judged, and it may hold a warning.
        has_block = any(is_block for _, is_block in new)
        return has_block or any((told.path, told.is_block) not in new for told in stale)
    return bool(new or stale)


async def is_installing(gateway: Gateway) -> bool:
    """After a crash, an install that is not yet recorded looks like someone else's work."""
    owed = await installs.owed(gateway.db, gateway.now(), gateway.now())
    return not all(install.held_up for install in owed)


async def installers_locks(gateway: Gateway) -> list[str]:
    """Through a link, an install for any target may reach any folder."""
    return sorted(f"target-{name}" for name in await gateway.connected())


@asynccontextmanager
async def installer_kept_out(gateway: Gateway) -> AsyncIterator[None]:
    async with AsyncExitStack() as held:
        for name in await installers_locks(gateway):
            await held.enter_async_context(gateway.lock(name))
        yield


async def unread(gateway: Gateway, survey: Survey) -> dict[str, Ground]:
    known = await watched.stamps(gateway.db)
    differing = {path for path, item in survey.items.items() if item.stamp != known.get(path, "")}
    return {
        path: ground
        for path in sorted(differing | (known.keys() - survey.items.keys()))
        if (ground := survey.ground_of(path))
        and survey.item(path, ground).stamp != known.get(path, "")
    }


async def differences(gateway: Gateway, survey: Survey) -> tuple[Unsettled, list[Drift]]:
    """The changes that are in no message yet, and those whose message no longer holds."""
    db, stale, unsettled = gateway.db, [], await watched.unsettled(gateway.db)
    rows = {(path, False): row for path, row in unsettled.items() if survey.ground_of(path)}
    rows |= {(path, True): row for path, row in (await watched.blocks(db)).items()}
    new = {key: row for key, row in rows.items() if row.seen != row.accepted}
    for told in await watched.open_drifts(db):
        state = new.get((told.path, told.is_block))
        if state and (state.accepted, state.seen) == (told.before, told.after):
            del new[told.path, told.is_block]
        else:
            stale.append(told)
    return new, stale


async def notices_within(gateway: Gateway, span: timedelta) -> int:
    return len(await drifts.notices_since(gateway.db, gateway.now() - span, of_memories=False))


async def is_holding_back(gateway: Gateway) -> bool:
    busy = await notices_within(gateway, DAY) >= FREE_NOTICES
    return busy and await notices_within(gateway, timedelta(hours=1)) > 0


async def mark_baselines(gateway: Gateway, survey: Survey) -> None:
    """Call it once all is read. What is no longer watched is forgotten."""
    db, marked = gateway.db, await watched.baselines(gateway.db)
    if marked == survey.names:
        return
    gone = marked - survey.names
    async with db.transaction():
        for name in filter(os.path.isabs, gone):
            for path in await watched.within(db, [Path(os.path.realpath(name))]):
                if not survey.ground_of(path):
                    await watched.put(db, path, Watched())
        await watched.move_baselines(db, gone, survey.names - marked)


async def _follow_links(gateway: Gateway, survey: Survey) -> None:
    """A folder may have become a link since its things were recorded."""
    for path in sorted((await watched.stamps(gateway.db)).keys() - survey.items.keys()):
        if not survey.ground_of(path) and (name := true_name(path)) != path:
            await watched.rename(gateway.db, path, name)


async def _look_at_blocks(gateway: Gateway, survey: Survey) -> None:
    db, known = gateway.db, await watched.blocks(gateway.db)
    for sharing in survey.boot_files.values():
        names = [str(target.boot_file) for target in sharing]
        path = next((name for name in names if name in known), names[0])
        state = known.pop(path, None)
        async with gateway.lock("gene-files"):
            written = [await boot_blocks.written(db, Path(name)) for name in (path, *names)]
            await _look_at_block(gateway, path, state, next(filter(None, written), ""))
    for path in known:
        await watched.forget_block(db, path)


async def _look_at_block(gateway: Gateway, path: str, state: Watched | None, written: str) -> None:
    db, ours = gateway.db, snapshots.as_block(written)
    try:
        found = await asyncio.to_thread(snapshots.read_block, Path(path))
    except OSError:
        return  # `doctor` and the next install both say that it cannot be read.
    stamp, seen = hash_of(ours) or "none", hash_of(found)
    if state and (state.stamp, state.seen) == (stamp, seen):
        return
    if state and state.stamp == stamp:
        accepted = state.accepted
    else:
        accepted = await bundles.keep(db, ours if state or ours else found)
    await watched.put_block(db, path, Watched(accepted, await bundles.keep(db, found), stamp))
