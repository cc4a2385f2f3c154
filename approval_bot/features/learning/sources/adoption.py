"""Offer the rules that Feedback Learning had promoted for one review."""

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.reading import OldGene
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft, Provenance, Status
from approval_bot.features.learning import views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import batches
from approval_bot.gateway.intake import admission
from approval_bot.store import old_genes, proposals
from approval_bot.store.database import moment

ROUTE = "feedback-learning"


async def offer(gateway: Gateway) -> list[str]:
    """Propose each live rule once. Gives what was wrong with any that cannot be a gene."""
    db = gateway.db
    fresh = [old for old in await old_genes.not_offered(db) if old.active]
    ids, problems = [], []
    for old in fresh:
        try:
            ids.append((await admission.submit(gateway, _draft(old))).proposal.id)
        except Refused as refusal:
            problems.append(f"The old rule {old.id} was not offered. {refusal}")
    waiting = [p for p in await proposals.several(db, ids) if p.status is Status.PENDING]
    async with db.transaction():
        await old_genes.mark_offered(db, [old.id for old in fresh])
        if waiting:
            await gateway.post(views.old_rules(waiting, await batches.bind(gateway, waiting)))
    return problems


def _draft(old: OldGene) -> Draft:
    agent, *others = old.agents or ("",)
    return Draft(
        "gene",
        Rule.of(old.condition or "Always", old.action).bundle(),
        agent=agent,
        other_agents=tuple(others),
        reason="Feedback Learning promoted it, and nobody has reviewed it.",
        route=ROUTE,
        provenance=Provenance(
            type=old.type,
            origin=old.origin,
            context=old.context,
            occurrences=old.occurrences,
            last_seen=moment(old.last_seen),
            imported_id=old.id,
        ),
        hold=True,
    )
