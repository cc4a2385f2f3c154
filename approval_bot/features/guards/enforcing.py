"""Turning a rule into a guard."""

from dataclasses import replace

from approval_bot.capture.match import Match
from approval_bot.core.errors import Refused
from approval_bot.core.evidence import suspects
from approval_bot.core.gene import MAX_CHARACTERS, Rule
from approval_bot.core.guard import KIND, Guard, without_guard
from approval_bot.core.message import Message, say
from approval_bot.core.proposal import Actor, Draft, Proposal, Status
from approval_bot.core.times.schedule import DAY
from approval_bot.features.guards import views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.gateway.intake import admission
from approval_bot.store import bundles, events, guards, patterns

_EVIDENCE = 50
_LOOK_BACK = 365 * DAY


async def rule_named(gateway: Gateway, word: str) -> Proposal:
    found = await gateway.proposal(word)
    if not gateway.features.kinds[found.kind].holds_rule:
        raise Refused("Only a rule can be enforced.", "List the rules to see their ids.")
    if found.status not in (Status.PENDING, Status.APPROVED, Status.INSTALLED):
        raise Refused(f"That rule is {found.status}.", "List the rules in use.")
    return found


async def refuse_if_enforced(gateway: Gateway, rule: Proposal) -> None:
    """Asking again with no other match would only propose the same guard twice."""
    if await guards.find_standing(gateway.db, rule.id):
        raise Refused("That rule came with a guard.", "Name another command to stop as well.")


async def match_for(gateway: Gateway, rule: Proposal) -> Match | None:
    """The one that came with it, else what its failures share, else what its words forbid."""
    db = gateway.db
    if carried := await guards.of(db, rule.id):
        return carried.match
    for pattern in (await patterns.links(db)).get(rule.key, ()):
        failures = await events.evidence(db, pattern, gateway.now() - _LOOK_BACK, _EVIDENCE)
        if shared := suspects.in_failures(failures):
            return shared[0]
    return suspects.in_wording(Rule.read(await bundles.get(db, rule.hash)))


async def propose(
    gateway: Gateway, rule: Proposal, match: Match, actor: Actor, *, always: bool = False
) -> admission.Submitted:
    """The guard says the rule, to the agents that have it and in its project."""
    wording = Rule.read(await bundles.get(gateway.db, rule.hash)).text[:MAX_CHARACTERS]
    draft = Draft(
        KIND,
        Guard.of(match, wording, always=always).bundle(),
        targets=tuple(target.name for target in await gateway.targets_of(rule)),
        project=rule.project,
        subject=rule.id,
        account=actor.name,
        route=actor.route,
        by_approver=True,
    )
    return await admission.submit(gateway, draft)


async def enforce_command(request: Request) -> Message | None:
    gateway, (wanted, words) = request.gateway, request.meant()
    if not wanted:
        raise Refused("Which rule?", "Send /enforce with its id, or as a reply to its card.")
    rule = await rule_named(gateway, wanted)
    typed = words.strip("`").replace("…", "*")
    if not typed:
        await refuse_if_enforced(gateway, rule)
    match = Match(typed if "*" in typed else f"{typed} *") if typed else None
    if not (match := match or await match_for(gateway, rule)):
        return views.ask_for_command(rule)
    guard, is_new = await propose(gateway, rule, match, request.actor)
    if is_new:
        return say("Trying it on past calls. Its card follows.", silent=True)
    await cards.show(gateway, guard, request.place)
    return None


async def rule_only_command(request: Request) -> Message:
    """Take the guard off a rule that is waiting. What is left needs its own approval."""
    gateway = request.gateway
    rule = await rule_named(gateway, request.meant()[0])
    if rule.status is not Status.PENDING or not await guards.of(gateway.db, rule.id):
        raise Refused("That rule is not waiting with a guard.")
    draft = await admission.redraft(gateway, rule)
    earlier = (*rule.reworded_from, rule.hash)
    draft = replace(draft, bundle=without_guard(draft.bundle), reworded_from=earlier)
    examined = await admission.examine(gateway, draft)
    async with gateway.db.transaction():
        if (await gateway.proposal(rule.id)).status is not Status.PENDING:
            raise Refused("That rule has just been decided.")
        await admission.admit(gateway, examined)
    return say("The rule now comes without its guard.", silent=True)
