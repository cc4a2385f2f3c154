"""How one host writes its transcripts."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from approval_bot.hosts.records import Layout
from approval_bot.hosts.transcripts.lines import Record
from approval_bot.hosts.transcripts.timeline import Timeline


@dataclass(frozen=True, kw_only=True)
class Schema(Layout):
    """Of a SQLite database of transcripts."""

    holds: str = "transcripts"
    ask_sessions: str
    """Each agent session with the position of its last row."""
    ask_rows: str
    """One agent session's rows from a position on."""
    decode: Callable[[sqlite3.Row], Record]


@dataclass(frozen=True, kw_only=True)
class Format:
    recognises: Callable[[Record], bool]
    follow: Callable[[Record, Timeline], None]
    file_names: tuple[str, ...] = ("*.jsonl",)
    """Shell patterns, in lower case, for the files worth opening in a folder."""
    schema: Schema | None = None
    agent_of: Callable[[Path], str] = lambda path: ""
    """The agent's name, where a transcript's path gives it."""
