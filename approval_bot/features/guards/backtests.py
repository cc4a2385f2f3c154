"""Have each new guard tried on past calls, and only then let its card out."""

from approval_bot.core.errors import Refused
from approval_bot.core.guard import Backtest, Guard
from approval_bot.core.wording import count
from approval_bot.gateway.context import Gateway
from approval_bot.store import bundles, guards, proposals


async def step(gateway: Gateway) -> bool:
    if untried := await guards.untried(gateway.db):
        await run(gateway, untried)
    return bool(untried)


async def run(gateway: Gateway, ids: list[str]) -> None:
    """One pass over the transcripts serves them all."""
    db = gateway.db
    tried = await proposals.several(db, ids)
    asked = [(Guard.read(await bundles.get(db, one.hash)).match, one.project) for one in tried]
    results: list[Backtest | str]
    try:
        results = [*await gateway.features.backtest(gateway, asked)]
    except Refused as refusal:
        results = [refusal.cause] * len(asked)
    async with db.transaction():
        for proposal, result in zip(tried, results, strict=True):
            await guards.save_backtest(db, proposal, result)
            await guards.set_warning(db, proposal.id, "backtest", _warning(result))
            await guards.release_card(db, proposal.id, gateway.now())


def _warning(result: Backtest | str) -> str:
    if isinstance(result, str) or not result.stops_too_much:
        return ""
    return f"Would have stopped {count(result.wrongly_stopped, 'call')} that worked"
