"""Gather what a card shows."""

import asyncio
from dataclasses import replace

from approval_bot.core.message import Attachment, Message
from approval_bot.core.proposal import Proposal, Status, Step
from approval_bot.disk.files import write_whole
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.runtime import children
from approval_bot.gateway.runtime.housekeeping import REVIEWS
from approval_bot.gateway.views import card as view
from approval_bot.gateway.views.card_content import Content, exact_files, review_file, review_files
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
    names = {target.name for target in targets}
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
        tuple(step for step in steps if step.target in names or step.step is not Step.DONE),
        content,
        tuple(filter(None, extras)),
        proposal.status is Status.INSTALLED and await kind.is_left_out(gateway, proposal),
        gateway.now(),
        gateway.settings.patience,
    )


async def draw(gateway: Gateway, proposal: Proposal, *, new: bool) -> Message:
    """A `new` message carries the content and its files. Once decided, a card shrinks.

    A large one only names its files, so that it need not wait for them. `files` makes them.
    """
    with_content = new or proposal.status is Status.PENDING
    is_large = with_content and await bundles.any_large(gateway.db, proposal.id)
    return await children.call_if(is_large, gateway, _draw, proposal, new, is_large)


async def _draw(gateway: Gateway, proposal: Proposal, new: bool, only_names: bool) -> Message:
    card = await gather(gateway, proposal, with_content=new or proposal.status is Status.PENDING)
    message, needs_file = await asyncio.to_thread(view.card, card)
    if not (new and needs_file and card.content):
        return message
    stem = file_stem(gateway, proposal)
    if only_names:
        named = tuple(Attachment(name, b"") for name in review_files(stem, card.content))
        return replace(message, attachments=named)
    drawn = await asyncio.to_thread(review_file, stem, proposal, view.summary(card), card.content)
    return replace(message, attachments=drawn)


async def files(gateway: Gateway, proposal: Proposal) -> tuple[Attachment, ...]:
    """Those of a large proposal's card. They stay on disk, and the caller removes them."""
    return await children.call_if(True, gateway, _write_files, proposal)


async def _write_files(gateway: Gateway, proposal: Proposal) -> tuple[Attachment, ...]:
    drawn = await _draw(gateway, proposal, True, False)
    return tuple(_on_disk(gateway, file) for file in drawn.attachments)


async def packed(gateway: Gateway, file: Attachment) -> Attachment:
    """One that only names a bundle or a recipe is made on disk, and the caller removes it."""
    is_named = file.bundle or file.recipe
    return await children.call_if(True, gateway, _pack, file) if is_named else file


async def _pack(gateway: Gateway, file: Attachment) -> Attachment:
    if file.recipe:
        name, *ids = file.recipe.split()
        data = await gateway.features.recipes[name](gateway, ids)
        return _on_disk(gateway, Attachment(file.name, data))
    return _on_disk(gateway, exact_files(file.name, await bundles.get(gateway.db, file.bundle)))


def _on_disk(gateway: Gateway, file: Attachment) -> Attachment:
    path = gateway.settings.home / REVIEWS / f".{file.name}"
    write_whole(path, file.data)
    return Attachment(file.name, b"", path=str(path))


def file_stem(gateway: Gateway, proposal: Proposal) -> str:
    """What the names of its attachments start with."""
    name = gateway.features.kinds[proposal.kind].goes_by(proposal.name)
    return f"{name or proposal.kind}-{proposal.id}"
