"""One warning, and the order in which warnings are shown."""

from dataclasses import dataclass

RULES = (
    "deletion",
    "description",
    "hidden",
    "override",
    "conceal",
    "leak",
    "remote-shell",
    "encoded",
    "download",
    "credentials",
    "destroy",
    "unasked",
    "secret",
    "runs",
    "rights",
    "letters",
    "unreadable",
)
"""Every rule's name, the most serious first."""


@dataclass(frozen=True)
class Finding:
    rule: str
    path: str
    line: int
    """From 1, or 0 when the whole file is meant."""
    reason: str
    """Only our own words, so it is safe to show as ours."""
    excerpt: str = ""
    """Their words, with secrets masked and hidden characters escaped."""
