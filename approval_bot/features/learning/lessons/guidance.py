"""Gather what agents already read, and what the approver has already judged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from approval_bot import hosts
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.target import Target, readers
from approval_bot.disk.files import expanded
from approval_bot.features.learning.lessons.coverage import (
    Guidance,
    is_read_by,
    read_instructions,
    read_skills,
)
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.context import Gateway
from approval_bot.hosts.surroundings import surroundings_of
from approval_bot.store import genes, old_genes, proposals

_UNINSTALLED = (Status.PENDING, Status.APPROVED, Status.REJECTED, Status.UNDONE)
_rule = partial(Guidance, kind="gene", is_rule=True)


async def gather(gateway: Gateway, projects: Iterable[str]) -> list[Guidance]:
    """What is in force comes first, so that it wins over an earlier refusal of the same thing."""
    targets = await gateway.targets()
    names = gateway.settings.group(Learning).instruction_files
    known = [*await _genes(gateway, targets), *_files(targets, projects, names)]
    for status in (*_UNINSTALLED, Status.INSTALLED):
        found = await proposals.with_status(gateway.db, status)
        known += filter(None, (of_proposal(gateway, proposal, targets) for proposal in found))
    for old in await old_genes.every(gateway.db):
        if old.status in ("resolved", "wont-fix"):
            text, declined = f"{old.condition}: {old.action}", old.status
            known.append(_rule(name=old.id, text=text, about=old.origin, declined=declined))
    return sorted(known, key=lambda each: bool(each.declined))


async def _genes(gateway: Gateway, targets: Sequence[Target]) -> list[Guidance]:
    return [
        _rule(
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


def of_proposal(gateway: Gateway, proposal: Proposal, targets: Sequence[Target]) -> Guidance | None:
    kinds = gateway.features.kinds
    kind = kinds[proposal.kind]
    if proposal.status is Status.INSTALLED:
        # What goes by a name leaves nothing behind when it is retired, unlike a gene.
        if not (name := kind.retires and kinds[kind.retires].goes_by(proposal.name)):
            return None
        key = f"{kind.retires}:{name}"
        return Guidance(
            kind=kind.retires, is_opened=True, name=name, text="", key=key, declined="retired"
        )
    if not kind.lasting:
        return None
    name = kind.goes_by(proposal.name)
    return Guidance(
        kind=proposal.kind,
        is_rule=kind.holds_rule,
        is_opened=bool(name),
        name=name or proposal.id,
        text=proposal.summary,
        about=proposal.summary if name else proposal.provenance.origin or "",
        key=proposal.key,
        declined=proposal.status.value if proposal.status in _UNINSTALLED[2:] else "",
        agents=readers(proposal.targets, targets),
        project=proposal.project,
    )


def _memories(target: Target) -> Iterator[Guidance]:
    for one in surroundings_of(target).memories(target):
        text, project = one.memory.text, one.project or target.project
        yield Guidance(kind="file", name=one.file, text=text, agents=target.agents, project=project)


def _files(
    targets: Sequence[Target], projects: Iterable[str], names: Sequence[str]
) -> Iterator[Guidance]:
    for target in targets:
        yield from read_skills(target)
        yield from _memories(target)
        folders = {target.boot_file.parent, target.skills_dir.parent}
        paths = {folder / expanded(name) for folder in folders for name in names}
        for path in sorted({*paths, target.boot_file}):
            yield from read_instructions(path, target.agents, target.project)
    for project in sorted(folder for folder in projects if Path(folder).is_absolute()):
        for name in names:
            for found in read_instructions(path := Path(project, name), (), project):
                yield replace(found, unread_by=_not_reading(path, targets))


def _not_reading(path: Path, targets: Sequence[Target]) -> tuple[str, ...]:
    """The agents whose host passes it over. One that is not connected goes by its host's name."""
    if not any(path.name in host.reads_first_of for host in hosts.ALL):
        return ()
    passing = [host.name for host in hosts.ALL if not is_read_by(host, path)]
    return (*passing, *(agent for t in targets if t.host in passing for agent in t.agents))
