"""Commands that only show something."""

import asyncio
from dataclasses import replace

from approval_bot.core.bundle import is_large
from approval_bot.core.errors import Refused
from approval_bot.core.message import Attachment, Message, say
from approval_bot.core.naming import is_id
from approval_bot.core.proposal import Status
from approval_bot.gateway import status
from approval_bot.gateway.decisions import authoring, batches
from approval_bot.gateway.delivery import card_queue, cards
from approval_bot.gateway.delivery import digest as digests
from approval_bot.gateway.features import Request
from approval_bot.gateway.install import inventory
from approval_bot.gateway.runtime.large import leave_if_large
from approval_bot.gateway.views import digest, lists
from approval_bot.gateway.views.card_content import WHOLE_UP_TO, exact_files, main_text
from approval_bot.gateway.views.lists import PAGE, page_number
from approval_bot.routes.chat.choosing import about_each, about_one
from approval_bot.routes.chat.views import talk
from approval_bot.store import bundles, history, proposals


async def pending(request: Request) -> Message:
    gateway = request.gateway
    total = await proposals.count(gateway.db, Status.PENDING)
    page = page_number(request.text, total)
    shown = await proposals.with_status(gateway.db, Status.PENDING, PAGE, (page - 1) * PAGE)
    several = sum(not proposal.warnings for proposal in shown) > 1
    batch = await batches.bind(gateway, shown) if several else ""
    return lists.pending(shown, total, page, batch, gateway.now(), gateway.settings.patience)


@about_each
async def show(request: Request, word: str, rest: str) -> Message | None:
    """A proposal's card, or by its name the text of an installed skill."""
    gateway, name = request.gateway, f"{word} {rest}"
    if proposal := await proposals.get(gateway.db, word.lower()):
        await cards.show(gateway, proposal, request.place)
        return None
    try:
        item = await inventory.find(gateway, name)
    except Refused:
        raise Refused(
            f"No proposal has the id {word[:40]!r}, and no installed skill has that name.",
            "See /pending and /installed.",
        ) from None
    await leave_if_large(gateway, item, only_reads=True)
    draft = await authoring.as_installed(gateway, item)
    text, bundle = main_text(draft.bundle), draft.bundle
    message = talk.installed_text(item.name, draft.targets, text, len(bundle), item.id)
    if len(bundle) == 1 and len(text) <= WHOLE_UP_TO:
        return message
    if is_large(bundle):
        await bundles.put_ahead(gateway.db, bundle)
        file = Attachment(item.name, b"", bundle=await bundles.put(gateway.db, bundle))
    else:
        file = await asyncio.to_thread(exact_files, item.name, bundle)
    return replace(message, attachments=(file,))


@about_one
async def files(request: Request, proposal_id: str, rest: str) -> Message:
    db, proposal = request.gateway.db, await request.gateway.proposal(proposal_id)
    stem = cards.file_stem(request.gateway, proposal)
    if await bundles.is_large_one(db, proposal.hash):
        file = Attachment(stem, b"", bundle=proposal.hash)
    else:
        file = await asyncio.to_thread(exact_files, stem, await bundles.get(db, proposal.hash))
    line = f"The exact bytes of {proposal.id}, hash {proposal.hash}"
    return Message((line,), attachments=(file,), silent=True)


async def show_next(request: Request) -> Message | None:
    if await card_queue.show_next(request.gateway, request.place):
        return None
    return say("No cards are held back.", silent=True)


async def show_digest(request: Request) -> Message:
    return digest.digest(await digests.gather(request.gateway))


async def show_status(request: Request) -> Message:
    return await status.describe(request.gateway)


async def show_history(request: Request) -> Message:
    gateway, word = request.gateway, request.meant()[0]
    if is_id(word.lower()):
        entries = await history.of(gateway.db, (await gateway.proposal(word)).id)
        return lists.history(entries[-2 * PAGE :], gateway.now(), ())
    page = page_number(word, 10**8)
    entries = await history.latest(gateway.db, PAGE + 1, (page - 1) * PAGE)
    buttons = lists.pager("history", page, len(entries) > PAGE)
    return lists.history(entries[:PAGE], gateway.now(), buttons)


async def show_installed(request: Request) -> Message:
    items = await inventory.everything(request.gateway)
    return lists.installed(items, page_number(request.text, len(items)))
