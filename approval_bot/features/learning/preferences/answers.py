"""Making a rule of a preference, or refusing it for good."""

from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.pattern import Outcome
from approval_bot.core.evidence.preference import Preference, State
from approval_bot.core.gene import Rule
from approval_bot.core.message import Message
from approval_bot.core.proposal import Draft, Proposal, Provenance
from approval_bot.core.target import is_workspace
from approval_bot.features.learning.names import ROUTE
from approval_bot.features.learning.preferences import views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import one_tap
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.gateway.intake import addressing, admission
from approval_bot.gateway.views.text import shown
from approval_bot.store import patterns, preferences


async def question(gateway: Gateway, preference: Preference) -> Message:
    draft = await addressing.addressed(gateway, await _draft(gateway, preference, Bundle()))
    return views.question(
        preference, [await gateway.target(name) for name in draft.targets], draft.project
    )


async def prefer(request: Request) -> None:
    """For "Make it a rule": `prefer ID AUDIENCE`. If others would get it by now, its card asks."""
    gateway, (preference_id, _, audience) = request.gateway, request.text.partition(" ")
    preference = await preferences.get(gateway.db, preference_id)
    if preference is None:
        raise Refused("That question is no longer open.", "Send the rule as a message instead.")
    proposal = await propose(gateway, preference)
    if audience == proposal.audience.token:
        words = shown(views.quoted(preference))
        proposal = await one_tap.approve(gateway, proposal, words, request.actor)
    await cards.show(gateway, proposal, request.place)


async def _draft(gateway: Gateway, preference: Preference, rule: Bundle) -> Draft:
    agent, *others = preference.agents
    is_everywhere = is_workspace(preference.project, await gateway.targets())
    often = f" in {preference.sessions} sessions" if preference.sessions > 1 else ""
    return Draft(
        "gene",
        rule,
        agent=agent,
        other_agents=tuple(others),
        project="" if is_everywhere else preference.project,
        route=ROUTE,
        reason=f"You asked for this{often}.",
        evidence=views.evidence(preference),
        provenance=Provenance(
            origin=preference.words, occurrences=preference.sessions, last_seen=preference.last_seen
        ),
    )


async def propose(gateway: Gateway, preference: Preference, wording: str = "") -> Proposal:
    db = gateway.db
    its_patterns = await preferences.patterns_of(db, preference.events)
    draft = await _draft(gateway, preference, Rule.sentence(wording or preference.rule).bundle())

    async def record(proposal: Proposal) -> None:
        await preferences.set_state(db, preference.id, State.PROPOSED)
        for pattern in its_patterns:
            await patterns.link(db, proposal.key, pattern)

    return (await admission.submit(gateway, draft, record=record)).proposal


async def refuse(gateway: Gateway, preference: Preference) -> bool:
    """Whether that is news. Its words raise no card either, however often they come back."""
    db = gateway.db
    async with db.transaction():
        for pattern in await preferences.patterns_of(db, preference.events):
            await patterns.resolve(db, pattern, Outcome.DISMISSED, "not a rule", gateway.now())
        return await preferences.set_state(db, preference.id, State.DISMISSED)
