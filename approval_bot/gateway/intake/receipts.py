"""What a proposer can read of its proposal without the database."""

import asyncio
from typing import Any

from approval_bot.core.proposal import Proposal
from approval_bot.core.trouble import Area
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.views.records import proposal_json
from approval_bot.store import installs, proposals, stale_views

_AT_ONCE = 20


async def describe(gateway: Gateway, proposal: Proposal) -> dict[str, Any]:
    steps = await installs.of(gateway.db, proposal.id)
    text = await gateway.features.kinds[proposal.kind].wording(gateway, proposal)
    fields = proposal_json(proposal, text, steps, gateway.now(), gateway.settings.patience)
    for extra in gateway.features.receipt_extras:
        fields |= await extra(gateway, proposal)
    return fields


async def step(gateway: Gateway) -> bool:
    if not await stale_views.receipts(gateway.db, 1):
        return False
    async with gateway.lock("receipts"):
        stale = await stale_views.receipts(gateway.db, _AT_ONCE)
        try:
            for name in stale:
                await _write(gateway, name)
        except OSError as error:  # A full inbox must not stop the approver's commands.
            await gateway.troubles.record(Area.OTHER, "receipts", explain(error))
            return False
        await gateway.troubles.clear(Area.OTHER, "receipts")
        await stale_views.written(gateway.db, stale)
    return True


async def write_now(gateway: Gateway, letter_id: str) -> None:
    """Before a letter leaves the inbox, so that its sender always finds one or the other."""
    if proposal := await proposals.get(gateway.db, letter_id):
        async with gateway.lock("receipts"):
            for name in dict.fromkeys((proposal.id, letter_id)):
                await _write(gateway, name)


async def _write(gateway: Gateway, name: str) -> None:
    if proposal := await proposals.get(gateway.db, name):
        own = proposal.id == name
        content = await describe(gateway, proposal) if own else {"same_as": proposal.id}
        await asyncio.to_thread(gateway.inbox.write_receipt, name, content)
