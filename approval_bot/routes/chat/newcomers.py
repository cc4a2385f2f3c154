"""Offer the rules that the approver wrote for every agent to agents that are connected later.

It takes a tap, since those rules' cards did not name them.
"""

from collections.abc import Sequence

from approval_bot.core import target
from approval_bot.core.errors import Refused
from approval_bot.core.message import Button, Message, Theirs, and_more, folded, say
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Proposal
from approval_bot.core.target import Target
from approval_bot.core.wording import count
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import redirecting
from approval_bot.gateway.features import Request
from approval_bot.gateway.views.card_places import audience
from approval_bot.store import audiences, batches, genes, outbox

_MOST_LISTED = 20


async def offer(gateway: Gateway, _: object) -> None:
    """All who are connected on one day share one message."""
    db, now, in_use = gateway.db, gateway.now(), await gateway.targets_in_use()
    rules = [await gateway.proposal(gene.id) for gene in await genes.in_force(db)]
    missing = [
        (rule, each)
        for rule in rules
        if await _is_for_everyone(gateway, rule)
        for each in target.everyone(in_use, rule.project)
        if each.name not in rule.targets
    ]
    if missing:
        async with db.transaction():
            pairs = [f"{rule.id} {each.name}" for rule, each in missing]
            await batches.add(db, batch := new_id(), pairs, now)
            await gateway.post(_question(missing, batch), f"newcomers:{now.date()}")


async def _is_for_everyone(gateway: Gateway, rule: Proposal) -> bool:
    """The approver wrote it, and has not kept it from anyone since."""
    moved = rule.by_approver and await audiences.redirection(gateway.db, rule.key)
    return moved[0].targets <= moved[1].targets if moved else rule.by_approver


def _question(missing: Sequence[tuple[Proposal, Target]], batch: str) -> Message:
    rules = list({rule.id: rule.name for rule, _ in missing}.values())
    agents = audience([each for _, each in missing])
    listed = [("• ", Theirs(rule, 120)) for rule in rules[:_MOST_LISTED]]
    lines = (
        ("Give ", *agents, f" the {count(len(rules), 'rule')} that you wrote for every agent?"),
        *folded("What you wrote", [*listed, *and_more(len(rules) - _MOST_LISTED, "/rules")]),
    )
    return Message(lines, ((Button("Give them", f"give {batch}"),),), silent=True)


async def give(request: Request) -> Message:
    gateway, db = request.gateway, request.gateway.db
    if (pairs := await batches.get(db, request.text)) is None:
        raise Refused("That offer is too old.", "Tap “Who gets it” on a rule's card instead.")
    given = set()
    for rule_id, _, name in (pair.partition(" ") for pair in pairs):
        rule = await gateway.proposal(rule_id)
        if await _is_for_everyone(gateway, rule) and await redirecting.give(
            gateway, rule.id, name, request.actor
        ):
            # It is still for everyone, so taking it from the newcomer must count as a choice.
            await audiences.forget_redirection(db, rule.key)
            given.add(rule.id)
    await outbox.remove_buttons(db, request.address, "give")
    return say(f"Gave {count(len(given), 'rule')}.", silent=True)
