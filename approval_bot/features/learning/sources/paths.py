"""Telling what a path holds, and handing it to its reader."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from approval_bot import hosts
from approval_bot.capture.projects import is_excluded
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.reading import Cursors, Reading
from approval_bot.disk.files import expanded
from approval_bot.features.learning.sources import (
    capsules_file,
    events_file,
    genes_file,
    learnings_file,
    transcripts,
)
from approval_bot.hosts.transcripts import databases, files
from approval_bot.hosts.transcripts.lines import Cursor, Lines
from approval_bot.hosts.transcripts.reading import files_below, is_named_like_one
from approval_bot.text.packed import Damaged

_TITLES = [host.title for host in hosts.ALL]
_KNOWN = (
    f"Give a transcript of {', '.join(_TITLES[:-1])} or {_TITLES[-1]}, a Feedback Learning folder "
    "or events.jsonl, or a .learnings folder or file."
)

_UNREAD = "unread"


class _UnknownFormat(Exception):
    pass


def read(
    path: Path,
    cursors: Cursors,
    *,
    exclude: Sequence[str] = (),
    agent: str = "",
    zone: tzinfo = UTC,
) -> Iterator[Reading]:
    """What is new in a file, or in all that we can read below a folder.

    `agent` names the agent where the source does not, and `zone` is for times without one.
    """
    path = Path(os.path.realpath(expanded(path)))
    reader = _Reader(cursors, exclude, agent, zone)
    if os.path.isdir(path):
        yield from reader.folder(path)
    elif not os.path.isfile(path):
        raise Refused(f"There is no file or folder at {path} that this account can see.", _KNOWN)
    else:
        try:
            yield from reader.file(path)
        except _UnknownFormat:
            raise Refused(f"{path} is in no format that approval-bot reads.", _KNOWN) from None


@dataclass(frozen=True)
class _Reader:
    cursors: Cursors
    exclude: Sequence[str]
    agent: str
    zone: tzinfo

    def folder(self, top: Path) -> Iterator[Reading]:
        closed: list[OSError] = []
        for path in files_below(top, _may_be_a_source, closed.append):
            try:
                yield from self.file(path)
            except _UnknownFormat:
                # It is named once, and is still tried at each reading.
                if self.cursors.get(str(path)) != _UNREAD:
                    yield Reading(source=str(path), cursor=_UNREAD, unread=True)
        for error in closed:
            yield _unreadable(Path(error.filename), error)

    def file(self, path: Path) -> Iterator[Reading]:
        if is_excluded(str(path.parent), self.exclude):
            return
        try:
            if not self._is_packed_and_read(path):
                with files.opened(path) as file:
                    yield from self._open_file(path, file)
        except Damaged as error:
            problem = f"{path} cannot be read: {error}. Restore it, or move it away."
            yield Reading(source=str(path), problem=problem)
        except OSError as error:
            yield _unreadable(path, error)
        except databases.NotATranscript:
            raise _UnknownFormat from None

    def _is_packed_and_read(self, path: Path) -> bool:
        cursor = self.cursors.get(str(path), "")
        return files.is_packed(path) and Cursor.load(cursor).packed == files.stamp_of(path)

    def _open_file(self, path: Path, file: BinaryIO) -> Iterator[Reading]:
        cursor = self.cursors.get(str(path), "")
        if file.read(len(databases.MAGIC)) == databases.MAGIC:
            passages = databases.passages(path, self.cursors, self.agent, self.exclude)
            return map(transcripts.read, passages)
        if path.suffix.lower() in (".md", ".markdown"):
            if not (_may_be_a_source(path) or learnings_file.has_entries(path)):
                raise _UnknownFormat
            return learnings_file.read(path, cursor, self.agent, self.zone)
        if capsules_file.is_named_like_one(path):
            return capsules_file.read(path, cursor)
        if path.name.lower().endswith("genes.json"):
            return genes_file.read(path, cursor, self.zone)
        for record in islice(Lines(file, "").chunk(), files.SNIFFED_RECORDS):
            if events_file.recognises(record):
                break
            if host := files.host_of(record):
                lines = Lines(file, str(path), cursor)
                passages = files.passages(path, lines, host, self.agent, self.exclude)
                return map(transcripts.read, passages)
        else:
            if path.name.lower() != "events.jsonl" and path.stat().st_size:
                raise _UnknownFormat
        lines = Lines(file, str(path), cursor)
        return events_file.read(str(path), lines, self.exclude, self.agent, self.zone)


def _may_be_a_source(path: Path) -> bool:
    name = path.name.lower()
    if name.endswith(".md"):
        return path.parent.name == ".learnings" or name.endswith(learnings_file.NAMES)
    return name == "genes.json" or capsules_file.is_named_like_one(path) or is_named_like_one(path)


def _unreadable(path: Path, error: OSError) -> Reading:
    problem = f"{path} cannot be read ({error.strerror}). Let this account read it."
    return Reading(source=str(path), problem=problem)
