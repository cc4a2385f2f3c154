"""Feedback Learning's files that are one JSON list, and so are read whole when they change."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from approval_bot.core.evidence.event import identity_of
from approval_bot.core.evidence.reading import BadLine, OldGene, Reading
from approval_bot.disk.genes_json import GENERATOR


def read(
    path: Path,
    cursor: str,
    noun: str,
    parse: Callable[[dict[str, Any]], OldGene | None],
    lack: str,
) -> Iterator[Reading]:
    """The list is the document, or is under the plural of `noun`.

    `lack` says what is wrong with an entry of which `parse` makes nothing.
    """
    data = path.read_bytes()
    reading = Reading(source=str(path), cursor=identity_of(data))
    if reading.cursor == cursor or not data.strip():
        return
    try:
        document = json.loads(data)
        # Our own view may lie in an adopted folder.
        if isinstance(document, dict) and document.get("generator") == GENERATOR:
            return
        entries = document if isinstance(document, list) else [*document[f"{noun}s"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        entries = []
        cause = f"the file is not JSON with a list of `{noun}s`; mend it and ingest it again"
        reading.bad_lines.append(BadLine(f"{path}:{getattr(error, 'lineno', 1)}", cause))
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, dict) and (gene := parse(entry)):
            reading.genes.append(gene)
        else:
            reading.bad_lines.append(BadLine(f"{path}, {noun} {number}", lack))
    yield reading
