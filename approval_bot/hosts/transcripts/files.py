"""Transcripts that are files of JSON lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from approval_bot.core.evidence.reading import Reading
from approval_bot.core.times.moments import UnclearTime
from approval_bot.hosts.transcripts import claude_code, codex, hermes, openclaw
from approval_bot.hosts.transcripts.conversation import Conversation, ExcludedProject
from approval_bot.hosts.transcripts.lines import MISSHAPEN, Lines, Record


class Format(Protocol):
    NAME: str

    def recognises(self, record: Record) -> bool: ...

    def follow(self, record: Record, conversation: Conversation) -> None: ...


_FORMATS: tuple[Format, ...] = (codex, claude_code, openclaw, hermes)


def format_of(record: Record) -> Format | None:
    return next((host for host in _FORMATS if host.recognises(record)), None)


def read_transcript(
    path: Path, lines: Lines, host: Format, agent: str, exclude: Sequence[str]
) -> Iterator[Reading]:
    agent = agent or (openclaw.agent_of(path) if host.NAME == openclaw.NAME else host.NAME)
    conversation = Conversation(lines.cursor.state, agent, exclude)
    excluded = False
    while lines.has_more() and not excluded:
        try:
            conversation.enter(conversation.state.session or path.stem)
            for record in lines.chunk():
                try:
                    host.follow(record, conversation)
                except MISSHAPEN as error:
                    lines.reject(misshapen(host.NAME, error))
        except ExcludedProject:
            excluded = True
        reading = conversation.reading(str(path))
        reading.cursor, reading.bad_lines = lines.save(conversation.save()), lines.take_bad_lines()
        yield reading


def misshapen(host: str, error: Exception) -> str:
    """Why a record was skipped, without quoting it: it may hold a secret."""
    if isinstance(error, UnclearTime):
        return str(error)
    lacking = f": it has no {error}" if isinstance(error, KeyError) else ""
    return f"this is not a record as {host} writes them{lacking}"
