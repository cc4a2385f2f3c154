"""Capsules: paths that worked. They cost no boot budget; an agent looks one up when it needs it."""

import hashlib
from collections.abc import Sequence
from typing import Any

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.proposal import Draft, Install, Proposal, Status
from approval_bot.core.target import Target
from approval_bot.core.times.clock import stamp
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.kinds.base import MinorKind
from approval_bot.store import bundles, genes, proposals, stale_views

KIND = "capsule"
MAIN = "capsule.txt"


class CapsuleKind(MinorKind):
    """Its status is all there is to it, so applying it only has the views written again."""

    label = "A fix to remember"

    def destination(self, proposal: Proposal, target: Target) -> str:
        return "capsules.json"

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await stale_views.mark_genes(gateway.db)

    revert = apply


def draft(problem: str, steps: Sequence[str]) -> Draft:
    lines = [problem, *(f"{number}. {step}" for number, step in enumerate(steps, 1))]
    data = "".join(" ".join(line.split()) + "\n" for line in lines).encode(errors="replace")
    key = f"{KIND}:{hashlib.sha256(data).hexdigest()[:16]}"
    return Draft(KIND, Bundle.of([File(MAIN, data)]), name=problem, summary=problem, key=key)


async def approved(gateway: Gateway) -> list[dict[str, Any]]:
    """Approved capsules, and the genes in force that were learned from a success."""
    db, found = gateway.db, []
    in_force = {gene.id: gene for gene in await genes.in_force(db)}
    for proposal in await proposals.several(db, list(in_force)):
        if proposal.provenance.worked:
            rule = in_force[proposal.id].rule
            found.append(_entry(proposal, rule.when, [rule.do], rule.check))
    standing = (Status.INSTALLED, Status.APPROVED)
    for proposal in [p for status in standing for p in await proposals.of_kind(db, KIND, status)]:
        (file,) = await bundles.get(db, proposal.hash)
        problem, *steps = file.data.decode().splitlines()
        found.append(_entry(proposal, problem, [step.partition(" ")[2] for step in steps]))
    return found


def _entry(proposal: Proposal, problem: str, steps: list[str], check: str = "") -> dict[str, Any]:
    return {
        "id": proposal.id,
        "problem": problem,
        "steps": steps,
        "check": check,
        "project": proposal.project or None,
        "approved_at": proposal.decided_at and stamp(proposal.decided_at),
    }
