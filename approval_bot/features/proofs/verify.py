"""Proofs, real turns and checks on request."""

import re

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.route import Check
from approval_bot.core.target import Target
from approval_bot.core.visit import HostCheck, Turn
from approval_bot.features.proofs import orders, proofs, reports, views
from approval_bot.features.proofs.visits import visit
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Request
from approval_bot.store import visits

_TRIGGER = re.compile(r"\buse (?:this(?: skill)? |it )?(?:when(?:ever)?|for|to|if) (.+)", re.I)


async def ask(
    gateway: Gateway, proposal: Proposal | None, prompt: str | None = None
) -> list[Target]:
    """Order proofs where this is installed, or everywhere. With a `prompt`, a real turn too."""
    if proposal and proposal.status not in (Status.INSTALLED, Status.APPROVED):
        raise Refused(f"{proposal.id} is {proposal.status}.", "Only what is installed can load.")
    # An agent opens only what goes by a name. The rest is in front of it from the start.
    is_opened = proposal and gateway.features.kinds[proposal.kind].goes_by(proposal.name)
    if prompt is not None and not is_opened:
        raise Refused("A real turn shows whether the agent reads a skill.", "Give a skill's id.")
    asked = []
    for target in await gateway.hosted_targets():
        live = await proofs.live_installs(gateway, target)
        there = [one.wanted for one in live if proposal and one.placed.proposal == proposal.id]
        if there or proposal is None:
            real = proposal and prompt is not None
            turns = [Turn(there[0], prompt or trigger(proposal))] if proposal and real else []
            await visits.request_proof(gateway.db, target.name, turns)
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
        await visit(gateway, target, check=True)
        report = (await visits.last(gateway.db, target.name)).report
        problems = await reports.problems_of(gateway, target)
        live = [one.placed for one in await proofs.live_installs(gateway, target)]
        missing = [one for one in live if one.loaded is False]
        made = reports.checks_in(report, target, gateway.now())
        made.append(
            HostCheck("queue", problems[0], "Then run `verify`.")
            if problems
            else HostCheck("queue")
        )
        made.append(HostCheck("loading", *views.load_check(missing)))
        if token := gateway.settings.token():
            shared = orders.digest(token) in report.tokens
            made.append(HostCheck("token", *views.SHARED_TOKEN) if shared else HostCheck("token"))
        found += [
            Check(f"{target.name} {one.name}", not one.cause, one.cause, one.remedy) for one in made
        ]
    return found
