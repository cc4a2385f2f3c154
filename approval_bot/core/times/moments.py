"""Times as other programs and people write them."""

import re
from datetime import UTC, datetime, tzinfo

_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "MSK": 3, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9}
_HOURS |= {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}


class UnclearTime(ValueError):
    """Its message is meant for people."""


def parse_moment(value: object, zone: tzinfo = UTC) -> datetime:
    """In UTC. A time without a zone is in `zone`."""
    text = str(value).strip()
    try:
        moment = _parse(text)
        moment = (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, ArithmeticError, OSError, TypeError):
        moment = None
    if moment is None or not 1990 < moment.year < 2200:
        shown = "missing" if value in (None, "") else f"{text[:40]!r}, which is unclear"
        raise UnclearTime(f"the time is {shown}; write it like 2026-03-20T12:00:00Z")
    return moment


def _parse(text: str) -> datetime:
    if "-" not in text and re.fullmatch(r"(\d{9,10}|\d{12,13})(\.\d+)?", text):
        seconds = float(text)
        return datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC)
    try:
        return datetime.fromisoformat(text.upper())
    except ValueError:
        return _parse_loosely(text[:80])


def _parse_loosely(text: str) -> datetime:
    from dateutil.parser import parse

    # People mean east by "UTC+8"; dateutil follows POSIX, where that is west.
    text = re.sub(r"(?:UTC|GMT)(?=[+-]\d)", "", text)
    year_first, dotted = re.match(r"\d{4}\D", text), re.match(r"\d\d?\.\d\d?\.", text)
    orders = (False, False) if year_first else (True, True) if dotted else (False, True)
    # The two readings differ when a part is missing, or when day and month could be swapped.
    first, second = (
        parse(text, dayfirst=order, default=datetime(year, month, month), tzinfos=_offset)  # noqa: DTZ001
        for order, year, month in zip(orders, (2000, 2004), (1, 3), strict=True)
    )
    if first != second:
        raise ValueError(text)
    return first


def _offset(name: str | None, seconds: int | None) -> int | None:
    if name and seconds is None and name not in _HOURS:
        raise ValueError(name)
    return _HOURS[name] * 3600 if name and seconds is None else seconds
