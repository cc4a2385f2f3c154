"""A gene: a rule in `genes.json` and in the target's boot file."""

from dataclasses import replace

from approval_bot.core import gene
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft, Install, Proposal
from approval_bot.core.target import Target
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files
from approval_bot.gateway.kinds.base import Kind
from approval_bot.store import bundles, genes

MAX_TRIALS_BYTES = 200_000


class Gene(Kind):
    label = "Gene"
    from_agents = True

    def prepare(self, draft: Draft) -> Draft:
        rule = Rule.read(draft.bundle)
        trials = draft.bundle.get(gene.TRIALS)
        if trials and len(trials.data) > MAX_TRIALS_BYTES:
            raise Refused(f"The trial cases are over {MAX_TRIALS_BYTES:,} bytes.", "Keep fewer.")
        if trials:
            from approval_bot.core.trial_cases import read_cases  # Few genes have any.

            read_cases(trials.data)
        return replace(
            draft,
            bundle=rule.bundle(trials.data if trials else None),
            name=rule.text,
            summary=rule.text,
            key=draft.key or f"{rule.key} {draft.project}".strip(),
        )

    def destination(self, proposal: Proposal, target: Target) -> str:
        return str(target.boot_file)

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        installed = await genes.get(gateway.db, proposal.id)
        return installed is not None and installed.in_force

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        rule = Rule.read(await bundles.get(gateway.db, proposal.hash))
        await genes.place(gateway.db, proposal, rule, target.name, gateway.now())
        await gene_files.write(gateway, target)

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await genes.unplace(gateway.db, proposal.id, target.name)
        await gene_files.write(gateway, target)
