"""Offer the rules that Feedback Learning had promoted for one review."""

from collections.abc import Mapping
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft, Status
from approval_bot.features.learning import views
from approval_bot.features.learning.names import OLD_GENES
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import batches
from approval_bot.gateway.intake import admission
from approval_bot.store import notes, proposals

ROUTE = "feedback-learning"
_OFFERED = "learning/offered/"


async def offer(gateway: Gateway) -> list[str]:
    """Propose each live rule once. Gives what was wrong with any that cannot be a gene."""
    db, now = gateway.db, gateway.now()
    done = await notes.under(db, _OFFERED)
    found = await notes.under(db, OLD_GENES)
    fresh = {name: old for name, old in found.items() if old["active"] and name not in done}
    ids, problems = [], []
    for name, old in fresh.items():
        try:
            ids.append((await admission.submit(gateway, _draft(old))).proposal.id)
        except Refused as refusal:
            problems.append(f"The old rule {name} was not offered. {refusal}")
    waiting = [p for p in await proposals.several(db, ids) if p.status is Status.PENDING]
    async with db.transaction():
        for name in fresh:
            await notes.put(db, _OFFERED + name, True, now)
        if waiting:
            await gateway.post(views.old_rules(waiting, await batches.bind(gateway, waiting)))
    return problems


def _draft(old: Mapping[str, Any]) -> Draft:
    agent, *others = old["agents"] or [""]
    details = {
        name: old[name] for name in ("type", "origin", "context", "occurrences", "last_seen")
    }
    return Draft(
        "gene",
        Rule.of(old["condition"] or "Always", old["action"]).bundle(),
        agent=agent,
        other_agents=tuple(others),
        reason="Feedback Learning promoted it, and nobody has reviewed it.",
        route=ROUTE,
        details={**details, "imported_id": old["id"]},
        hold=True,
    )
