"""What the approver writes themselves. It gets a card like any proposal, and waits for a tap."""

from dataclasses import replace

from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Actor, Draft, Installed, Proposal, Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.intake import addressing, admission
from approval_bot.gateway.kinds import gene
from approval_bot.store import bundles, proposals


async def teach(gateway: Gateway, text: str, actor: Actor) -> Proposal:
    bundle = Rule.typed(text).bundle()
    draft = Draft(gene.NAME, bundle, account=actor.name, route=actor.route, by_approver=True)
    return await submit(gateway, draft, actor)


async def revise(gateway: Gateway, item: Installed, text: str, actor: Actor) -> Proposal:
    """A new wording of what is installed. Once approved, it takes the old one's place."""
    draft = admission.reworded(gateway, await as_installed(gateway, item), text)
    mine = replace(draft, reason=f"A new wording by {actor.name}.")
    return await submit(gateway, mine, actor)


async def submit(gateway: Gateway, draft: Draft, actor: Actor) -> Proposal:
    """To write again what they once turned down is to change their mind."""
    proposal = (await admission.submit(gateway, draft)).proposal
    if proposal.status in (Status.REJECTED, Status.UNDONE):
        return (await decide.reopen(gateway, proposal.id, actor)).proposal
    return proposal


async def has_condition(gateway: Gateway, proposal_id: str | None) -> bool:
    proposal = await proposals.get(gateway.db, proposal_id or "")
    if proposal is None or not gateway.features.kinds[proposal.kind].holds_rule:
        return False
    return bool(Rule.read(await bundles.get(gateway.db, proposal.hash)).when)


async def as_installed(gateway: Gateway, item: Installed) -> Draft:
    """What agents have now. Of versions that differ by target, it is the first."""
    kind = gateway.features.kinds[item.kind]
    if item.id and not kind.is_diffed:
        draft = await admission.redraft(gateway, await gateway.proposal(item.id))
        return await addressing.still_connected(gateway, draft)
    blank = Draft(item.kind, Bundle(), name=item.name)
    found = {n: await kind.current(gateway, blank, await gateway.target(n)) for n in item.targets}
    if (first := next(filter(None, found.values()), None)) is None:
        raise Refused("That is no longer installed.")
    return replace(blank, bundle=first, targets=tuple(n for n in found if found[n] == first))
