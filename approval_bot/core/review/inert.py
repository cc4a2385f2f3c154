"""Keeps a rule from making its host load a file that the approver never saw.

Claude Code reads `@path` in an instruction file as an order to import that file. It does so
even inside a code span, unless the `@` opens the span.
"""

import re

_AT = r"(?:(?<![A-Za-z0-9])@(?=\S)|@(?=[~/.]))"
_CODE_OR_MENTION = re.compile(rf"(`[^`]+`)|{_AT}(?:[^\s`]*[^\s`.,;:!?)])?")
_ESCAPABLE = re.compile(rf"(\\*){_AT}")
_HARD_TO_READ = re.compile(r"``|\\[`@]|`@?`|~~~|<\S*`|\]\(\S*`|://\S*[`@]")
_AFTER_A_SPACE = re.compile(r"\s@\S")


def inert(line: str) -> str:
    """Each mention goes into a code span, or behind a backslash where that would not do."""
    if "@" not in line:
        return line
    quoted = _CODE_OR_MENTION.sub(lambda found: found[1] or f"`{found[0]}`", line)
    if (
        line.count("`") % 2
        or _HARD_TO_READ.search(line)
        or "``" in quoted
        or _AFTER_A_SPACE.search(quoted)
    ):
        return _ESCAPABLE.sub(lambda found: "\\" * (len(found[1]) | 1) + "@", line)
    return quoted
