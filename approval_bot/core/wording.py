"""Counts, ages, times and short lines, spelled one way everywhere."""

import re
from datetime import datetime, timedelta

_LONG_PATH = re.compile(r"(?<![\w/:.])/(?:[\w.@+-]+/){3,}(?=[\w.@+-]+/[\w.@+-]+)")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def duration(span: timedelta) -> str:
    seconds = max(0, int(span.total_seconds()))
    for size, noun in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= size:
            return count(seconds // size, noun)
    return count(seconds, "second")


def age(span: timedelta) -> str:
    return duration(span) if span >= timedelta(minutes=1) else "just now"


def when(moment: datetime, now: datetime) -> str:
    local = moment.astimezone(now.tzinfo)
    year = "" if local.year == now.year else f" {local.year}"
    return f"{local.day} {local:%b}{year}, {local:%H:%M}"


def waiting(pending: int) -> str:
    if not pending:
        return "Nothing is waiting."
    return f"{count(pending, 'proposal')} {'is' if pending == 1 else 'are'} waiting."


def one_line(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def short_paths(text: str) -> str:
    """A long path says most at its end."""
    return _LONG_PATH.sub("…/", text)
