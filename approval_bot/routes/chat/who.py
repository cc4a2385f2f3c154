"""`who ID` shows who gets a proposal. Its buttons add a change: `who ID add TOKEN`."""

from collections.abc import Iterable
from dataclasses import replace

from approval_bot.core import target
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.message import Line, Message
from approval_bot.core.proposal import Draft, Proposal
from approval_bot.core.target import Audience, Target
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import redirecting
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.gateway.intake import addressing
from approval_bot.gateway.runtime.large import leave_if_large
from approval_bot.routes.chat.choosing import about_one
from approval_bot.routes.chat.views import audience as view
from approval_bot.store import audiences


@about_one
async def who(request: Request, proposal_id: str, change: str) -> Message:
    gateway = request.gateway
    proposal = await gateway.proposal(proposal_id)
    if not await redirecting.is_open(gateway, proposal):
        raise Refused("That is no longer waiting or installed, so nothing was changed.")
    verb, _, word = change.partition(" ")
    note: list[Line] = []
    to_review = None
    if verb == "default":
        proposer = proposal.proposer if word else audiences.ANYONE
        moves = await redirecting.moved_by_default(gateway, proposal, proposer)
        await leave_if_large(gateway, *(replace(each, targets=names) for each, names in moves))
        moved = await redirecting.set_default(gateway, proposal, proposer, request.actor)
        note = view.default_set(proposer, moved)
    elif audience := await _audience(gateway, proposal, verb, word):
        await leave_if_large(gateway, replace(proposal, targets=tuple(audience.targets)))
        if to_review := await redirecting.redirect(gateway, proposal.id, audience, request.actor):
            await cards.show(gateway, to_review, request.place)
            note = view.needs_review(to_review)
    choices = await _choices(gateway, await gateway.proposal(proposal.id))
    return view.picker(
        replace(choices, has_new_card=bool(to_review)), _page(choices, verb, word), note
    )


async def _audience(gateway: Gateway, proposal: Proposal, verb: str, word: str) -> Audience | None:
    if verb == "in":
        project = _meant(word, await redirecting.projects(gateway, proposal)) if word else ""
        return await redirecting.within(gateway, proposal, project)
    targets, now = await _targets(gateway, proposal), proposal.audience.targets
    if verb == "all":
        names = now | {each.name for each in target.everyone(targets, proposal.project)}
    elif verb in ("only", "add", "drop"):
        one = frozenset([_meant(word, (each.name for each in targets))])
        names = {"only": one, "add": now | one, "drop": now - one}[verb]
    else:
        return None
    # The card must not say "only in shop" of something that the new agents get everywhere.
    is_kept = gateway.features.kinds[proposal.kind].heeds_project or all(
        each.project == proposal.project for each in targets if each.name in names
    )
    return Audience(names, proposal.project if is_kept else "")


def _meant(token: str, names: Iterable[str]) -> str:
    for name in names:
        if token in (view.token(name), name):
            return name
    raise Refused("That choice is no longer there.", "Tap “Who gets it” on the card again.")


async def _targets(gateway: Gateway, proposal: Proposal) -> list[Target]:
    in_use = await gateway.targets_in_use()
    return [t for t in await gateway.targets() if t in in_use or t.name in proposal.targets]


async def _choices(gateway: Gateway, proposal: Proposal) -> view.Choices:
    targets = await _targets(gateway, proposal)
    blank = Draft(proposal.kind, Bundle(), agent=proposal.agent)
    is_known = (
        proposal.by_approver
        or target.choose(targets, (), [proposal.agent], proposal.project)
        or gateway.features.kinds[proposal.kind].usual_targets(blank, targets)
    )
    default_for = [
        proposer
        for proposer in dict.fromkeys((proposal.proposer, audiences.ANYONE))
        if not is_known and await addressing.default_for(gateway, proposer) != proposal.targets
    ]
    return view.Choices(
        proposal, targets, await redirecting.projects(gateway, proposal), default_for
    )


def _page(choices: view.Choices, verb: str, word: str) -> int:
    """The one that was asked for, or that holds the target just tapped."""
    if verb == "page" and word.isdecimal():
        return int(word[:6])
    tokens = [view.token(each.name) for each in choices.targets]
    return tokens.index(word) // view.PAGE if word in tokens else 0
