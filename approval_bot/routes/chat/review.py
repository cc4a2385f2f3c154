"""Walk the queue, oldest first. Each card comes once the last is decided or put off."""

from datetime import timedelta

from approval_bot.core.message import Message, say
from approval_bot.core.proposal import Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.store import outbox, proposals, walks
from approval_bot.store.walks import Walk

LONGEST_PAUSE = timedelta(hours=12)
"""After this the approver has left, and deciding the open card brings no other."""


async def review(request: Request) -> None:
    await _show_next(request.gateway, request.place, ())


async def step(gateway: Gateway) -> bool:
    """A worker does this, since the open card may be decided in a list or in the terminal."""
    if not [walk for walk in await walks.every(gateway.db) if await _is_due(gateway, walk)]:
        return False
    async with gateway.db.transaction():
        for walk in await walks.every(gateway.db):
            if await _is_due(gateway, walk):
                await _go_on(gateway, walk)
    return True


async def _is_due(gateway: Gateway, walk: Walk) -> bool:
    return walk.is_put_off or (await gateway.proposal(walk.seen[-1])).status is not Status.PENDING


async def _go_on(gateway: Gateway, walk: Walk) -> None:
    db, last = gateway.db, await gateway.proposal(walk.seen[-1])
    if gateway.now() - walk.at > LONGEST_PAUSE:
        await walks.end(db, walk.place)
    elif last.replaced_by and await outbox.has_card(db, last.replaced_by):
        await walks.save(db, walk.place, (*walk.seen, last.replaced_by), gateway.now())
    else:
        await _show_next(gateway, walk.place, walk.seen)


async def _show_next(gateway: Gateway, place: str, seen: tuple[str, ...]) -> None:
    db = gateway.db
    if oldest := await walks.oldest_unseen(db, seen):
        await cards.show(gateway, await gateway.proposal(oldest), place)
        await walks.save(db, place, (*seen, oldest), gateway.now())
    else:
        done = _all_done(await proposals.count(db, Status.PENDING))
        await outbox.post(db, done, gateway.now(), place=place)
        await walks.end(db, place)


def _all_done(put_off: int) -> Message:
    rest = f"You put {put_off:,} off until later: /pending" if put_off else "Nothing is waiting."
    return say(f"That's all done. {rest}", silent=True)
