"""Skills that their owner wants left alone."""

from approval_bot.core.errors import Refused
from approval_bot.core.naming import plain_name
from approval_bot.core.proposal import Actor
from approval_bot.gateway.context import Gateway
from approval_bot.store import former_keys, history, skill_locks


async def locked(gateway: Gateway) -> dict[str, str]:
    """Who locked each."""
    return await skill_locks.every(gateway.db)


async def lock(gateway: Gateway, name: str, actor: Actor) -> None:
    async with gateway.db.transaction():
        await skill_locks.add(gateway.db, name, actor.name)
        await history.record(gateway.db, gateway.now(), None, "locked", actor, name)


async def unlock(gateway: Gateway, name: str, actor: Actor) -> None:
    async with gateway.db.transaction():
        if not await skill_locks.remove(gateway.db, name):
            raise Refused(f"The skill {name} is not locked.")
        await history.record(gateway.db, gateway.now(), None, "unlocked", actor, name)


async def refuse_if_locked(gateway: Gateway, name: str) -> None:
    if not (locks := await locked(gateway)):
        return
    name = plain_name(name)
    folder = (await former_keys.folders(gateway.db)).get(name, name)
    if owner := locks.get(name) or locks.get(plain_name(folder)):
        raise Refused(
            f"The skill {name} is locked: {owner} wants it left alone.",
            "The approver can unlock it.",
        )
