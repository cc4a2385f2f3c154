"""Transcripts in a host's SQLite database, which is opened read-only."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from approval_bot import hosts
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.reading import BadLine, Cursors
from approval_bot.hosts import records
from approval_bot.hosts.host import Host
from approval_bot.hosts.transcripts.format import Schema
from approval_bot.hosts.transcripts.lines import MISSHAPEN, Cursor
from approval_bot.hosts.transcripts.passage import Passage, misshapen
from approval_bot.hosts.transcripts.steps import Step
from approval_bot.hosts.transcripts.timeline import ExcludedProject, Timeline

MAGIC = b"SQLite format 3\0"


class NotATranscript(Exception):
    """The file is none that a host keeps transcripts in."""


def passages(path: Path, cursors: Cursors, agent: str, exclude: Sequence[str]) -> Iterator[Passage]:
    """One for each agent session that has new rows."""
    try:
        with closing(records.connect(path)) as database:
            database.row_factory = sqlite3.Row
            database.text_factory = lambda data: data.decode(errors="replace")
            yield from _passages(database, path, cursors, agent, exclude)
    except sqlite3.Error as error:
        yield Passage(str(path), problem=_unreadable(path, error))


def _unreadable(path: Path, error: sqlite3.Error) -> str:
    return f"{path} cannot be read ({error}). Check that this account may read its folder."


def _owner(database: sqlite3.Connection) -> tuple[Host, Schema]:
    tables = {row[0] for row in database.execute("SELECT name FROM sqlite_master")}
    for host in hosts.ALL:
        if (schema := host.transcripts.schema) and schema.columns.keys() <= tables:
            return host, schema
    raise NotATranscript


def _passages(
    database: sqlite3.Connection, path: Path, cursors: Cursors, agent: str, exclude: Sequence[str]
) -> Iterator[Passage]:
    host, schema = _owner(database)
    try:
        schema.require(database, path, host.title)
    except Refused as refusal:
        yield Passage(str(path), problem=str(refusal))
        return
    follow, agent = host.transcripts.follow, agent or host.transcripts.agent_of(path) or host.name

    def steps(passage: Passage, session: str) -> Iterator[Step]:
        cursor = passage.cursor
        timeline = Timeline(cursor.state, host.name, agent, exclude)
        try:
            with closing(database.execute(schema.ask_rows, (session, cursor.offset))) as rows:
                for row in rows:
                    try:
                        timeline.enter(timeline.bookmark.session or session)
                        follow(schema.decode(row), timeline)
                    except MISSHAPEN as error:
                        place = f"{passage.source}:{row['position']}"
                        passage.bad_lines.append(BadLine(place, misshapen(host.name, error)))
                    cursor.offset = row["position"] + 1
                    yield from timeline.take_steps()
        except ExcludedProject:
            pass
        except sqlite3.Error as error:
            passage.problem = _unreadable(path, error)
        cursor.state, passage.not_understood = timeline.save(), timeline.take_not_understood()

    for session, last in database.execute(schema.ask_sessions).fetchall():
        source = f"{path}#{session}"
        cursor = Cursor.load(cursors.get(source, ""))
        if cursor.offset == last + 1:
            continue
        if cursor.offset > last:
            cursor = Cursor()  # The host rewrote this agent session.
        passage = Passage(source, cursor=cursor)
        passage.steps = steps(passage, session)
        yield passage
        if passage.problem:
            return
