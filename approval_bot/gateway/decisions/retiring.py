"""List, lock and retire what is installed."""

from dataclasses import replace

from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_id, plain_name
from approval_bot.core.proposal import Actor, Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide, skill_locks, terminal_decisions
from approval_bot.gateway.install import inventory
from approval_bot.gateway.intake import admission
from approval_bot.gateway.kinds import retirement
from approval_bot.gateway.views import notices
from approval_bot.gateway.views.lists import Installed
from approval_bot.store import genes, proposals


async def everything(gateway: Gateway) -> list[Installed]:
    """Skills by name, whether or not they came through the gate, and then genes."""
    where: dict[str, list[str]] = {}
    for target in await gateway.targets():
        for name in await inventory.skills(gateway, target):
            where.setdefault(name, []).append(target.name)
    ids, locked = await proposals.installed_ids(gateway.db), await skill_locks.locked(gateway)
    skills = [
        Installed("skill", name, ids.get(f"skill:{name}"), tuple(targets), name in locked)
        for name, targets in sorted(where.items())
    ]
    live = [gene for gene in await genes.every(gateway.db) if gene.in_force]
    return skills + [Installed("gene", g.rule.text, g.id, g.targets, False) for g in live]


async def _find(gateway: Gateway, word: str) -> Installed:
    """By a skill's name, or by a proposal's id."""
    word = word.strip().lower()
    proposal = await proposals.get(gateway.db, word) if is_id(word) else None
    name = plain_name(proposal.name if proposal and proposal.kind == "skill" else word)
    for item in await everything(gateway):
        if item.id == word or (item.kind == "skill" and plain_name(item.name) == name):
            return item
    raise Refused(f"Nothing named {word[:80]!r} is installed.", "List what is installed.")


async def set_lock(gateway: Gateway, word: str, actor: Actor, locked: bool) -> str:
    """Gives the skill's name."""
    terminal_decisions.refuse_if_off(gateway, actor)
    name = plain_name(word)
    if name not in await skill_locks.locked(gateway):
        item = await _find(gateway, word)
        if item.kind != "skill":
            raise Refused("Only a skill can be locked.", "A gene never changes once approved.")
        name = plain_name(item.name)
    async with gateway.db.transaction():
        await (skill_locks.lock if locked else skill_locks.unlock)(gateway, name, actor)
        await terminal_decisions.announce(gateway, actor, notices.lock_set(name, locked, actor))
    return name


async def retire(gateway: Gateway, word: str, actor: Actor) -> decide.Decision:
    """A retirement that is proposed and approved in one go, so that undo works on it."""
    terminal_decisions.refuse_if_off(gateway, actor)
    item = await _find(gateway, word)
    gene = await genes.get(gateway.db, item.id or "")
    draft = retirement.of_gene(gene) if gene else retirement.of_skill(item.name, item.targets)
    draft = replace(draft, account=actor.name, route=actor.route, hold=True)
    await gateway.features.kinds[draft.kind].guard(gateway, draft)
    examined = await admission.examine(gateway, draft)
    async with gateway.db.transaction():
        for other in await proposals.by_key(gateway.db, draft.key):
            if other.status is Status.APPROVED:
                return decide.Decision(decide.Result.ALREADY, other)
        # The approver wrote this one, so there is nothing to warn them of.
        unwarned = replace(examined, proposal=replace(examined.proposal, warnings=()))
        return await decide.approve(gateway, (await admission.admit(gateway, unwarned)).id, actor)
