"""Have each new guard tried on past calls, and only then let its card out."""

from approval_bot.core.errors import Refused
from approval_bot.core.guard import MAIN, Backtest
from approval_bot.core.review.warnings import Finding
from approval_bot.core.wording import count
from approval_bot.gateway.context import Gateway
from approval_bot.store import guards, proposals


async def step(gateway: Gateway) -> bool:
    if untried := await guards.untried(gateway.db):
        await run(gateway, untried)
    return bool(untried)


async def run(gateway: Gateway, ids: list[str]) -> None:
    """One pass over the transcripts serves them all."""
    db = gateway.db
    asked = {
        proposal.id: (guard.match, proposal.project)
        for proposal in await proposals.several(db, ids)
        if (guard := await guards.of(db, proposal.id))
    }
    results: list[Backtest | str]
    try:
        results = [*await gateway.features.backtest(gateway, list(asked.values()))]
    except Refused as refusal:
        results = [refusal.cause] * len(asked)
    async with db.transaction():
        for proposal_id, result in zip(asked, results, strict=True):
            if await guards.save_backtest(db, proposal_id, result):
                if isinstance(result, Backtest) and result.stops_too_much:
                    await guards.add_warning(db, proposal_id, _warning(result))
                await guards.release_card(db, proposal_id, gateway.now())


def _warning(result: Backtest) -> Finding:
    worked = count(result.wrongly_stopped, "call")
    return Finding("backtest", MAIN, 0, f"Would have stopped {worked} that worked")
