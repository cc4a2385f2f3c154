"""A run of steps, and the cursor from which to go on after them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from approval_bot.core.evidence.reading import BadLine
from approval_bot.core.times.moments import UnclearTime
from approval_bot.hosts.transcripts.lines import Cursor
from approval_bot.hosts.transcripts.steps import Step


@dataclass
class Passage:
    """Its steps are read as they are taken, so take them all before anything else is used."""

    source: str
    """A file, or one agent session in a database. Cursors are kept under this name."""
    steps: Iterable[Step] = ()
    cursor: Cursor = field(default_factory=Cursor)
    bad_lines: list[BadLine] = field(default_factory=list)
    not_understood: Counter[str] = field(default_factory=Counter)
    """Kinds of record that the host's format does not know."""
    problem: str = ""
    """Why the source could not be read, with the remedy. Its cursor must then not be kept."""


def misshapen(host: str, error: Exception) -> str:
    """Why a record was skipped, without quoting it: it may hold a secret."""
    if isinstance(error, UnclearTime):
        return str(error)
    lacking = f": it has no {error}" if isinstance(error, KeyError) else ""
    return f"this is not a record as {host} writes them{lacking}"
