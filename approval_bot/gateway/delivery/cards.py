"""Gather what a card shows."""

import asyncio
from dataclasses import replace

from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.views import card as view
from approval_bot.gateway.views.card_content import Content, review_file
from approval_bot.gateway.views.card_places import Destination
from approval_bot.store import bundles, cards, installs, outbox


async def show(gateway: Gateway, proposal: Proposal, place: str) -> None:
    """Owe its card at once, because the approver asked for it."""
    async with gateway.db.transaction():
        if not (proposal.snoozed_until and proposal.snoozed_until > gateway.now()):
            await cards.release(gateway.db, proposal.id, None)
        await outbox.post_card(gateway.db, proposal.id, gateway.now(), silent=True, place=place)


async def gather(gateway: Gateway, proposal: Proposal, *, with_content: bool) -> view.Card:
    kind = gateway.features.kinds[proposal.kind]
    steps = await installs.of(gateway.db, proposal.id)
    targets = await gateway.targets_of(proposal)
    extras = [await extra(gateway, proposal) for extra in gateway.features.card_extras]
    content = None
    if with_content:
        replaced = {i.base: i.target for i in steps if i.base and kind.is_diffed}
        earlier = {name: await bundles.get(gateway.db, base) for base, name in replaced.items()}
        content = Content(await bundles.get(gateway.db, proposal.hash), earlier)
    face = kind.face(proposal, replacing=any(step.base for step in steps))
    return view.Card(
        proposal,
        face,
        face.wording or await kind.wording(gateway, proposal) or "",
        kind.rewording is not None,
        tuple(Destination(target, kind.destination(proposal, target)) for target in targets),
        tuple(steps),
        content,
        tuple(filter(None, extras)),
        proposal.status is Status.INSTALLED and await kind.is_left_out(gateway, proposal),
        gateway.now(),
        gateway.settings.patience,
    )


async def draw(gateway: Gateway, proposal: Proposal, *, new: bool) -> Message:
    """A `new` message carries the content and its files. Once decided, a card shrinks."""
    card = await gather(gateway, proposal, with_content=new or proposal.status is Status.PENDING)
    message, needs_file = await asyncio.to_thread(view.card, card)
    if new and needs_file and card.content:
        stem, summary = file_stem(gateway, proposal), view.summary(card)
        files = await asyncio.to_thread(review_file, stem, proposal, summary, card.content)
        return replace(message, attachments=files)
    return message


def file_stem(gateway: Gateway, proposal: Proposal) -> str:
    """What the names of its attachments start with."""
    name = gateway.features.kinds[proposal.kind].goes_by(proposal.name)
    return f"{name or proposal.kind}-{proposal.id}"
