"""The messages about changes: drawing them from the record, and keeping them current."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from approval_bot.core.bundle import LARGE, Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.surroundings.places import Sort
from approval_bot.disk import stamps
from approval_bot.features.drift import memory_views, views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Request
from approval_bot.gateway.runtime.large import NeedsChild
from approval_bot.store import bundles, drifts
from approval_bot.store.drifts import Drift

_MOST_DIFF_BYTES = 4 << 20


async def named(gateway: Gateway, name: str) -> list[Drift]:
    if found := await drifts.named(gateway.db, name.strip().lower()):
        return found
    raise Refused(f"No change has the id {name[:40]!r}.", "List the changes that wait.")


async def leave_if_large(gateway: Gateway, some: Sequence[Drift]) -> None:
    if not gateway.is_in_child and any([await _is_large(gateway, drift) for drift in some]):
        raise NeedsChild


async def _is_large(gateway: Gateway, drift: Drift) -> bool:
    if any([await bundles.is_large_one(gateway.db, each) for each in (drift.before, drift.after)]):
        return True
    # It may have grown since it was reported.
    is_skill = drift.sort is Sort.SKILL
    return is_skill and await asyncio.to_thread(stamps.size_of, Path(drift.path)) > LARGE


async def changes_in(gateway: Gateway, some: Sequence[Drift]) -> list[views.BeforeAndAfter]:
    """Their bytes, as far as they are small enough to send."""
    changes, size = [], 0
    for drift in some:
        if size < _MOST_DIFF_BYTES:
            pair = [await bundles.find(gateway.db, each) for each in (drift.before, drift.after)]
            changes.append(views.BeforeAndAfter(drift, pair[0] or Bundle(), pair[1] or Bundle()))
            size += changes[-1].before.size + changes[-1].after.size
    return changes


async def describe(gateway: Gateway, some: Sequence[Drift], *, in_full: bool = False) -> Message:
    if some[0].is_memory:
        return memory_views.notice(await changes_in(gateway, some))
    shown = [one for one in some if one.outcome in ("", drifts.NOTED)]
    return await asyncio.to_thread(views.notice, some, await changes_in(gateway, shown), in_full)


async def page(gateway: Gateway, ids: Sequence[str]) -> bytes:
    some = [drift for each in ids for drift in await named(gateway, each)]
    return views.page(await changes_in(gateway, some))


async def post(gateway: Gateway, notice: str, message: Message) -> None:
    await gateway.post(message, f"drift:{notice}")


async def redraw(gateway: Gateway, notice: str) -> None:
    some = await drifts.named(gateway.db, notice)
    message = await describe(gateway, some) if some[0].is_memory else views.notice(some, [])
    await post(gateway, notice, message)


async def close(gateway: Gateway, some: Sequence[Drift], outcome: str) -> None:
    for drift in some:
        await drifts.close(gateway.db, drift, outcome)
    for notice in {drift.notice for drift in some}:
        await redraw(gateway, notice)


async def show_command(request: Request) -> Message:
    gateway = request.gateway
    if request.text.strip():
        await leave_if_large(gateway, some := await named(gateway, request.text))
        return await describe(gateway, some, in_full=True)
    return views.overview(await drifts.waiting(gateway.db), await drifts.trusted(gateway.db))
