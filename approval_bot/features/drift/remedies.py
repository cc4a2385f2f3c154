"""Doing to the files what the approver chose, if they still hold what was shown."""

import asyncio
import os
import shutil
from pathlib import Path

from approval_bot.core import boot_block
from approval_bot.core.bundle import Bundle, hash_of
from approval_bot.core.errors import Refused
from approval_bot.core.surroundings import memories
from approval_bot.core.surroundings.places import Sort
from approval_bot.disk import snapshots, swap
from approval_bot.disk.files import edit_text, follow_own_link, write_whole
from approval_bot.features.drift import ledger, reading
from approval_bot.features.drift.survey import Survey
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files
from approval_bot.hosts.surroundings import surroundings_of, text_at
from approval_bot.store import bundles, watched
from approval_bot.store.drifts import Drift, Remedy
from approval_bot.store.watched import Watched

_INDEX = "MEMORY.md"


async def keep(gateway: Gateway, survey: Survey, drift: Drift) -> None:
    if drift.is_memory:
        return
    async with ledger.installer_kept_out(gateway):
        item = survey.items.get(drift.path)
        # A large plugin need not be read to know that it is as it was shown.
        if await _state(gateway, drift) != (
            item and Watched(drift.before, drift.after, item.stamp)
        ):
            await _check(gateway, survey, drift, drift.after)
        await _record(gateway, drift, drift.after)


async def take_back(gateway: Gateway, survey: Survey, drift: Drift) -> str:
    """Restore what was there, or else switch it off. Gives the verb for what was done."""
    db, path, home = gateway.db, Path(drift.path), gateway.settings.home
    copy = home / "reverted" / f"{drift.id}-{path.name}"
    if drift.is_memory:
        text = (await bundles.get(db, drift.after or "")).files[0].data.decode()
        await asyncio.to_thread(_forget, path, text, copy)
        return "removed"
    if drift.remedy is Remedy.NONE:
        raise Refused(f"{path.name} cannot be put back from here.", "Mend it by hand, or keep it.")
    earlier = await bundles.find(db, drift.before)
    async with ledger.installer_kept_out(gateway), gateway.lock("gene-files"):
        if drift.remedy is Remedy.SWITCH_OFF or not snapshots.is_restorable(earlier):
            await _switch_off(gateway, survey, drift)
            return "switched off"
        if drift.sort is Sort.SKILL:
            await asyncio.to_thread(swap.recover, path, home)
        found = await _check(gateway, survey, drift, drift.before)
        if hash_of(found) != drift.before:
            if drift.sort is Sort.SKILL:
                await asyncio.to_thread(snapshots.restore_skill, path, earlier, copy, home)
            else:
                write_whole(copy, found.files[0].data if found else b"", 0o600)
                await _restore_text(gateway, survey, drift, earlier)
        await _record(gateway, drift, drift.before)
    return "reverted"


async def _check(gateway: Gateway, survey: Survey, drift: Drift, aim: str | None) -> Bundle | None:
    """What is there now. After a crash, that may already be the `aim`."""
    if drift.is_block:
        found = await asyncio.to_thread(snapshots.read_block, Path(drift.path))
    elif ground := survey.ground_of(drift.path):
        found = await reading.read(gateway, survey, drift.path, ground)
    else:
        raise Refused(f"{Path(drift.path).name} is no longer watched.")
    accepted = (await _state(gateway, drift)).accepted
    if hash_of(found) not in (drift.after, aim) or accepted not in (drift.before, aim):
        raise Refused(f"{Path(drift.path).name} has changed again.", "A new message will show how.")
    return found


async def _state(gateway: Gateway, drift: Drift) -> Watched:
    if drift.is_block:
        return (await watched.blocks(gateway.db)).get(drift.path, Watched())
    return await watched.get(gateway.db, drift.path) or Watched()


async def _record(gateway: Gateway, drift: Drift, holds: str | None) -> None:
    state = await _state(gateway, drift)
    if drift.is_block:
        await watched.put_block(gateway.db, drift.path, Watched(holds, holds, state.stamp))
    else:
        stamp = state.stamp if holds == state.seen else ""
        await watched.put(gateway.db, drift.path, Watched(holds, holds, stamp))


async def _restore_text(
    gateway: Gateway, survey: Survey, drift: Drift, earlier: Bundle | None
) -> None:
    path, data = Path(drift.path), earlier.files[0].data if earlier else b""
    if drift.is_block:
        gene_files.put_block(path, data.decode())
        return
    if await reading.holds_our_block(gateway, survey, drift.path):
        block = snapshots.block_text(snapshots.read_block(path))
        data = boot_block.splice_bytes(data, block, path.name) if block else data
    if data:
        edit_text(path, lambda _: data)
    else:
        _remove_note(path)


def _forget(file: Path, text: str, copy: Path) -> None:
    memory = next((one for one in memories.memories_in(text_at(file)) if one.text == text), None)
    if memory is None:
        raise Refused("That memory has changed or gone since.", "A new one will be put to you.")
    write_whole(copy, text_at(file).encode(), 0o600)
    if memory.fills_file:
        _remove_note(file)
        return
    edit_text(file, lambda old: _encoded(memories.without(_decoded(old), text)))
    if memory in memories.memories_in(text_at(file)):
        raise Refused(f"It still stands in {file}.", "Try again, or take it out by hand.")


def _remove_note(file: Path) -> None:
    follow_own_link(file).unlink()
    if (index := file.with_name(_INDEX)).exists():
        edit_text(
            index, lambda old: _encoded(memories.without_index_line(_decoded(old), file.name))
        )


def _decoded(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


async def _switch_off(gateway: Gateway, survey: Survey, drift: Drift) -> None:
    """It is safe whatever it now holds, so a plugin that has changed again is switched off too."""
    path, aside = Path(drift.path), _set_aside_at(gateway, drift)
    if await _switch_in_host(gateway, drift, on=False):
        await _record(gateway, drift, drift.after)
        return
    if not os.path.lexists(aside):
        if drift.path in survey.boot_files or not os.path.lexists(path):
            raise Refused(f"{path.name} cannot be switched off.", "Mend it by hand, or keep it.")
        follow_own_link(path.parent)
        aside.parent.mkdir(exist_ok=True)
        await asyncio.to_thread(shutil.move, path, aside)
    await _record(gateway, drift, None)


async def switch_on(gateway: Gateway, drift: Drift) -> None:
    path, aside = Path(drift.path), _set_aside_at(gateway, drift)
    if await _switch_in_host(gateway, drift, on=True):
        return
    async with ledger.installer_kept_out(gateway):
        if os.path.lexists(path):
            raise Refused(f"Something else now stands at {path}.", f"The old one is in {aside}.")
        follow_own_link(path.parent)
        await asyncio.to_thread(shutil.move, aside, path)
        await _record(gateway, drift, drift.after)


async def _switch_in_host(gateway: Gateway, drift: Drift, *, on: bool) -> bool:
    if drift.sort is not Sort.PLUGIN:
        return False
    target = await gateway.target(drift.target)
    return await asyncio.to_thread(
        surroundings_of(target).switch_plugin, target, Path(drift.path), on=on
    )


def _set_aside_at(gateway: Gateway, drift: Drift) -> Path:
    return gateway.settings.home / "switched-off" / f"{drift.id}-{Path(drift.path).name}"
