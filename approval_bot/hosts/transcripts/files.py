"""Transcripts that are files of JSON lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from approval_bot import hosts
from approval_bot.hosts.host import Host
from approval_bot.hosts.transcripts.lines import MISSHAPEN, Lines, Record
from approval_bot.hosts.transcripts.passage import Passage, misshapen
from approval_bot.hosts.transcripts.steps import Step
from approval_bot.hosts.transcripts.timeline import ExcludedProject, Timeline

SNIFFED_RECORDS = 50
"""A file is no transcript if no host recognises one of its first so many records."""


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
        lines.save(timeline.save())
        passage.bad_lines = lines.take_bad_lines()

    while goes_on and lines.has_more():
        goes_on, passage = False, Passage(str(path), cursor=lines.cursor)
        passage.steps = steps(passage)
        yield passage
