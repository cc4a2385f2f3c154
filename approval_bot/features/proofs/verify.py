"""Proofs, real turns and checks on request."""

import re

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.route import Check
from approval_bot.core.target import Target
from approval_bot.features.proofs import orders, proofs, views, visits
from approval_bot.features.proofs.orders import Turn
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Request
from approval_bot.hosts.protocol import Link

_TRIGGER = re.compile(r"\buse (?:this(?: skill)? |it )?(?:when(?:ever)?|for|to|if) (.+)", re.I)


async def ask(
    gateway: Gateway, proposal: Proposal | None, prompt: str | None = None
) -> list[Target]:
    """Order proofs where this is installed, or everywhere. With a `prompt`, a real turn too."""
    if proposal and proposal.status not in (Status.INSTALLED, Status.APPROVED):
        raise Refused(f"{proposal.id} is {proposal.status}.", "Only what is installed can load.")
    if prompt is not None and (proposal is None or proposal.kind != "skill"):
        raise Refused("A real turn shows whether the agent reads a skill.", "Give a skill's id.")
    asked = []
    for target in await gateway.hosted_targets():
        standing = await proofs.standing(gateway, target)
        there = [one.wanted for one in standing if proposal and one.placed.proposal == proposal.id]
        if there or proposal is None:
            real = proposal and prompt is not None
            turns = [Turn(there[0], prompt or trigger(proposal))] if proposal and real else []
            await visits.ask(gateway, target, turns)
            asked.append(target)
    if not asked and prompt is not None:
        raise Refused("No connected host has this version of it.", "Connect one, and propose it.")
    return asked


def trigger(skill: Proposal) -> str:
    """A task made from the skill's description. It does not mention skills."""
    found = _TRIGGER.search(skill.summary)
    case = found[1] if found else skill.summary
    return f"Say how you would handle this case, and change nothing yet: {case}"


async def verify_command(request: Request) -> Message:
    gateway, name = request.gateway, request.text.strip() or request.subject
    return views.asked(await ask(gateway, await gateway.proposal(name) if name else None))


async def try_command(request: Request) -> Message:
    name, prompt = request.meant()
    proposal = await request.gateway.proposal(name) if name else None
    await ask(request.gateway, proposal, prompt)
    return views.TURN_ASKED


async def checks(gateway: Gateway) -> list[Check]:
    found = []
    for target in await gateway.hosted_targets():
        await visits.visit(gateway, target, check=True)
        state = await visits.state_of(gateway, target)
        problems = await visits.problems_of(gateway, target)
        standing = [one.placed for one in await proofs.standing(gateway, target)]
        missing = [one for one in standing if one.loaded is False]
        links = [visits.silence(target, state, gateway.now()), *state.links]
        links.append(
            Link("queue", problems[0], "Then run `verify`.") if problems else Link("queue")
        )
        links.append(Link("loading", *views.load_check(missing)))
        if token := gateway.settings.token():
            shared = orders.digest(token) in state.tokens
            links.append(Link("token", *views.SHARED_TOKEN) if shared else Link("token"))
        found += [
            Check(f"{target.name} {link.name}", not link.cause, link.cause, link.remedy)
            for link in links
        ]
    return found
