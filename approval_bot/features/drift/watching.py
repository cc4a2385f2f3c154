"""Changes made outside the gate: notice them, and tell the approver."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from approval_bot.core.bundle import Bundle, hash_of
from approval_bot.core.errors import Refused
from approval_bot.core.message import Message, say
from approval_bot.core.naming import new_id
from approval_bot.core.target import Target
from approval_bot.core.times.schedule import DAY
from approval_bot.disk import snapshots
from approval_bot.features.drift import views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Edition, Request
from approval_bot.gateway.runtime.lull import Lull
from approval_bot.store import boot_blocks, bundles, installs, watched
from approval_bot.store.watched import Drift, Watched

LEAST_PAUSE = 5
FREE_NOTICES = 5
"""Messages a day that go out at once. Later ones are gathered for an hour."""
_REST, _REST_WHEN_STILL = 1000, 4000
"""The pause between looks, as a multiple of the processor time that one takes."""
_QUIET_SECONDS = 2
_MOST_DIFF_BYTES = 4 << 20


class Watcher:
    def __init__(self) -> None:
        self._next = 0.0
        self._last: dict[str, str] | None = None
        self._lull = Lull()

    async def step(self, gateway: Gateway) -> bool:
        if time.monotonic() < self._next:
            return False
        targets = await _watched_targets(gateway)
        folders, before = _all_roots(targets), self._last
        # A copy or an upgrade takes a while, and should make one message.
        for _ in range(15):
            stamps, cost = await asyncio.to_thread(_timed_stamps, folders)
            quiet, self._last = self._last in (None, stamps), stamps
            if quiet:
                break
            await asyncio.sleep(_QUIET_SECONDS)
        boot_files = [_stamp(target.boot_file) for target in targets]
        if not self._lull.lasts(stamps, boot_files, await gateway.db.revision()):
            await look(gateway, stamps)
            self._lull.looked()
        rest = cost * (_REST_WHEN_STILL if stamps == before else _REST)
        self._next = time.monotonic() + min(900, max(LEAST_PAUSE, rest))
        return False


def _stamp(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = file.stat()
        return status.st_ino, status.st_ctime_ns
    return None


def _all_roots(targets: Sequence[Target]) -> set[Path]:
    return {root for target in targets for root in target.watched_roots}


def _timed_stamps(folders: set[Path]) -> tuple[dict[str, str], float]:
    start = time.thread_time()
    return snapshots.stamps(folders), time.thread_time() - start


async def look(gateway: Gateway, stamps: dict[str, str] | None = None) -> None:
    """What a place holds when it is first seen is its baseline."""
    targets = await _watched_targets(gateway)
    if stamps is None:
        stamps = await asyncio.to_thread(snapshots.stamps, _all_roots(targets))
    async with gateway.lock("drift"):
        found: dict[str, Drift] = {}
        for target in targets:
            for root in target.watched_roots:
                await _look_at_skills(gateway, root, stamps)
            await _look_at_block(gateway, target)
            places = await watched.within(gateway.db, [*target.watched_roots, target.boot_file])
            for path, state in places.items():
                if state.seen != state.accepted and path not in found:
                    what = (path, path == str(target.boot_file), state.accepted, state.seen)
                    found[path] = Drift(new_id(), "", target.name, *what, gateway.now())
        # After a crash, an install that is not yet recorded looks like someone else's work.
        owed = await installs.owed(gateway.db, gateway.now(), gateway.now())
        if all(install.held_up for install in owed):
            await _report(gateway, found)


async def _watched_targets(gateway: Gateway) -> list[Target]:
    """A git target's folder is only our copy, and its repository keeps its own history."""
    return [target for target in await gateway.targets() if not target.git]


@asynccontextmanager
async def installer_kept_out(gateway: Gateway, folder: Path) -> AsyncIterator[None]:
    """Its own work must never be taken for someone else's, whichever target it comes through."""
    every = await gateway.targets()
    async with AsyncExitStack() as held:
        for name in sorted(t.name for t in every if any(map(folder.is_relative_to, t.roots))):
            await held.enter_async_context(gateway.lock(f"target-{name}"))
        yield


