"""The same few steps of an agent session, written as each host writes them."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from approval_bot.features.learning.sources import read
from approval_bot.text.packed import zstd

START = datetime(2026, 3, 20, 12, tzinfo=UTC)
PROJECT = "/srv/shop"


@dataclass
class Run:
    """A shell command and how it ended."""

    command: str
    output: str = "ok"
    code: int = 0


def timed(steps):
    for number, step in enumerate(steps):
        yield f"call_{number}", (START + timedelta(minutes=number)).isoformat(), step


def claude_line(role, content, time=None, session="s1", **more):
    time = time or START.isoformat()
    where = {"sessionId": session, "cwd": PROJECT, "timestamp": time}
    return {"type": role, **where, "message": {"role": role, "content": content}, **more}


def claude_call(call_id, tool, arguments, error=None, time=None, session="s1"):
    use = {"type": "tool_use", "id": call_id, "name": tool, "input": arguments}
    result = {"type": "tool_result", "tool_use_id": call_id, "content": error or "ok"}
    return [
        claude_line("assistant", [use], time, session),
        claude_line("user", [{**result, "is_error": bool(error)}], time, session),
    ]


def claude_code(*steps, session="s1"):
    records = [{"type": "file-history-snapshot", "snapshot": {}}]
    for call_id, time, step in timed(steps):
        if isinstance(step, str):
            records.append(claude_line("user", step, time, session))
        else:
            error = step.code and f"Exit code {step.code}\n{step.output}"
            records += claude_call(call_id, "Bash", {"command": step.command}, error, time, session)
    return records


def codex_line(payload_type, kind="response_item", time=None, **payload):
    time = time or START.isoformat()
    return {"timestamp": time, "type": kind, "payload": {"type": payload_type, **payload}}


def codex_call(call_id, tool, arguments, output, time=None):
    named = {"time": time, "call_id": call_id}
    return [
        codex_line("function_call", name=tool, arguments=json.dumps(arguments), **named),
        codex_line("function_call_output", output=output, **named),
    ]


def codex(*steps, session="s1", **meta):
    records = [codex_line(None, "session_meta", id=session, cwd=PROJECT, **meta)]
    for call_id, time, step in timed(steps):
        if isinstance(step, str):
            records.append(codex_line("user_message", "event_msg", time, message=step))
        else:
            output = f"Chunk ID: 1\nProcess exited with code {step.code}\nOutput:\n{step.output}"
            records += codex_call(call_id, "exec_command", {"cmd": step.command}, output, time)
    return records


def openclaw_line(role, time=None, **message):
    time = time or START.isoformat()
    return {"type": "message", "timestamp": time, "message": {"role": role, **message}}


def openclaw(*steps, session="s1"):
    records = [{"type": "session", "id": session, "timestamp": START.isoformat(), "cwd": PROJECT}]
    for call_id, time, step in timed(steps):
        if isinstance(step, str):
            records.append(openclaw_line("user", time, content=step, __openclaw={"senderId": "42"}))
            continue
        call = {"type": "toolCall", "id": call_id, "name": "exec"}
        text = step.output + (f"\n\n(Command exited with code {step.code})" if step.code else "")
        records += [
            openclaw_line(
                "assistant", time, content=[{**call, "arguments": {"command": step.command}}]
            ),
            openclaw_line(
                "toolResult",
                time,
                toolCallId=call_id,
                toolName="exec",
                content=[{"type": "text", "text": text}],
                details={"exitCode": step.code},
                isError=False,
            ),
        ]
    return records


def hermes(*steps, session="s1"):
    rows = []
    for call_id, time, step in timed(steps):
        where = {"session_id": session, "timestamp": datetime.fromisoformat(time).timestamp()}
        if isinstance(step, str):
            rows.append({**where, "role": "user", "content": step})
            continue
        function = {"name": "terminal", "arguments": json.dumps({"command": step.command})}
        listed = json.dumps([{"id": call_id, "function": function}])
        result = json.dumps({"output": step.output, "exit_code": step.code, "error": None})
        rows += [
            {**where, "role": "assistant", "tool_calls": listed},
            {**where, "role": "tool", "tool_call_id": call_id, "content": result},
        ]
    return rows


def write_lines(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def write_openclaw_database(path, records, session="s1", version=23):
    """Every other row is compressed. Rows that are there already stay."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(f"""
            PRAGMA journal_mode = WAL; PRAGMA user_version = {version};
            CREATE TABLE IF NOT EXISTS transcript_events (session_id TEXT, seq INTEGER,
                event_json TEXT, event_zstd BLOB, created_at INTEGER, PRIMARY KEY (session_id, seq))
        """)
        for seq, text in enumerate(map(json.dumps, records)):
            stored = (None, zstd.compress(text.encode())) if seq % 2 else (text, None)
            insert = "INSERT OR IGNORE INTO transcript_events VALUES (?, ?, ?, ?, 0)"
            database.execute(insert, (session, seq, *stored))
    return path


def write_hermes_database(path, rows, version=22):
    columns = ("session_id", "role", "content", "tool_call_id", "tool_calls", "timestamp")
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(f"""
            CREATE TABLE IF NOT EXISTS schema_version AS SELECT {version} AS version;
            CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, source, user_id, cwd);
            CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, {", ".join(columns)})
        """)
        for number, row in enumerate(rows, 1):
            session = (row["session_id"], PROJECT)
            database.execute("INSERT OR IGNORE INTO sessions VALUES (?, 'cli', NULL, ?)", session)
            insert = "INSERT OR IGNORE INTO messages VALUES (?, ?, ?, ?, ?, ?, ?)"
            database.execute(insert, (number, *map(row.get, columns)))
    return path


class Shelf:
    """Keeps readings as the store does: events by identity, and each source's cursor."""

    def __init__(self):
        self.cursors, self.by_identity = {}, {}
        self.uses, self.genes, self.bad_lines, self.problems = [], [], [], []
        self.entries = self.failed_calls = 0

    @property
    def events(self):
        return list(self.by_identity.values())

    def read(self, path, **options):
        return self.keep(read(path, self.cursors, **options))

    def keep(self, readings):
        for reading in readings:
            self.cursors[reading.source] = reading.cursor
            self.by_identity |= {event.identity: event for event in reading.events}
            self.uses += reading.uses
            self.genes += reading.genes
            self.bad_lines += reading.bad_lines
            self.problems += filter(None, [reading.problem])
            self.entries += reading.entries
            self.failed_calls += reading.failed_calls
        return self
