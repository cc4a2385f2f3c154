"""Decide a whole list, and only what that list showed."""

from collections.abc import Sequence

from approval_bot.core.errors import Refused
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Actor, Proposal, Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide, redirecting, replacing
from approval_bot.store import batches, proposals


async def bind(gateway: Gateway, shown: Sequence[Proposal]) -> str:
    """The id for the buttons `approveall ID` and `rejectall ID`. It leaves out the warned."""
    batch = new_id()
    ids = [proposal.id for proposal in shown if not proposal.warnings]
    await batches.add(gateway.db, batch, ids, gateway.now())
    return batch


async def decide_all(
    gateway: Gateway, batch: str, actor: Actor, status: Status
) -> tuple[list[Proposal], int]:
    """Those that it decided, and how many it had to leave."""
    ids = await batches.get(gateway.db, batch)
    if ids is None:
        raise Refused("That list is too old.", "Ask for a new one.")
    step = decide.approve if status is Status.APPROVED else decide.reject
    done = []
    async with gateway.db.transaction():
        for proposal in await proposals.several(gateway.db, ids):
            if status is Status.APPROVED and (
                await replacing.rivals(gateway, proposal)
                or await redirecting.has_moved_unseen(gateway, proposal, actor)
            ):
                continue  # Its card has more to say than the list did.
            try:
                decision = await step(gateway, proposal.id, actor)
            except Refused:
                continue
            if decision.result is decide.Result.DONE:
                done.append(decision.proposal)
    return done, len(ids) - len(done)
