"""Commands that change something."""

from dataclasses import replace

from approval_bot.core.errors import Refused
from approval_bot.core.message import Button, Link, Message, Theirs, say
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.wording import count
from approval_bot.gateway.decisions import batches, decide, redirecting, replacing, retiring
from approval_bot.gateway.decisions.decide import Decision, Result
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.gateway.install import inventory
from approval_bot.gateway.runtime.large import leave_if_large
from approval_bot.gateway.views import card, lists, notices
from approval_bot.routes.chat.choosing import about_each, about_one
from approval_bot.routes.chat.views import rivals
from approval_bot.store import outbox, proposals


async def tell(request: Request, decision: Decision) -> Message | None:
    gateway, proposal = request.gateway, decision.proposal
    if decision.result is Result.WARNED:
        await ask(request, proposal, card.confirmation(proposal))
        return say("It has warnings. Confirm below to approve it.") if request.tapped else None
    told = card.outcome(proposal, gateway.now())
    if request.tapped and proposal.status is not Status.PENDING:
        await outbox.settle_question(gateway.db, request.address, proposal.id, told)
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


@about_each
async def approve(request: Request, proposal_id: str, rest: str) -> Message | None:
    if request.subject == proposal_id and rest.strip(".!"):
        raise Refused(f"{rest[:40]!r} is not an id.", "To approve this card, send only /approve.")
    gateway = request.gateway
    if request.tapped:
        proposal = await _as_shown(request, proposal_id, rest)
    elif await redirecting.has_moved_unseen(
        gateway, proposal := await gateway.proposal(proposal_id), request.actor
    ):
        await cards.show(gateway, proposal, request.place)
        return say("Not approved yet: who gets it has changed. Tap Approve on its new card.")
    if proposal.status is Status.PENDING and (found := await replacing.rivals(gateway, proposal)):
        await ask(request, proposal, rivals.question(proposal, found))
        return say("It may contradict a rule. Choose below.") if request.tapped else None
    return await tell(request, await decide.approve(request.gateway, proposal_id, request.actor))


@about_one
async def keep_both(request: Request, proposal_id: str, edition: str) -> Message | None:
    await _as_shown(request, proposal_id, edition)
    return await tell(request, await decide.approve(request.gateway, proposal_id, request.actor))


@about_one
async def replace_rivals(request: Request, proposal_id: str, rest: str) -> Message | None:
    """`replace ID EDITION [OLD] [anyway]`. With no old rule named, those that it contradicts go."""
    edition, _, more = rest.partition(" ")
    old = more.removesuffix("anyway").strip()
    proposal = await _as_shown(request, proposal_id, edition)
    decision = await replacing.replace_rivals(
        request.gateway, proposal.id, request.actor, old, confirming=more.endswith("anyway")
    )
    if decision.result is Result.WARNED:
        await ask(request, proposal, rivals.confirmation(proposal, old))
        return say("It has warnings. Confirm below.")
    if decision.result is Result.DONE:
        return say("✅ Approved in place of the old rule.", silent=True)
    return await tell(request, decision)


async def _as_shown(request: Request, proposal_id: str, edition: str) -> Proposal:
    """A tap approves what its card said, so one on a card that has yet to change does nothing."""
    proposal = await request.gateway.proposal(proposal_id)
    if (
        request.tapped
        and proposal.status is Status.PENDING
        and (edition or "0") != str(proposal.edition)
    ):
        raise Refused("Who gets it has changed since.", "Look at its card, and tap there.")
    return proposal


async def ask(request: Request, proposal: Proposal, question: Message) -> None:
    """A question about one that waits turns into the outcome once that is decided."""
    gateway, about = request.gateway, proposal.id if proposal.status is Status.PENDING else None
    await outbox.post(gateway.db, question, gateway.now(), about=about, place=request.place)


@about_each
async def confirm(request: Request, proposal_id: str, rest: str) -> Message | None:
    decision = await decide.approve(request.gateway, proposal_id, request.actor, confirming=True)
    return await tell(request, decision)


@about_each
async def reject(request: Request, proposal_id: str, reason: str) -> Message | None:
    return await tell(
        request, await decide.reject(request.gateway, proposal_id, request.actor, reason)
    )


@about_one
async def why(request: Request, proposal_id: str, preset: str) -> Message | None:
    proposal = await request.gateway.proposal(proposal_id)
    if proposal.status is not Status.REJECTED:
        return await tell(request, Decision(Result.ALREADY, proposal))
    _, reason = card.REASONS.get(preset, ("", preset))
    return await tell(
        request, await decide.reject(request.gateway, proposal.id, request.actor, reason)
    )


@about_each
async def snooze(request: Request, proposal_id: str, days: str) -> Message | None:
    number = days.lower().removesuffix("s").removesuffix("ay").removesuffix("d").strip()
    if number and not (number.isdecimal() and len(number) < 9):
        raise Refused("Give the number of days, such as 3.")
    length = int(number or card.SNOOZE_DAYS)
    decision = await decide.snooze(request.gateway, proposal_id, request.actor, length)
    if decision.result is not Result.DONE:
        return await tell(request, decision)
    return say(f"Snoozed for {count(length, 'day')}. Its card comes again then.", silent=True)


async def undo(request: Request) -> Message | None:
    gateway = request.gateway
    if request.meant()[0]:
        return await _undo_named(request)
    if (last := await proposals.last_decided(gateway.db)) is None:
        return say("Nothing has been decided yet.", silent=True)
    lines = ("Undo the last decision?", *card.outcome(last, gateway.now()).lines)
    return Message(
        (*lines, "/history has the earlier ones."),
        ((Button("Undo", f"undo {last.id}"),),),
        silent=True,
    )


async def reopen(request: Request) -> Message | None:
    if not request.meant()[0]:
        return say("Reply with /reopen to a rejected card, or find it in /history.", silent=True)
    return await _reopen_named(request)


@about_each
async def _undo_named(request: Request, proposal_id: str, rest: str) -> Message | None:
    decision = await decide.undo(request.gateway, proposal_id, request.actor)
    return await _taken_back(request, decision)


@about_each
async def _reopen_named(request: Request, proposal_id: str, rest: str) -> Message | None:
    decision = await decide.reopen(request.gateway, proposal_id, request.actor)
    return await _taken_back(request, decision)


async def _taken_back(request: Request, decision: Decision) -> Message | None:
    proposal = decision.proposal
    if decision.result is Result.DONE and proposal.status is Status.PENDING:
        show = Link(f"show {proposal.id}")
        return say("Reopened ", Theirs(proposal.name, 64), ": ", show, silent=True)
    return await tell(request, decision)


async def approve_all(request: Request) -> Message:
    return await _decide_all(request, Status.APPROVED)


async def reject_all(request: Request) -> Message:
    return await _decide_all(request, Status.REJECTED)


async def _decide_all(request: Request, status: Status) -> Message:
    done, left = await batches.decide_all(request.gateway, request.text, request.actor, status)
    result = lists.batch_result(done, left, status)
    if not request.tapped:
        return result
    db = request.gateway.db
    await outbox.remove_buttons(db, request.address, "approveall", "rejectall")
    if not done:
        return result
    await outbox.post(db, result, request.gateway.now(), place=request.place)
    return say(f"{status.capitalize()} {len(done)}.")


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
    gateway, word = request.gateway, _installed_item(request)
    await leave_if_large(gateway, await inventory.find(gateway, word))
    decision = await retiring.retire(gateway, word, request.actor)
    await cards.show(gateway, decision.proposal, request.place)
