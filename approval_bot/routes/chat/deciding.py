"""Commands that change something."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import wraps

from approval_bot.core.errors import Refused
from approval_bot.core.message import Button, Link, Message, Theirs, say
from approval_bot.core.proposal import Status
from approval_bot.core.wording import count
from approval_bot.gateway.decisions import batches, decide, retiring
from approval_bot.gateway.decisions.decide import Decision, Result
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.gateway.views import card, lists, notices
from approval_bot.store import outbox, proposals

Handler = Callable[[Request], Awaitable[Message | None]]


def about_one(
    handler: Callable[[Request, str, str], Awaitable[Message | None]],
) -> Handler:
    """With no id and no card to go by, ask which. Never guess."""

    @wraps(handler)
    async def run(request: Request) -> Message | None:
        proposal_id, rest = request.meant()
        if proposal_id:
            return await handler(request, proposal_id, rest)
        db = request.gateway.db
        oldest = await proposals.with_status(db, Status.PENDING, lists.PAGE)
        return lists.which(handler.__name__, oldest, await proposals.count(db, Status.PENDING))

    return run


async def _tell(request: Request, decision: Decision) -> Message | None:
    gateway, proposal = request.gateway, decision.proposal
    if decision.result is Result.WARNED:
        message = card.confirmation(proposal)
        await outbox.post(
            gateway.db, message, gateway.now(), about=proposal.id, place=request.place
        )
        return say("It has warnings. Confirm below to approve it.") if request.tapped else None
    told = card.outcome(proposal, gateway.now())
    if decision.result is Result.ALREADY:
        return replace(
            told,
            lines=(
                (
                    "Already settled. " * (proposal.status is not Status.PENDING),
                    *card.verdict(proposal, gateway.now()),
                ),
            ),
        )
    return told


@about_one
async def approve(request: Request, proposal_id: str, rest: str) -> Message | None:
    if request.subject == proposal_id and rest:
        raise Refused(f"{rest[:40]!r} is not an id.", "To approve this card, send only /approve.")
    return await _tell(request, await decide.approve(request.gateway, proposal_id, request.actor))


@about_one
async def confirm(request: Request, proposal_id: str, rest: str) -> Message | None:
    decision = await decide.approve(request.gateway, proposal_id, request.actor, confirming=True)
    return await _tell(request, decision)


@about_one
async def reject(request: Request, proposal_id: str, reason: str) -> Message | None:
    return await _tell(
        request, await decide.reject(request.gateway, proposal_id, request.actor, reason)
    )


@about_one
async def why(request: Request, proposal_id: str, preset: str) -> Message | None:
    proposal = await request.gateway.proposal(proposal_id)
    if proposal.status is not Status.REJECTED:
        return await _tell(request, Decision(Result.ALREADY, proposal))
    _, reason = card.REASONS.get(preset, ("", preset))
    return await _tell(
        request, await decide.reject(request.gateway, proposal.id, request.actor, reason)
    )


@about_one
async def snooze(request: Request, proposal_id: str, days: str) -> Message | None:
    number = days.lower().removesuffix("s").removesuffix("ay").removesuffix("d").strip()
    if number and not (number.isdecimal() and len(number) < 9):
        raise Refused("Give the number of days, such as 3.")
    length = int(number or card.SNOOZE_DAYS)
    decision = await decide.snooze(request.gateway, proposal_id, request.actor, length)
    if decision.result is not Result.DONE:
        return await _tell(request, decision)
    return say(f"Snoozed for {count(length, 'day')}. Its card comes again then.", silent=True)


@about_one
async def edit(request: Request, proposal_id: str, wording: str) -> Message | None:
    # "ok" or "yes" is far more likely an attempt to approve than a new wording.
    if len(wording.split()) < 2:
        raise Refused(
            "Nothing was changed.",
            "To reword it, reply with the new action, or with When:, Do: and Check: lines.",
        )
    decision = await decide.reword(request.gateway, proposal_id, request.actor, wording)
    if decision.result is not Result.DONE:
        return await _tell(request, decision)
    await cards.show(request.gateway, decision.proposal, request.place)
    return None


@about_one
async def reply(request: Request, proposal_id: str, text: str) -> Message | None:
    """Plain words in reply to a card."""
    proposal = await request.gateway.proposal(proposal_id)
    if proposal.status is Status.REJECTED:
        return await reject(request)
    if proposal.status is not Status.PENDING:
        return await _tell(request, Decision(Result.ALREADY, proposal))
    if request.gateway.features.kinds[proposal.kind].rewording:
        return await edit(request)
    return say("Nothing was changed. Reply with /approve, or /reject and a reason.", silent=True)


async def undo(request: Request) -> Message | None:
    gateway = request.gateway
    if proposal_id := request.meant()[0]:
        return await _taken_back(request, await decide.undo(gateway, proposal_id, request.actor))
    if (last := await proposals.last_decided(gateway.db)) is None:
        return say("Nothing has been decided yet.", silent=True)
    lines = ("Undo the last decision?", *card.outcome(last, gateway.now()).lines)
    return Message(
        (*lines, "/history has the earlier ones."),
        ((Button("Undo", f"undo {last.id}"),),),
        silent=True,
    )


async def reopen(request: Request) -> Message | None:
    if not (proposal_id := request.meant()[0]):
        return say("Reply with /reopen to a rejected card, or find it in /history.", silent=True)
    return await _taken_back(
        request, await decide.reopen(request.gateway, proposal_id, request.actor)
    )


async def _taken_back(request: Request, decision: Decision) -> Message | None:
    proposal = decision.proposal
    if decision.result is Result.DONE and proposal.status is Status.PENDING:
        show = Link(f"show {proposal.id}")
        return say("Reopened ", Theirs(proposal.name, 64), ": ", show, silent=True)
    return await _tell(request, decision)


async def approve_all(request: Request) -> Message:
    return await _decide_all(request, Status.APPROVED)


async def reject_all(request: Request) -> Message:
    return await _decide_all(request, Status.REJECTED)


async def _decide_all(request: Request, status: Status) -> Message:
    done, left = await batches.decide_all(request.gateway, request.text, request.actor, status)
    return lists.batch_result(done, left, status)


def _installed_item(request: Request) -> str:
    if not (word := request.text.strip() or request.subject):
        raise Refused("Which one?", "Give a skill's name or an id, or reply to its card.")
    return word


async def lock(request: Request) -> Message:
    name = await retiring.set_lock(request.gateway, _installed_item(request), request.actor, True)
    return notices.lock_set(name, True, request.actor)


async def unlock(request: Request) -> Message:
    name = await retiring.set_lock(request.gateway, _installed_item(request), request.actor, False)
    return notices.lock_set(name, False, request.actor)


async def retire(request: Request) -> None:
    decision = await retiring.retire(request.gateway, _installed_item(request), request.actor)
    await cards.show(request.gateway, decision.proposal, request.place)
