"""The approver's own words: a rule to teach, a new wording, or a reply that could mean anything."""

from dataclasses import replace

from approval_bot.capture.projects import name_of
from approval_bot.core import gene
from approval_bot.core.errors import Refused
from approval_bot.core.message import Button, Message, say
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.talk import remarks
from approval_bot.core.talk.remarks import Remark
from approval_bot.gateway.decisions import authoring, decide, redirecting
from approval_bot.gateway.decisions.decide import Decision, Result
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.gateway.install import inventory
from approval_bot.gateway.runtime.large import leave_if_large
from approval_bot.routes.chat import card_buttons, deciding
from approval_bot.routes.chat.choosing import about_one
from approval_bot.routes.chat.views import audience, talk
from approval_bot.store import held_words, outbox, proposals

_STANDING = (Status.APPROVED, Status.INSTALLED)


async def rule(request: Request) -> Message | None:
    if not request.text.strip():
        return talk.HOW_TO_TEACH
    proposal = await authoring.teach(request.gateway, request.text, request.actor)
    await cards.show(request.gateway, proposal, request.place)
    return say("You have that rule already.", silent=True) if proposal.status in _STANDING else None


async def said(request: Request) -> Message | None:
    """Words in the private chat that answer nothing."""
    remark = remarks.read(request.text)
    # A reply to a file, or to a message that we have forgotten, may be about anything.
    is_adrift = request.address and not await outbox.knows(request.gateway.db, request.address)
    if remark is Remark.ORDER and not is_adrift:
        return await rule(request)
    held = "" if remark is Remark.SMALL_TALK else await _hold(request, request.text)
    return talk.hint(is_question=remark is Remark.QUESTION, held=held)


async def overheard(request: Request) -> Message:
    return talk.IN_A_GROUP


@about_one
async def reply(request: Request, proposal_id: str, text: str) -> Message | None:
    """Words in reply to a card. They act at once only where their form leaves no doubt."""
    gateway = request.gateway
    proposal = await gateway.proposal(proposal_id)
    kind = gateway.features.kinds[proposal.kind]
    if proposal.status is Status.REJECTED:
        return await deciding.tell(
            request, await decide.reject(gateway, proposal.id, request.actor, text)
        )
    is_open = proposal.status is Status.PENDING or (kind.lasting and proposal.status in _STANDING)
    if not is_open:
        return await deciding.tell(request, Decision(Result.ALREADY, proposal))
    typed_as_a_command = not request.address and kind.is_short
    if kind.rewording and (gene.is_rewording(text) or typed_as_a_command):
        return await _reword(request, proposal.id, text)
    others = [Button("Mend a few words", f"edit {proposal.id}")] * (not kind.is_short)
    others += await _audience_buttons(request, proposal, text)
    as_wording = kind.rewording is not None and kind.is_short
    held = await _hold(request, text)
    question = talk.what_is_meant(proposal, text, held, others, as_wording=as_wording)
    await deciding.ask(request, proposal, question)
    return None


async def _audience_buttons(request: Request, proposal: Proposal, text: str) -> list[Button]:
    """For "give this to the others", or "only in the shop repo" if there is such a project."""
    if (opener := await card_buttons.who_gets_it(request.gateway, proposal)) is None:
        return []
    words = {word.strip("`\"'“”,.;:!") for word in text.casefold().split()}
    projects = await redirecting.projects(request.gateway, proposal)
    named = [p for p in projects if name_of(p).casefold() in words and p != proposal.project]
    return [*(audience.only_in(proposal, each) for each in named[:1]), *opener.buttons[0]]


async def meant(request: Request) -> Message | None:
    """A button says what held words were for: `meant wording WORDS PROPOSAL`."""
    gateway = request.gateway
    use, held, proposal_id, *_ = *request.text.split(), "", "", ""
    text = await held_words.get(gateway.db, held)
    if use == "rule":
        answer = await rule(replace(request, text=text))
    elif use == "reason":
        decision = await decide.reject(gateway, proposal_id, request.actor, text)
        answer = await deciding.tell(request, decision)
    else:
        answer = await _reword(request, proposal_id, text)
    await outbox.remove_buttons(gateway.db, request.address, "meant")
    return answer


@about_one
async def edit(request: Request, subject: str, wording: str) -> Message | None:
    """`subject` is an id, or the name of an installed skill."""
    if not wording:
        return await _ask_for_wording(request, subject)
    if not gene.is_rewording(wording) and remarks.read(wording) is Remark.SMALL_TALK:
        raise Refused("Nothing was changed.", "To reword it, send what the agent should do.")
    return await _reword(request, subject, wording)


async def new_words(request: Request) -> Message | None:
    """A reply to our asking for a wording. It may still be a question, or a change of mind."""
    subject, text = request.meant()
    if gene.is_rewording(text) or remarks.read(text) not in (Remark.SMALL_TALK, Remark.QUESTION):
        return await _reword(request, subject, text)
    return say("Nothing was changed. Reply with the new wording, or leave it.", silent=True)


async def _ask_for_wording(request: Request, subject: str) -> Message:
    gateway = request.gateway
    found = await _proposal(request, subject) or await inventory.find(gateway, subject)
    kind = gateway.features.kinds[found.kind]
    if kind.rewording is None:
        raise Refused("This cannot be reworded.", "Reject it with a reason instead.")
    has_condition = await authoring.has_condition(gateway, found.id)
    return talk.ask_for_wording(
        subject, found.name, is_short=kind.is_short, has_condition=has_condition
    )


async def _reword(request: Request, subject: str, text: str) -> Message | None:
    gateway, actor = request.gateway, request.actor
    old = await _proposal(request, subject)
    if old is None or old.status is Status.INSTALLED:
        await leave_if_large(gateway, item := await inventory.find(gateway, subject))
        new = await authoring.revise(gateway, item, text, actor)
    else:
        await leave_if_large(gateway, old)
        decision = await decide.reword(gateway, old.id, actor, text)
        if decision.result is not Result.DONE:
            return await deciding.tell(request, decision)
        new = decision.proposal
    await cards.show(gateway, new, request.place)
    return None


async def _proposal(request: Request, word: str) -> Proposal | None:
    return await proposals.get(request.gateway.db, word.lower())


async def _hold(request: Request, text: str) -> str:
    return await held_words.hold(request.gateway.db, text, request.gateway.now())
