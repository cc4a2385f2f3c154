"""Which rules each agent gets, by which way, and which there is no room for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from approval_bot.core import boot_block
from approval_bot.core.boot_block import Block
from approval_bot.core.gene import Gene, Rule
from approval_bot.core.proposal import Proposal
from approval_bot.core.target import Target
from approval_bot.core.visit import PROJECT_RULES
from approval_bot.disk.files import same_place
from approval_bot.gateway.context import Gateway
from approval_bot.store import bundles, genes, guards, proposals, rule_room, visits

LARGEST_BUDGET = 8000
"""Claude Code cuts what a hook says at 10,000 characters."""
_BUDGET_STEP = 250


@dataclass(frozen=True)
class Room:
    genes: Sequence[Gene]
    targets: Sequence[Target]
    budget: int
    guarded: Mapping[str, set[str]]
    """By a rule's id, the targets on which a guard enforces it."""
    hooked: set[str]
    """The targets whose hosts were shown to give a project's rules through our hook."""

    def sharing(self, target: Target) -> list[Target]:
        """The targets that have its boot file, by whatever name, and so share its blocks."""
        return [each for each in self.targets if same_place(each.boot_file, target.boot_file)]

    def blocks(self, target: Target) -> list[Block]:
        """The boot file's block first. Where a hook is proved, each project has its own."""
        names = {each.name for each in self.sharing(target)}
        by_project: dict[str, list[Gene]] = {"": []}
        for gene in self.genes:
            if gene.in_force and names.intersection(gene.targets):
                by_hook = names <= self.hooked and gene.project != target.project
                by_project.setdefault(gene.project if by_hook else "", []).append(gene)
        enforced = {
            gene.id
            for gene in self.genes
            if names.intersection(gene.targets) <= self.guarded.get(gene.id, set())
        }
        return [
            boot_block.compose(some, self.budget, enforced, project)
            for project, some in by_project.items()
        ]

    def blocks_on(self, names: Iterable[str] | None = None) -> list[Block]:
        chosen = [each for each in self.targets if names is None or each.name in names]
        return [block for target in chosen for block in self.blocks(target)]

    def left_out(self) -> list[Gene]:
        """Those that some of their agents have no room for."""
        return _unique(gene for block in self.blocks_on() for gene in block.left_out)

    def marked(self) -> list[Gene]:
        """Every gene, with `left_out` set on those that no agent has room for."""
        blocks = self.blocks_on()
        out = {gene.id for block in blocks for gene in block.left_out}
        out -= {gene.id for block in blocks for gene in block.included}
        return [replace(gene, left_out=True) if gene.id in out else gene for gene in self.genes]

    def with_gene(self, new: Gene) -> "Room":
        others = [gene for gene in self.genes if gene.id != new.id]
        return replace(self, genes=[*others, new])

    def crowded_out_by(self, new: Gene) -> list[Gene]:
        """What its agents have now and would lose, and the new rule itself if it would not fit."""
        after, lost = self.with_gene(new), []
        for target in (each for each in self.targets if each.name in new.targets):
            had = {gene.id for block in self.blocks(target) for gene in block.included} | {new.id}
            lost += [g for block in after.blocks(target) for g in block.left_out if g.id in had]
        return _unique(lost)

    def budget_for(self, new: Gene) -> int | None:
        """The least at which it fits and pushes nothing out. A budget of 0 is meant as "off"."""
        start = (self.budget // _BUDGET_STEP + 1) * _BUDGET_STEP
        larger = range(start, LARGEST_BUDGET + 1, _BUDGET_STEP) if self.budget else ()
        return next((n for n in larger if not replace(self, budget=n).crowded_out_by(new)), None)

    def replaceable_by(self, new: Gene) -> list[Gene]:
        """The rules that it could replace with nothing else dropping out, the weakest first."""
        blocks = self.blocks_on(new.targets)
        return [
            old
            for old in _unique(gene for block in blocks for gene in reversed(block.included))
            if old.id != new.id and not self._without(old).crowded_out_by(new)
        ]

    def _without(self, old: Gene) -> "Room":
        return replace(self, genes=[gene for gene in self.genes if gene.id != old.id])


def _unique(some: Iterable[Gene]) -> list[Gene]:
    return list({gene.id: gene for gene in some}.values())


async def of(gateway: Gateway) -> Room:
    db = gateway.db
    failed = await rule_room.failed_guards(db)
    guarded: dict[str, set[str]] = {}
    for guard in await guards.standing(db):
        asked_on = {name for name in guard.targets if (guard.id, name) not in failed}
        guarded.setdefault(guard.rule, set()).update(asked_on)
    hooked = await visits.passing(db, PROJECT_RULES)
    targets = await gateway.targets()
    return Room(
        await genes.every(db),
        targets,
        await rule_room.budget(db, gateway.settings.boot_budget),
        guarded,
        {target.name for target in targets if target.host and target.name in hooked},
    )


async def foresee(gateway: Gateway, room: Room, proposal: Proposal) -> tuple[Room, Gene]:
    """The gene that a proposal is or would be, and the room once its own guard stands."""
    db = gateway.db
    rule = Rule.read(await bundles.get(db, proposal.hash))
    if await guards.of(db, proposal.id):
        room = replace(room, guarded={**room.guarded, proposal.id: set(proposal.targets)})
    placed = await genes.get(db, proposal.id)
    return room, placed or await genes.as_if_placed(db, proposal, rule, gateway.now())


async def redraw_cards(gateway: Gateway, room: Room) -> None:
    """Each rule that comes or goes may change what the others' cards must say."""
    db = gateway.db
    due = {gene.id: [gene.id] for gene in room.left_out()}
    waiting = await rule_room.waiting_on_cards(db, gateway.features.rule_kinds)
    for proposal in await proposals.several(db, waiting):
        then, new = await foresee(gateway, room, proposal)
        due[proposal.id] = [gene.id for gene in then.crowded_out_by(new)]
    said = await rule_room.on_cards(db)
    for card in due.keys() | said.keys():
        if due.get(card, []) != said.get(card, []):
            async with db.transaction():
                await rule_room.note_card(db, card, due.get(card, []))
                await proposals.touch(db, card)


async def for_hooks(gateway: Gateway) -> list[dict[str, Any]]:
    """The projects' part of the compiled view."""
    if not await visits.passing(gateway.db, PROJECT_RULES):
        return []
    room = await of(gateway)
    return [
        {"project": block.project, "targets": [one.name], "text": block.text}
        for one in room.targets
        for block in room.blocks(one)
        if block.project and block.text
    ]
