"""Counts, ages, times and short lines, spelled one way everywhere."""

import re
from datetime import datetime, timedelta

_SETTING = re.compile(r"\b(?:APPROVAL_BOT|FEEDBACK_LEARNING|LLM|CLAW)_[A-Z]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z`])")
_BROKEN_WORD = re.compile(r"(?<=\S)\s\S{0,20}\Z")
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


def cut(text: str, at: int) -> str:
    """It ends between words, unless the word is as long as a path or is all that fits."""
    kept = text[:at]
    return (kept if text[at].isspace() else _BROKEN_WORD.sub("", kept)) + "…"


def one_line(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else cut(line, limit - 1)


def without_settings(trouble: str) -> str:
    """A cause and its remedy for a phone, where no variable can be set."""
    if not _SETTING.search(trouble):
        return trouble
    kept = [each for each in _SENTENCE_END.split(trouble) if not _SETTING.search(each)]
    return " ".join([*kept, "It is mended on the bot's machine: run `approval-bot doctor` there."])


def short_paths(text: str) -> str:
    """A long path says most at its end."""
    return _LONG_PATH.sub("…/", text)
