"""A card whose file did not arrive says so, offers the text in pages, and takes two taps."""

import asyncio
import re

from approval_bot.core.errors import Refused
from approval_bot.core.message import Button, Excerpt, Message, Theirs
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.review.warnings import Finding
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.gateway.runtime.large import leave_if_large
from approval_bot.gateway.views.card_content import whole_text
from approval_bot.gateway.views.lists import pager
from approval_bot.store import proposals

WARNING = Finding("file-missing", "", 0, "The file with the whole text could not be attached")
# Whole lines where it can. Even a page of emoji, which count double, fits one message.
_PAGE = re.compile(r".{1,1800}(?:\n|\Z)|.{1,1800}", re.DOTALL)


async def warn(gateway: Gateway, proposal_id: str) -> bool:
    """Says whether the proposal still waits, and so has a card to say it on."""
    proposal = await gateway.proposal(proposal_id)
    if proposal.status is Status.PENDING and WARNING not in proposal.warnings:
        await proposals.set_warnings(gateway.db, proposal.id, (WARNING, *proposal.warnings))
    return proposal.status is Status.PENDING


async def arrived(gateway: Gateway, proposal_id: str) -> None:
    proposal = await gateway.proposal(proposal_id)
    if WARNING in proposal.warnings:
        others = [finding for finding in proposal.warnings if finding != WARNING]
        await proposals.set_warnings(gateway.db, proposal.id, others)


async def offer_pages(gateway: Gateway, proposal: Proposal) -> Message | None:
    if proposal.status is Status.PENDING and WARNING in proposal.warnings:
        return Message((), ((Button("Read it in pages", f"pages {proposal.id}"),),))
    return None


async def show_page(request: Request) -> Message:
    gateway, (proposal_id, number) = request.gateway, request.meant()
    await leave_if_large(gateway, proposal := await gateway.proposal(proposal_id), only_reads=True)
    content = (await cards.gather(gateway, proposal, with_content=True)).content
    if content is None:
        raise Refused("It has no text to show.")
    pages = _PAGE.findall(await asyncio.to_thread(whole_text, content))
    page = min(max(int(number), 1), len(pages)) if number.isdecimal() else 1
    head = (Theirs(proposal.name, 64), f", page {page} of {len(pages)}")
    buttons = pager(f"pages {proposal.id}", page, page < len(pages))
    return Message((head, Excerpt(pages[page - 1])), buttons, silent=True)
