"""Backtests for guards, whoever proposes them. The transcripts are read by a child process."""

from collections.abc import Sequence

from approval_bot.capture.match import Match
from approval_bot.core.guard import Backtest
from approval_bot.features.learning.runner import configured_sources
from approval_bot.features.learning.settings import Sources
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Named
from approval_bot.gateway.runtime import children
from approval_bot.store import events

_OVER_TRANSCRIPTS = Named("features.learning.sources.backtest:over_transcripts")


async def backtest(gateway: Gateway, asked: Sequence[tuple[Match, str]]) -> list[Backtest]:
    if not (places := await _places(gateway)):
        return [Backtest()] * len(asked)
    exclude = gateway.settings.group(Sources).exclude_projects
    found: list[Backtest] = await children.call(_OVER_TRANSCRIPTS, places, exclude, asked)
    return found


async def _places(gateway: Gateway) -> list[str]:
    """What is read each night, and all that was ever read, which includes `ingest`'s files."""
    nightly = {str(path.expanduser()) for path, _ in await configured_sources(gateway)}
    read = await events.cursors(gateway.db)
    # A database's agent sessions are known as `FILE#SESSION`.
    every = nightly.union(read, (source.rpartition("#")[0] for source in read)) - {""}
    return sorted(place for place in every if not place.startswith(f"{gateway.settings.inbox}/"))
