"""Lock and retire what is installed."""

from dataclasses import replace

from approval_bot.core.errors import Refused
from approval_bot.core.naming import plain_name
from approval_bot.core.proposal import Actor, Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide, skill_locks, terminal_decisions
from approval_bot.gateway.install import inventory
from approval_bot.gateway.intake import addressing, admission
from approval_bot.gateway.views import notices
from approval_bot.store import proposals


async def set_lock(gateway: Gateway, word: str, actor: Actor, locked: bool) -> str:
    """Gives the skill's name."""
    terminal_decisions.refuse_if_off(gateway, actor)
    name = plain_name(word)
    if name not in await skill_locks.locked(gateway):
        item = await inventory.find(gateway, word)
        if not (name := gateway.features.kinds[item.kind].goes_by(item.name)):
            raise Refused("Only a skill can be locked.", "A rule never changes once approved.")
    async with gateway.db.transaction():
        await (skill_locks.lock if locked else skill_locks.unlock)(gateway, name, actor)
        await terminal_decisions.announce(gateway, actor, notices.lock_set(name, locked, actor))
    return name


async def retire(gateway: Gateway, word: str, actor: Actor) -> decide.Decision:
    """A retirement that is proposed and approved in one go, so that undo works on it."""
    terminal_decisions.refuse_if_off(gateway, actor)
    item = await inventory.find(gateway, word)
    draft = await gateway.features.kinds[item.kind].retirement(gateway, item)
    draft = await addressing.still_connected(gateway, draft)
    draft = replace(draft, account=actor.name, route=actor.route, hold=True)
    await gateway.features.kinds[draft.kind].check_allowed(gateway, draft)
    examined = await admission.examine(gateway, draft)
    async with gateway.db.transaction():
        for other in await proposals.by_key(gateway.db, draft.key):
            if other.status is Status.APPROVED:
                return decide.Decision(decide.Result.ALREADY, other)
        # The approver wrote this one, so there is nothing to warn them of.
        unwarned = replace(examined, proposal=replace(examined.proposal, warnings=()))
        return await decide.approve(gateway, (await admission.admit(gateway, unwarned)).id, actor)
