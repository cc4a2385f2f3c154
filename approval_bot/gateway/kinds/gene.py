"""A gene: a rule in `genes.json` and in the target's boot file."""

from collections.abc import Sequence
from dataclasses import replace

from approval_bot.core import boot_block, gene, guard
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Health, Rule
from approval_bot.core.proposal import Draft, Install, Installed, Proposal
from approval_bot.core.review.inert import inert
from approval_bot.core.target import Target
from approval_bot.core.visit import Wanted
from approval_bot.disk.files import same_place
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files, room
from approval_bot.gateway.kinds import retirement
from approval_bot.gateway.kinds.base import Commit, Kind, LiveInstall, MinorKind, Peer, Rewording
from approval_bot.gateway.views.card import Face
from approval_bot.store import bundles, genes, proofs

NAME = "gene"


def _reworded(bundle: Bundle, text: str) -> Bundle:
    return bundle.with_file(Rule.read(bundle).reworded(text).file)


class GeneKind(Kind):
    from_agents = True
    holds_rule = True
    is_diffed = False

    def prepare(self, draft: Draft) -> Draft:
        rule = gene.accept(draft.bundle)
        if draft.bundle.get(guard.MAIN):
            guard.Guard.read(draft.bundle)
        return replace(
            draft,
            bundle=draft.bundle.with_file(rule.file),
            name=rule.text,
            summary=rule.text,
            key=draft.key or f"{rule.key} {draft.project}".strip(),
        )

    def prose(self, bundle: Bundle) -> Bundle:
        return guard.without_guard(bundle)

    async def peers(self, gateway: Gateway, draft: Draft, on: Sequence[Target]) -> list[Peer]:
        others = [each for each in await genes.in_force(gateway.db) if each.key != draft.key]
        return [Peer(each.rule.text, each.rule.text, each.id) for each in others]

    def face(self, proposal: Proposal, *, replacing: bool) -> Face:
        return Face("New rule", named=False, shows_files=False, most_unfolded=400)

    async def wording(self, gateway: Gateway, proposal: Proposal) -> str:
        return inert(Rule.read(await bundles.get(gateway.db, proposal.hash)).with_check)

    @property
    def rewording(self) -> Rewording:
        return _reworded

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
        await gene_files.publish(gateway, target)

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await genes.unplace(gateway.db, proposal.id, target.name)
        await gene_files.publish(gateway, target)

    async def take_over(self, gateway: Gateway, old: Proposal, new: Proposal) -> None:
        """Do in one commit what the installer would in two, so that no file ever holds both."""
        db, now = gateway.db, gateway.now()
        rule = Rule.read(await bundles.get(db, new.hash))
        await genes.set_status(db, old.id, Health.RESOLVED, now)
        for target in await gateway.targets_of(new):
            await genes.place(db, new, rule, target.name, now)

    async def forget(self, gateway: Gateway, proposal: Proposal, target: str) -> None:
        await genes.unplace(gateway.db, proposal.id, target)

    def commit(self, proposal: Proposal, target: Target, install: Install) -> Commit:
        return Commit("Add the rule:")

    async def installed(self, gateway: Gateway) -> list[Installed]:
        return [
            Installed(NAME, each.rule.text, each.id, each.targets, False)
            for each in await genes.in_force(gateway.db)
        ]

    async def must_load(self, gateway: Gateway, owner: Target, reader: Target) -> list[LiveInstall]:
        if not same_place(owner.boot_file, reader.boot_file):
            return []
        blocks = (await room.of(gateway)).blocks(owner)
        homes = {each.id: (each, b) for b in blocks for each in (*b.included, *b.left_out)}
        live = []
        for one in await proofs.placed(gateway.db, owner.name, NAME):
            if one.proposal in homes:
                each, block = homes[one.proposal]
                line = boot_block.line(each, block.project)
                wanted = Wanted(one.proposal, one.since, rule=line, project=block.project)
                live.append(LiveInstall(one, wanted, each in block.left_out))
        return live

    async def is_left_out(self, gateway: Gateway, proposal: Proposal) -> bool:
        blocks = (await room.of(gateway)).blocks_on(proposal.targets)
        return any(each.id == proposal.id for block in blocks for each in block.left_out)

    async def retirement(self, gateway: Gateway, item: Installed) -> Draft:
        if (found := await genes.get(gateway.db, item.id or "")) is None:
            raise Refused("That rule is no longer installed.")
        return retirement.of_gene(found)


class GeneRetirement(MinorKind):
    label = "Remove this rule?"
    retires = NAME

    def face(self, proposal: Proposal, *, replacing: bool) -> Face:
        return Face(
            self.label,
            "from",
            named=False,
            wording=proposal.name,
            shows_files=False,
            most_unfolded=400,
            done="Removed.",
        )

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        found = await genes.get(gateway.db, proposal.subject)
        return found is None or not found.in_force

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        if not await self.in_effect(gateway, proposal):
            await genes.set_status(gateway.db, proposal.subject, Health.RESOLVED, gateway.now())
        await gene_files.publish(gateway, target)

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await self.forget(gateway, proposal, target.name)
        await gene_files.publish(gateway, target)

    async def forget(self, gateway: Gateway, proposal: Proposal, target: str) -> None:
        found = await genes.get(gateway.db, proposal.subject)
        # One that was disabled or deleted meanwhile was taken out by another decision.
        if found and found.status is Health.RESOLVED:
            await genes.set_status(gateway.db, found.id, Health.ACTIVE, gateway.now())

    def commit(self, proposal: Proposal, target: Target, install: Install) -> Commit:
        return Commit("Retire the rule:")
