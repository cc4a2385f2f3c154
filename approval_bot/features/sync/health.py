"""Noticing a machine that has stopped syncing."""

from datetime import timedelta

from approval_bot.core.message import Message
from approval_bot.core.route import Check
from approval_bot.core.target import Target
from approval_bot.core.trouble import Area
from approval_bot.features.sync import views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Edition
from approval_bot.store import syncs

_LONGEST_SILENCE = timedelta(hours=2)


def subject(target: Target) -> str:
    return f"the sync of {target.name}"


async def is_silent(gateway: Gateway, target: Target) -> bool:
    last = await syncs.last(gateway.db, target.name)
    return not last or gateway.now() - last > _LONGEST_SILENCE


async def _silences(gateway: Gateway) -> dict[str, timedelta]:
    """For how long each agent's machine has not been heard from."""
    found: dict[str, timedelta] = {}
    for target in await gateway.targets():
        if target.afar and (last := await syncs.last(gateway.db, target.name)):
            agent, span = target.agents[0], gateway.now() - last
            found[agent] = max(span, found.get(agent, span))
    return found


async def section(gateway: Gateway, edition: Edition) -> Message | None:
    silences = await _silences(gateway)
    stopped = {agent: span for agent, span in silences.items() if span > _LONGEST_SILENCE}
    return views.stopped(stopped) if stopped else None


async def checks(gateway: Gateway) -> list[Check]:
    return [
        Check(f"{agent} sync", False, f"Its machine {views.silence(span)}", views.START_SYNC)
        if span > _LONGEST_SILENCE
        else Check(f"{agent} sync", True)
        for agent, span in (await _silences(gateway)).items()
    ]


async def forget(gateway: Gateway, target: Target) -> None:
    if target.afar:
        await syncs.forget(gateway.db, target.name)
        await gateway.troubles.clear(Area.OTHER, subject(target))
