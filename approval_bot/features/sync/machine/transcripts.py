"""Sending what is new in this machine's transcripts. The transcripts themselves stay here."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from approval_bot.agent.connection import Connection
from approval_bot.capture.calls import json_object
from approval_bot.capture.projects import repository_of
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.reading import Cursors, Reading
from approval_bot.core.target import Target
from approval_bot.disk.files import is_gone, write_whole
from approval_bot.features.learning import sources
from approval_bot.features.learning.settings import Sources
from approval_bot.features.sync.exchange import MOST_ITEMS, Findings
from approval_bot.hosts.documents import text_of

_CAUGHT_UP = "caught up"
"""Among the cursors, the places whose whole history the gateway knows that it has."""


def send(settings: Settings, places: Sequence[Target], way: Connection) -> tuple[int, list[str]]:
    """Gives how many events were sent, and what could not be read."""
    file = settings.home / "sync" / "cursors.json"
    cursors, sent, problems = json_object(text_of(file)), 0, []
    cursors = {key: at for key, at in cursors.items() if key == _CAUGHT_UP or not is_gone(key)}
    for batch in _batches(_readings(settings, places, dict(cursors))):
        for findings in _requests(batch):
            way.post("/v1/sync/findings", "taken", findings.model_dump(mode="json"))
            sent += len(findings.events)
        problems += [reading.problem for reading in batch if reading.problem]
        # Only now, so that a crash or an outage has them sent again.
        if moved := {reading.source: reading.cursor for reading in batch if reading.cursor}:
            cursors |= moved
            write_whole(file, json.dumps(cursors).encode(), 0o600)
    if (hosted := " ".join(p.name for p in places if p.transcripts)) != cursors.get(_CAUGHT_UP, ""):
        way.post("/v1/sync/caught-up", "taken", {})
        write_whole(file, json.dumps(cursors | {_CAUGHT_UP: hosted}).encode(), 0o600)
    return sent, problems


def _readings(settings: Settings, places: Iterable[Target], cursors: Cursors) -> Iterator[Reading]:
    learning = settings.group(Sources)
    # A host makes its transcript folder with its first agent session.
    paths = [path for place in places for path in place.transcripts if path.exists()]
    for path in dict.fromkeys([*paths, *map(Path, learning.learn_from)]):
        try:
            yield from sources.read(
                path, cursors, exclude=learning.exclude_projects, zone=settings.zone
            )
        except Refused as refusal:
            yield Reading(source=str(path), problem=str(refusal))


def _batches(readings: Iterable[Reading]) -> Iterator[list[Reading]]:
    """Many small transcripts go together, since a token may make only so many requests."""
    batch, size = [], 0
    for reading in readings:
        batch.append(reading)
        size += len(reading.events) + len(reading.uses) + len(reading.typed)
        if size >= MOST_ITEMS:
            yield batch
            batch, size = [], 0
    yield batch


def _requests(batch: list[Reading]) -> Iterator[Findings]:
    found: dict[str, list[Any]] = {
        "events": [event for reading in batch for event in reading.events],
        "uses": [use for reading in batch for use in reading.uses],
        "typed": [message for reading in batch for message in reading.typed],
        "repositories": list(_repositories(batch).items()),
    }
    for at in range(0, max(map(len, found.values())), MOST_ITEMS):
        yield Findings(**{name: items[at : at + MOST_ITEMS] for name, items in found.items()})


def _repositories(batch: list[Reading]) -> dict[str, str]:
    """Few hosts' transcripts name one, and the gateway cannot look into this machine's folders."""
    projects = {use.project for reading in batch for use in reading.uses}
    found = {project: remote for project in projects if (remote := repository_of(project))}
    return {key: value for reading in batch for key, value in reading.repositories.items()} | found
