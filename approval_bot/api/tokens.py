"""One token for each remote agent. It is shown once, and only its hash is kept."""

import hashlib
import secrets

from approval_bot.capture.outgoing import TOKEN_PREFIX, is_agent_name
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Actor
from approval_bot.gateway.context import Gateway
from approval_bot.store import api_tokens, history


def _hash(token: str) -> str:
    # 160 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


async def issue(gateway: Gateway, agent: str, actor: Actor) -> str:
    if not is_agent_name(agent):
        raise Refused(
            f"{agent[:80]!r} cannot name an agent.",
            "Use up to 64 ASCII letters, digits, hyphens and underscores.",
        )
    db, token = gateway.db, f"{TOKEN_PREFIX}_{secrets.token_hex(20)}_{agent}"
    async with db.transaction():
        if not await api_tokens.add(db, agent, _hash(token), gateway.now()):
            raise Refused(f"{agent} has a token already.", "Revoke it first.")
        await history.record(db, gateway.now(), None, "issued a token", actor, agent)
    return token


async def revoke(gateway: Gateway, agent: str, actor: Actor) -> None:
    db = gateway.db
    async with db.transaction():
        if not await api_tokens.remove(db, agent):
            raise Refused(f"{agent[:80]!r} has no token.", "See `approval-bot token list`.")
        await history.record(db, gateway.now(), None, "revoked a token", actor, agent)


async def holder(gateway: Gateway, token: str) -> str | None:
    return await api_tokens.holder(gateway.db, _hash(token))
