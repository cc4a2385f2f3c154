"""Hosts' own databases, which we only ever read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from approval_bot.core.errors import Refused


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=10)) as db:
            yield db
    except sqlite3.Error as error:
        raise Refused(f"{path} cannot be read: {error}.", "Check that the host works.") from None


def unknown_schema(where: object, found: object, known: object) -> Refused:
    return Refused(
        f"{where} has schema {found}, and this approval-bot knows only {known}.",
        "Upgrade approval-bot. Until then, decide those proposals in the host.",
    )
