"""Let cards out, up to the flood limit, and name the rest in one summary."""

from datetime import datetime

from approval_bot.core.times.schedule import latest_slot
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import cards as drawing
from approval_bot.gateway.delivery import flood
from approval_bot.gateway.runtime.lull import Lull
from approval_bot.gateway.views import lists
from approval_bot.store import cards, outbox, proposals

NEXT = 5
MOST_FAILING = 2
"""A message or two that cannot be sent hold up no card. More than that is an outage."""


def _day_start(gateway: Gateway) -> datetime:
    """The day turns at the digest, so that held cards do not arrive at midnight."""
    now, at = gateway.now(), gateway.settings.digest_time
    return datetime.combine(latest_slot(now, at), at, now.tzinfo)


async def step(gateway: Gateway) -> bool:
    """Cards wait here while the outbox is behind, so an outage does not use up the day's limit."""
    if not await outbox.is_behind(gateway.db, MOST_FAILING):
        await release(gateway)
    return False


async def step_after_change(gateway: Gateway, lull: Lull) -> bool:
    """Counting a long queue would else be most of an idle bot's work."""
    db = gateway.db
    due = await cards.next_due(db, gateway.now())
    if not lull.lasts(await db.revision(), _day_start(gateway), due):
        await step(gateway)
        lull.looked()
    return False


async def release(gateway: Gateway) -> None:
    db, now, start = gateway.db, gateway.now(), _day_start(gateway)
    key = f"held:{start.date()}"
    async with db.transaction():
        waiting = await cards.owed(db, now)
        sent = await cards.released(db, start, now)
        chosen = flood.release(waiting, sent, gateway.settings.cards_per_day) if waiting else []
        for count, proposal_id in enumerate(chosen, sent.total()):
            proposal = await gateway.proposal(proposal_id)
            earlier = await proposals.get(db, proposal.replaces)
            # The approver has been told of a revision's subject already.
            known = earlier is not None and earlier.decided_at is None
            await cards.release(db, proposal_id, now)
            await outbox.post_card(
                db, proposal_id, now, silent=known or count >= flood.CARDS_WITH_SOUND
            )
        out = set(chosen)
        held = [proposal_id for proposal_id, _ in waiting if proposal_id not in out]
        if held or await outbox.has(db, key):
            named = await proposals.several(db, held[: lists.MOST_HELD])
            await gateway.post(lists.held(named, len(held)), key)


async def show_next(gateway: Gateway, place: str) -> int:
    """Send a few held cards now. Gives how many."""
    db = gateway.db
    async with db.transaction():
        waiting = await cards.owed(db, gateway.now()) or await cards.owed(db, None)
        sent = await cards.released(db, _day_start(gateway), gateway.now())
        chosen = flood.take_turns(waiting, sent, NEXT)
        for proposal_id in chosen:
            await drawing.show(gateway, await gateway.proposal(proposal_id), place)
    return len(chosen)
