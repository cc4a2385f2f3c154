"""What another program said or got wrong, fit for an error message."""

from pydantic import ValidationError

from approval_bot.core.wording import one_line
from approval_bot.text.redact import redact


def quote(text: str) -> str:
    """One short printable line, without secrets."""
    line = one_line(redact(text[:4000]), 240)
    return "".join(c for c in line if c.isprintable()).rstrip(".")


def faults(error: ValidationError) -> str:
    """The first few faults with their places, counting list items from 1."""
    found = []
    for fault in error.errors()[:3]:
        place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        what = fault["msg"].removeprefix("Value error, ")
        found.append(quote(f"{place}: {what}" if place else what))
    return "; ".join(found)
