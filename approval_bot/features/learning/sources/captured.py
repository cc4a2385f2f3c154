"""What `log` and `hook` wrote to the inbox. Agents write there, so none of it is trusted."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from approval_bot.capture import calls, journal
from approval_bot.capture.approved import guarding
from approval_bot.capture.projects import is_excluded
from approval_bot.core.evidence.event import (
    Event,
    ToolUse,
    call_identity,
    feedback_identity,
    identity_of,
)
from approval_bot.core.evidence.reading import Cursors, Reading
from approval_bot.core.times.moments import parse_moment
from approval_bot.features.learning.sources.events_file import event_of
from approval_bot.hosts.transcripts.lines import Cursor, Lines, Record
from approval_bot.text.scrub import label

_KEPT = timedelta(days=30)


def read(inbox: Path, cursors: Cursors, exclude: Sequence[str] = ()) -> Iterator[Reading]:
    folder = inbox / journal.FOLDER
    try:
        names = journal.names(str(inbox))
    except OSError as error:
        yield _unreadable(folder, error)
        return
    for name in names:
        source = label(folder / name)
        try:
            with journal.open_file(str(inbox), name) as file:
                lines = Lines(file, source, cursors.get(source, ""))
                while lines.has_more():
                    yield _chunk(source, lines, exclude)
        except OSError as error:
            yield _unreadable(folder / name, error)


def sweep(inbox: Path, cursors: Cursors, now: datetime) -> None:
    """Remove old files that were read to their end. One that we may not remove does no harm."""
    oldest = f"{now - _KEPT:%Y-%m-%d}"
    with suppress(OSError):
        folder = journal.open_folder(str(inbox))
        try:
            for name in (name for name in os.listdir(folder) if name < oldest):
                cursor = Cursor.load(cursors.get(label(inbox / journal.FOLDER / name), ""))
                if cursor.offset == os.lstat(name, dir_fd=folder).st_size:
                    with suppress(OSError):
                        os.unlink(name, dir_fd=folder)
        finally:
            os.close(folder)


def _chunk(source: str, lines: Lines, exclude: Sequence[str]) -> Reading:
    reading = Reading(source=source)
    for record in lines.chunk():
        if is_excluded(label(record.get("project")), exclude):
            continue
        try:
            if record.get("record") not in ("use", "instructions", guarding.STOP, guarding.RETRY):
                reading.events.append(_event(record))
            if record.get("session") and record.get("tool"):
                reading.uses.append(_use(record))
        except ValueError as error:
            lines.reject(str(error))
    reading.entries = len(reading.events)
    reading.cursor, reading.bad_lines = lines.save(), lines.take_bad_lines()
    return reading


def _event(record: Record) -> Event:
    event = event_of(record, "", UTC)
    if record.get("record") == "feedback":
        identity = feedback_identity(event.session, event.at, event.signal)
        return replace(event, identity=identity, author=label(record.get("author")))
    if record.get("record") != "call":
        return replace(event, identity=identity_of(event.identity, record.get("uid")))
    call_id = label(record.get("call_id"))
    return replace(
        event,
        identity=call_identity(event.session, call_id, event.signal) if call_id else event.identity,
        call_id=call_id,
        arguments=calls.describe(record.get("arguments")),
        exit_code=calls.exit_code_of(record.get("exit_code")),
        set_aside=label(record.get("set_aside")),
    )


def _use(record: Record) -> ToolUse:
    at = parse_moment(record.get("ts"))
    names = {name: label(record.get(name)) for name in ("session", "tool", "agent", "project")}
    return ToolUse(first=at, last=at, **names)


def _unreadable(path: Path, error: OSError) -> Reading:
    problem = (
        f"{label(path)} was not read ({error.strerror}). "
        "Remove it if it is a link, or else let the bot's account read it."
    )
    return Reading(source=label(path), problem=problem)