async def _look_at_skills(gateway: Gateway, root: Path, stamps: dict[str, str]) -> None:
    db = gateway.db
    first = not await watched.has_baseline(db, root)
    known = {path: state.stamp for path, state in (await watched.within(db, [root])).items()}
    here = {path: stamp for path, stamp in stamps.items() if path.startswith(f"{root}/")}
    for path in sorted(known.keys() | here.keys()):
        if known.get(path) == here.get(path, ""):
            continue
        async with installer_kept_out(gateway, root):
            bundle = await asyncio.to_thread(snapshots.read_skill, Path(path))
            async with db.transaction():
                state = (await watched.within(db, [Path(path)])).get(path)
                seen = await bundles.keep(db, bundle)
                accepted = state.accepted if state else seen if first else None
                await watched.put(db, path, Watched(accepted, seen, here.get(path, "")))
    if first:
        await watched.mark_baseline(db, root)


async def _look_at_block(gateway: Gateway, target: Target) -> None:
    db, path = gateway.db, str(target.boot_file)
    async with gateway.lock("gene-files"):
        try:
            found = await asyncio.to_thread(snapshots.read_block, target.boot_file)
        except OSError:
            return  # `doctor` and the next install both say that it cannot be read.
        ours = snapshots.as_block(await boot_blocks.written(db, target.boot_file))
        state = (await watched.within(db, [target.boot_file])).get(path)
        stamp, seen = hash_of(ours) or "none", hash_of(found)
        if state and (state.stamp, state.seen) == (stamp, seen):
            return
        if state and state.stamp == stamp:
            accepted = state.accepted
        else:
            accepted = await bundles.keep(db, ours if state or ours else found)
        await watched.put(db, path, Watched(accepted, await bundles.keep(db, found), stamp))


async def _report(gateway: Gateway, found: dict[str, Drift]) -> None:
    db, now = gateway.db, gateway.now()
    stale = []
    for told in await watched.open_drifts(db):
        current = found.get(told.path)
        if current and (current.before, current.after) == (told.before, told.after):
            del found[told.path]
        else:
            stale.append(told)
    if not found and not stale:
        return
    busy = await watched.notices_since(db, now - DAY) >= FREE_NOTICES
    if busy and await watched.notices_since(db, now - timedelta(hours=1)):
        stale, found = [told for told in stale if told.path not in found], {}
    notice = new_id()
    new = [replace(drift, notice=notice) for drift in found.values()]
    message = await describe(gateway, new) if new else None
    async with db.transaction():
        for told in stale:
            again = told.path in found
            await watched.close_drift(db, told, "changed again" if again else "no longer there")
        await redraw(gateway, stale)
        for drift in new:
            await watched.add_drift(db, drift)
        if message:
            await gateway.post(replace(message, silent=busy), f"drift:{notice}")


async def describe(gateway: Gateway, drifts: Sequence[Drift]) -> Message:
    return await asyncio.to_thread(views.notice, drifts, await changes_in(gateway, drifts))


async def changes_in(gateway: Gateway, drifts: Sequence[Drift]) -> list[views.BeforeAndAfter]:
    """The bytes of those that wait, as far as they are small enough to send."""
    changes, size = [], 0
    for drift in drifts:
        if not drift.outcome and size < _MOST_DIFF_BYTES:
            pair = [await bundles.find(gateway.db, each) for each in (drift.before, drift.after)]
            changes.append(views.BeforeAndAfter(drift, pair[0] or Bundle(), pair[1] or Bundle()))
            size += changes[-1].before.size + changes[-1].after.size
    return changes


async def redraw(gateway: Gateway, changed: Sequence[Drift]) -> None:
    for notice in {drift.notice for drift in changed}:
        drifts = await watched.drifts_named(gateway.db, notice)
        await gateway.post(views.notice(drifts, []), f"drift:{notice}")


async def named(gateway: Gateway, name: str) -> list[Drift]:
    if drifts := await watched.drifts_named(gateway.db, name.strip().lower()):
        return drifts
    raise Refused(f"No change has the id {name[:40]!r}.", "`drift` lists those that wait.")


async def follow_targets(gateway: Gateway, left: set[Path]) -> None:
    """Stop watching the places that were left, and take the baseline of new ones."""
    for place in left:
        await watched.forget(gateway.db, place)
    await look(gateway)


async def show_command(request: Request) -> Message:
    gateway = request.gateway
    if request.text.strip():
        return await describe(gateway, await named(gateway, request.text))
    drifts = await watched.open_drifts(gateway.db)
    return views.waiting(drifts) if drifts else say(views.NONE, silent=True)


async def section(gateway: Gateway, edition: Edition) -> Message | None:
    if edition.sending:
        await look(gateway)
    drifts = await watched.open_drifts(gateway.db)
    return views.in_digest(drifts) if drifts else None
