"""Transcripts that are files of JSON lines."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from approval_bot import hosts
from approval_bot.hosts.host import Host
from approval_bot.hosts.transcripts.lines import MISSHAPEN, Lines, Record
from approval_bot.hosts.transcripts.passage import Passage, misshapen
from approval_bot.hosts.transcripts.steps import Step
from approval_bot.hosts.transcripts.timeline import ExcludedProject, Timeline
from approval_bot.text.packed import unpack_file

_BUFFER = 64 * 1024
SNIFFED_RECORDS = 50
"""A file is no transcript if no host recognises one of its first so many records."""


def is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".zst"


def stamp_of(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """Codex packs its older transcripts. A damaged one raises `Damaged`."""
    with path.open("rb", _BUFFER) as file:
        if not is_packed(path):
            yield file
            return
        with TemporaryFile() as plain:
            unpack_file(file, plain)
            plain.seek(0)
            yield plain


def host_of(record: Record) -> Host | None:
    return next((host for host in hosts.ALL if host.transcripts.recognises(record)), None)


def passages(
    path: Path, lines: Lines, host: Host, agent: str, exclude: Sequence[str]
) -> Iterator[Passage]:
    """One for each chunk of new lines."""
    follow, agent = host.transcripts.follow, agent or host.transcripts.agent_of(path) or host.name
    timeline = Timeline(lines.cursor.state, host.name, agent, exclude)
    goes_on = True

    def steps(passage: Passage) -> Iterator[Step]:
        nonlocal goes_on
        try:
            timeline.enter(timeline.bookmark.session or path.stem)
            for record in lines.chunk():
                try:
                    follow(record, timeline)
                except MISSHAPEN as error:
                    lines.reject(misshapen(host.name, error))
                yield from timeline.take_steps()
            goes_on = True
        except ExcludedProject:
            pass
        if is_packed(path) and not lines.has_more():
            lines.cursor.packed = stamp_of(path)
        lines.save(timeline.save())
        passage.bad_lines = lines.take_bad_lines()
        passage.not_understood = timeline.take_not_understood()

    while goes_on and lines.has_more():
        goes_on, passage = False, Passage(str(path), cursor=lines.cursor)
        passage.steps = steps(passage)
        yield passage
