"""Offer the rules that Feedback Learning had promoted for one review."""

from collections.abc import Sequence
from dataclasses import replace

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.reading import OldGene
from approval_bot.core.gene import Health, Rule
from approval_bot.core.message import Message, Theirs
from approval_bot.core.proposal import Draft, Provenance, Status
from approval_bot.core.wording import count
from approval_bot.features.learning import views
from approval_bot.features.learning.lessons import capsules
from approval_bot.features.learning.sources import capsules_file
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import batches
from approval_bot.gateway.intake import admission
from approval_bot.store import genes, old_genes, proposals
from approval_bot.store.database import moment

ROUTE = "feedback-learning"
_MOST_EXPIRED = 10


async def offer(gateway: Gateway) -> list[str]:
    """Propose each live rule once. Gives what was wrong with any that cannot be a gene."""
    db = gateway.db
    await _end_expired(gateway)
    fresh = [old for old in await old_genes.not_offered(db) if old.active]
    expired = [old for old in fresh if old.has_expired(gateway.now())]
    ids, problems = [], []
    for old in (old for old in fresh if old not in expired):
        try:
            ids.append((await admission.submit(gateway, _draft(old))).proposal.id)
        except Refused as refusal:
            problems.append(f"The old rule {old.id} was not offered. {refusal}")
    waiting = [p for p in await proposals.several(db, ids) if p.status is Status.PENDING]
    async with db.transaction():
        await old_genes.mark_offered(db, [old.id for old in fresh])
        if waiting:
            await gateway.post(views.old_rules(waiting, await batches.bind(gateway, waiting)))
        if expired:
            await gateway.post(_left_out(expired))
    return problems


async def _end_expired(gateway: Gateway) -> None:
    """An adopted rule lasts until the date that its card showed."""
    db, now = gateway.db, gateway.now()
    expired = {old.id for old in await old_genes.every(db) if old.has_expired(now)}
    for gene in await genes.in_force(db) if expired else ():
        if gene.imported_id in expired:
            await genes.set_status(db, gene.id, Health.RESOLVED, now)


def _left_out(expired: Sequence[OldGene]) -> Message:
    lines = [
        (f"Expired on {str(old.expires)[:10]}: ", Theirs(old.action, 200))
        for old in expired[:_MOST_EXPIRED]
    ]
    heading = f"Left out {count(len(expired), 'rule')} of Feedback Learning's that had expired."
    return Message((heading, *lines, "To keep one, send it to me as a message."), silent=True)


def _reason(old: OldGene) -> str:
    promoted = f" on {old.promoted_at[:10]}" if old.promoted_at else ""
    stale = " It had marked it stale: the mistake went on." if old.status == "stale" else ""
    expires = f" It expires on {old.expires[:10]}." if old.expires else ""
    return f"Feedback Learning promoted it{promoted}, and nobody has reviewed it.{stale}{expires}"


def _draft(old: OldGene) -> Draft:
    if old.type == capsules_file.TYPE:
        draft = capsules.draft(old.condition, [step for step in old.action.split("\n") if step])
        reason = "It was in Feedback Learning's capsules.json, and nobody has reviewed it."
        return replace(draft, reason=reason, route=ROUTE, hold=True)
    agent, *others = old.agents or ("",)
    return Draft(
        "gene",
        Rule.of(old.condition or "Always", old.action).bundle(),
        agent=agent,
        other_agents=tuple(others),
        reason=_reason(old),
        route=ROUTE,
        provenance=Provenance(
            type=old.type,
            origin=old.origin,
            context=old.context,
            occurrences=old.occurrences,
            last_seen=moment(old.last_seen),
            imported_id=old.id,
        ),
        # The list of all has no room to say that one is stale or will expire.
        hold=old.status != "stale" and not old.expires,
    )
