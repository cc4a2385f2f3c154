"""Gather what agents already read, and what the approver has already judged."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from approval_bot.core.naming import plain_name
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.target import Target
from approval_bot.disk.files import expanded
from approval_bot.features.learning.lessons.coverage import Known, read_instructions, read_skills
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.kinds.retirement import OF_SKILL
from approval_bot.store import genes, old_genes, proposals

_UNINSTALLED = (Status.PENDING, Status.APPROVED, Status.REJECTED, Status.UNDONE)


async def gather(gateway: Gateway, projects: Iterable[str]) -> list[Known]:
    """What is in force comes first, so that it wins over an earlier refusal of the same thing."""
    targets = await gateway.targets()
    names = gateway.settings.group(Learning).instruction_files
    known = [*await _genes(gateway, targets), *_files(targets, projects, names)]
    for status in (*_UNINSTALLED, Status.INSTALLED):
        known += filter(None, map(of_proposal, await proposals.with_status(gateway.db, status)))
    for old in await old_genes.every(gateway.db):
        if old.status in ("resolved", "wont-fix"):
            text, declined = f"{old.condition}: {old.action}", old.status
            known.append(
                Known(kind="gene", name=old.id, text=text, about=old.origin, declined=declined)
            )
    return sorted(known, key=lambda each: bool(each.declined))


def readers(names: Sequence[str], targets: Sequence[Target]) -> tuple[str, ...]:
    """The agents that read these targets; empty if one of them is for anybody."""
    chosen = [target for target in targets if target.name in names]
    if not all(target.agents for target in chosen):
        return ()
    return tuple({agent for target in chosen for agent in target.agents})


async def _genes(gateway: Gateway, targets: Sequence[Target]) -> list[Known]:
    return [
        Known(
            kind="gene",
            name=gene.id,
            text=gene.rule.text,
            about=gene.origin,
            key=gene.key,
            declined="" if gene.in_force else gene.status.value,
            agents=readers(gene.targets, targets),
            project=gene.project,
        )
        for gene in await genes.every(gateway.db)
    ]


def of_proposal(proposal: Proposal) -> Known | None:
    if proposal.status is Status.INSTALLED:
        if proposal.kind != OF_SKILL:
            return None
        key = f"skill:{plain_name(proposal.name)}"
        return Known(
            kind="skill", name=plain_name(proposal.name), text="", key=key, declined="retired"
        )
    if proposal.kind not in ("gene", "skill"):
        return None
    is_gene = proposal.kind == "gene"
    return Known(
        kind=proposal.kind,
        name=proposal.id if is_gene else plain_name(proposal.name),
        text=proposal.summary,
        about=proposal.details.get("origin", "") if is_gene else proposal.summary,
        key=proposal.key,
        declined=proposal.status.value if proposal.status in _UNINSTALLED[2:] else "",
        project=proposal.project,
    )


def _files(
    targets: Sequence[Target], projects: Iterable[str], names: Sequence[str]
) -> Iterator[Known]:
    for target in targets:
        yield from read_skills(target.skills_dir, target.agents, target.project)
        folders = {target.boot_file.parent, target.skills_dir.parent}
        paths = {folder / expanded(name) for folder in folders for name in names}
        for path in sorted({*paths, target.boot_file}):
            yield from read_instructions(path, target.agents, target.project)
    for project in sorted(folder for folder in projects if Path(folder).is_absolute()):
        for name in names:
            yield from read_instructions(Path(project, name), (), project)
