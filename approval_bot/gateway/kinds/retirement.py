"""A retirement: a skill or a gene leaves its targets. Undo brings it back."""

from collections.abc import Sequence

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.gene import Gene, Health
from approval_bot.core.proposal import Draft, Install, Proposal
from approval_bot.core.target import Target
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files
from approval_bot.gateway.kinds.base import Kind
from approval_bot.gateway.kinds.skill import Skill
from approval_bot.store import genes

OF_GENE = "retirement"
OF_SKILL = "removal"


def _notice(text: str) -> Bundle:
    return Bundle.of([File("retire.txt", f"{text}\n".encode())])


def of_gene(gene: Gene, reason: str = "") -> Draft:
    return Draft(
        OF_GENE,
        _notice(f"Take this rule out of the boot block:\n{gene.rule.text}"),
        name=gene.rule.text,
        key=f"retire:{gene.id}",
        reason=reason,
        targets=gene.targets,
        details={"gene": gene.id},
    )


def of_skill(name: str, targets: Sequence[str]) -> Draft:
    notice = _notice(f"Take {name} out of the skills directory, and keep a copy.")
    return Draft(OF_SKILL, notice, name=name, key=f"retire:skill:{name}", targets=tuple(targets))


class SkillRemoval(Skill):
    label = "Retire skill"
    from_agents = False

    def prepare(self, draft: Draft) -> Draft:
        return draft

    def result(self, proposal: Proposal) -> None:
        return None


class GeneRetirement(Kind):
    label = "Retire gene"

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        gene = await genes.get(gateway.db, proposal.details["gene"])
        return gene is None or not gene.in_force

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        if not await self.in_effect(gateway, proposal):
            gene_id = proposal.details["gene"]
            await genes.set_status(gateway.db, gene_id, Health.RESOLVED, gateway.now())
        await gene_files.write(gateway, target)

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        gene = await genes.get(gateway.db, proposal.details["gene"])
        # One that was disabled or deleted meanwhile was taken out by another decision.
        if gene and gene.status is Health.RESOLVED:
            await genes.set_status(gateway.db, gene.id, Health.ACTIVE, gateway.now())
        await gene_files.write(gateway, target)
