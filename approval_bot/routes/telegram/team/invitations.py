"""A one-time link brings a colleague to the door, and the inviter lets them in."""

import hashlib
import secrets
from datetime import timedelta

from approval_bot.core.errors import Refused
from approval_bot.core.times.schedule import DAY
from approval_bot.gateway.context import Gateway
from approval_bot.routes.telegram.team import roster, views
from approval_bot.store import team
from approval_bot.store.team import Invitation

PREFIX = "join-"
LIFETIME = timedelta(hours=1)
TIME_TO_CONFIRM = DAY


def _hash(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()


async def send_link(gateway: Gateway, inviter: int) -> None:
    db, now, code = gateway.db, gateway.now(), PREFIX + secrets.token_hex(16)
    await team.prune(db, now - TIME_TO_CONFIRM)
    await team.invite(db, _hash(code), inviter, now)
    await roster.tell(gateway, inviter, views.link(await team.bot_name(db), code))


async def use_link(gateway: Gateway, code: str, guest: int, name: str, handle: str) -> bool:
    """Ask the inviter about whoever opened it. False if it is wrong, used or too old."""
    now = gateway.now()
    async with gateway.db.transaction():
        found = await team.claim(gateway.db, _hash(code), guest, name, (now - LIFETIME, now))
        if found:
            question = views.is_this_them(found, handle)
            await roster.tell(gateway, found.inviter, question, f"invitation:{found.id}")
            await roster.tell(gateway, guest, views.WAIT, f"invited:{found.id}")
    return found is not None


async def settle(gateway: Gateway, number: str, inviter: int) -> Invitation:
    """Close a used invitation, for its inviter to say yes or no."""
    await team.prune(gateway.db, gateway.now() - TIME_TO_CONFIRM)
    found = await team.claimed(gateway.db, number)
    if found is None:
        raise Refused("That invitation is no longer open.", "/team makes a new one.")
    if found.inviter != inviter:
        raise Refused("Only the person who made the link can say who it was for.")
    await team.close(gateway.db, found.id)
    return found
