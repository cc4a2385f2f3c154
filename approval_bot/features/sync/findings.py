"""Storing what a machine found in its transcripts. None of it is trusted."""

import asyncio
from dataclasses import fields, replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from approval_bot.capture import calls, journal
from approval_bot.capture.projects import is_excluded
from approval_bot.core.evidence.event import Call, Event, ToolUse, Typed
from approval_bot.core.evidence.reading import Reading
from approval_bot.features.learning.settings import Sources
from approval_bot.features.learning.sources import ingest
from approval_bot.features.sync.exchange import Findings
from approval_bot.gateway.context import Gateway
from approval_bot.text.scrub import label, scrub

Found = TypeVar("Found", Event, ToolUse, Typed)


async def store(gateway: Gateway, agent: str, found: Findings) -> None:
    """Each item has an identity, so one that is sent twice counts once."""
    exclude = gateway.settings.group(Sources).exclude_projects

    async def cleaned(items: list[Found]) -> list[Found]:
        kept = []
        for item in items:
            if not is_excluded(label(item.project), exclude):
                own = {one.name: _clean(one.name, getattr(item, one.name)) for one in fields(item)}
                kept.append(replace(replace(item, **own), agent=agent))
            await asyncio.sleep(0)  # A tap must not wait for a whole request.
        return kept

    reading = Reading(
        source=str(gateway.settings.inbox / "machines" / agent),
        cursor="kept by the machine",
        events=await cleaned([event for event in found.events if event.type in journal.TYPES]),
        uses=await cleaned(found.uses),
        typed=await cleaned(found.typed),
        repositories={label(project): label(remote) for project, remote in found.repositories},
    )
    await ingest.store(gateway.db, [reading], gateway.now())


def _clean(name: str, value: Any) -> Any:
    match value:
        case str() if name == "arguments":
            return value and calls.describe(value)
        case str():
            return scrub(value, calls.SIGNAL_LIMIT)
        case datetime():
            return value.astimezone(UTC)
        case Call():
            return Call(label(value.tool), calls.describe(value.arguments))
        case tuple():
            return tuple(_clean(name, part) for part in value)
        case int() if name == "exit_code":
            return calls.exit_code_of(value)
        case int() if name == "heat":
            return 1
    return value
