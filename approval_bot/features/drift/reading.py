"""Keep a copy of whatever has changed. What a place holds when it is first seen is its baseline."""

import asyncio
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from approval_bot.core.bundle import Bundle, File, is_large
from approval_bot.core.skill import MAIN
from approval_bot.core.surroundings.places import Sort
from approval_bot.disk import snapshots, stamps
from approval_bot.features.drift import alarms, ledger
from approval_bot.features.drift.survey import Ground, Survey, contact
from approval_bot.gateway.context import Gateway
from approval_bot.store import boot_blocks, bundles, watched
from approval_bot.store.watched import Watched


@dataclass
class Changes:
    unstamped: dict[str, Watched] = field(default_factory=dict)
    """Each counts as unread until it has been judged, so that no crash hides a warning."""
    suspect: set[str] = field(default_factory=set)
    """They have only now come into view, and are too alarming to be taken as a baseline."""


async def catch_up(gateway: Gateway, survey: Survey) -> Changes:
    db, marked, changes = gateway.db, await watched.baselines(gateway.db), Changes()
    for path, ground in (await ledger.unread(gateway, survey)).items():
        async with (
            ledger.installer_kept_out(gateway) if ground.sort is Sort.SKILL else nullcontext()
        ):
            found, state = await read(gateway, survey, path, ground), await watched.get(db, path)
            is_baseline = await _is_baseline(gateway, state, found, ground.name not in marked)
            is_late = ground.is_discovered and contact(ground.target) in marked
            if is_baseline and is_late and not state and found and alarms.is_grave(found):
                is_baseline = False
                changes.suspect.add(path)
            if found and is_large(found):
                await bundles.put_ahead(db, found)
            async with db.transaction():
                seen = await bundles.keep(db, found)
                accepted = seen if is_baseline else state.accepted if state else None
                stamp = survey.item(path, ground).stamp
                if seen != accepted:
                    changes.unstamped[path], stamp = Watched(accepted, seen, stamp), ""
                await watched.put(db, path, Watched(accepted, seen, stamp))
    await ledger.mark_baselines(gateway, survey)
    return changes


async def _is_baseline(
    gateway: Gateway, state: Watched | None, found: Bundle | None, is_new_ground: bool
) -> bool:
    if state is None:
        return is_new_ground
    if state.stamp != watched.PARTIAL or not found:
        return False
    earlier = await bundles.find(gateway.db, state.accepted) or Bundle()
    was, now = (file.data if (file := one.get(MAIN)) else None for one in (earlier, found))
    return was == now and snapshots.link_in(earlier) == snapshots.link_in(found)


async def read(gateway: Gateway, survey: Survey, path: str, ground: Ground) -> Bundle | None:
    if ground.sort is Sort.SKILL:
        return await asyncio.to_thread(snapshots.read_skill, Path(path))
    if path not in survey.items:
        return None
    if ground.sort is Sort.PLUGIN:
        return await asyncio.to_thread(_read_plugin, Path(path), survey.items[path].version)
    ours = await holds_our_block(gateway, survey, path)
    return await asyncio.to_thread(snapshots.read_text, Path(path), less_block=ours)


async def holds_our_block(gateway: Gateway, survey: Survey, path: str) -> bool:
    """Anyone can write our markers, so they hide only what is watched apart or is truly ours."""
    if path in survey.boot_files:
        return True
    written = await boot_blocks.written(gateway.db, Path(path))
    return bool(written) and snapshots.read_block(Path(path)) == snapshots.as_block(written)


def _read_plugin(folder: Path, version: str) -> Bundle:
    bundle = snapshots.read_what_fits(folder / version, stamps.PACKAGES)
    return bundle.with_file(File(snapshots.VERSION, version.encode())) if version else bundle
