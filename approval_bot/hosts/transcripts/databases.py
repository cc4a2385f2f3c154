"""Transcripts in a host's SQLite database, which is opened read-only."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from approval_bot.core.evidence.reading import BadLine, Cursors, Reading
from approval_bot.hosts import records
from approval_bot.hosts.transcripts import hermes, openclaw
from approval_bot.hosts.transcripts.conversation import Conversation, ExcludedProject
from approval_bot.hosts.transcripts.files import Format, misshapen
from approval_bot.hosts.transcripts.lines import MISSHAPEN, Cursor, Record
from approval_bot.text.packed import unpack

MAGIC = b"SQLite format 3\0"


@dataclass(frozen=True)
class _Schema:
    host: Format
    tables: set[str]
    version: int
    ask_version: str
    ask_sessions: str
    """Each agent session with the position of its last row."""
    ask_rows: str
    """One agent session's rows from a position on."""
    decode: Callable[[sqlite3.Row], Record]


def _openclaw_event(row: sqlite3.Row) -> Record:
    text = row["event_json"]
    if text is None:
        text = unpack(row["event_zstd"])
    return dict(json.loads(text))


_SCHEMAS = (
    _Schema(
        openclaw,
        tables={"transcript_events"},
        version=23,
        ask_version="PRAGMA user_version",
        ask_sessions="SELECT session_id, max(seq) FROM transcript_events GROUP BY session_id",
        ask_rows="""SELECT seq AS position, event_json, event_zstd FROM transcript_events
                    WHERE session_id = ? AND seq >= ? ORDER BY seq""",
        decode=_openclaw_event,
    ),
    _Schema(
        hermes,
        tables={"messages", "sessions", "schema_version"},
        version=22,
        ask_version="SELECT max(version) FROM schema_version",
        ask_sessions="SELECT session_id, max(id) FROM messages GROUP BY session_id",
        ask_rows="""SELECT m.id AS position, m.*, s.cwd, s.source, s.user_id
                    FROM messages m LEFT JOIN sessions s ON s.id = m.session_id
                    WHERE m.session_id = ? AND m.id >= ? ORDER BY m.id""",
        decode=dict,
    ),
)


class NotATranscript(Exception):
    """The database is none that a host keeps transcripts in."""


def read_database(
    path: Path, cursors: Cursors, agent: str, exclude: Sequence[str]
) -> Iterator[Reading]:
    """One reading for each agent session that has new rows."""
    try:
        with closing(records.connect(path)) as database:
            database.row_factory = sqlite3.Row
            database.text_factory = lambda data: data.decode(errors="replace")
            yield from _read(database, path, cursors, agent, exclude)
    except sqlite3.Error as error:
        problem = f"{path} cannot be read ({error}). Check that this account may read its folder."
        yield Reading(source=str(path), problem=problem)


def _read(
    database: sqlite3.Connection, path: Path, cursors: Cursors, agent: str, exclude: Sequence[str]
) -> Iterator[Reading]:
    tables = {row[0] for row in database.execute("SELECT name FROM sqlite_master")}
    schema = next((schema for schema in _SCHEMAS if schema.tables <= tables), None)
    if schema is None:
        raise NotATranscript
    name, version = schema.host.NAME, database.execute(schema.ask_version).fetchone()[0]
    if version != schema.version:
        problem = (
            f"{path} has {name}'s schema version {version}, and only version {schema.version} "
            "is known, so nothing was read. Update whichever is older, approval-bot or the host."
        )
        yield Reading(source=str(path), problem=problem)
        return
    agent = agent or (openclaw.agent_of(path) if name == openclaw.NAME else name)
    for session, last in database.execute(schema.ask_sessions).fetchall():
        source = f"{path}#{session}"
        cursor = Cursor.load(cursors.get(source, ""))
        if cursor.offset == last + 1:
            continue
        if cursor.offset > last:
            cursor = Cursor()  # The host rewrote this agent session.
        conversation = Conversation(cursor.state, agent, exclude)
        with closing(database.execute(schema.ask_rows, (session, cursor.offset))) as rows:
            reading = _follow(schema, rows, conversation, cursor, source)
        yield reading


def _follow(
    schema: _Schema, rows: sqlite3.Cursor, conversation: Conversation, cursor: Cursor, source: str
) -> Reading:
    bad_lines = []
    for row in rows:
        try:
            conversation.enter(conversation.state.session or source.rpartition("#")[2])
            schema.host.follow(schema.decode(row), conversation)
        except ExcludedProject:
            break
        except MISSHAPEN as error:
            place = f"{source}:{row['position']}"
            bad_lines.append(BadLine(place, misshapen(schema.host.NAME, error)))
        cursor.offset = row["position"] + 1
    cursor.state = conversation.save()
    reading = conversation.reading(source)
    reading.cursor, reading.bad_lines = cursor.model_dump_json(exclude_defaults=True), bad_lines
    return reading
