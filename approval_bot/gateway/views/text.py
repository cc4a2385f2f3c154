"""A message as the characters that a person sees, within a size that a chat accepts."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import cast

from approval_bot.core.message import Bold, Excerpt, Fold, Line, Link, Message, Quote, Span, Theirs
from approval_bot.core.review.visible import visible
from approval_bot.core.review.warnings import mask
from approval_bot.core.wording import cut

MAX_UNITS = 4000
MAX_STYLED = 90  # Telegram drops styles past 100, and unstyled text can turn into links.
_CUT = "… (cut to fit)"
_PIECE = re.compile(r"```.+?```|`[^`\n]+`|\+?\d[\d ()-]{5,}\d(?!\S*[^\s.,;:!?])|\S+", re.DOTALL)
# Wider than what Telegram links: commands, addresses, mentions, tags and phone numbers.
_CODE = re.compile(r"`|(?<![A-Za-z0-9])/\S|[@#$]\S|\.(?![a-z]\b)\w|\d[\d ()-]{5,}\d")
_LISTED_BY = {"pending": "pending", "installed": "installed", "rules": "rules", "changes": "drift"}
_LISTS = re.compile(rf"\bList (?:the|those|what is) ({'|'.join(_LISTED_BY)})\b")

Part = Span | Quote | Excerpt


def units(text: str) -> int:
    """Length as Telegram counts it at its strictest."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if units(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: max(0, limit - 1) * 2]
    return cut(text, len(kept.decode("utf-16-le", "ignore")))


def shown(part: Part) -> str:
    """Someone else's words come out with secrets masked and nothing invisible."""
    if isinstance(part, Theirs):
        start = mask(part.text[: part.limit + MAX_UNITS])
        return clip(
            " ".join(filter(None, visible(start).replace("\n", " ").split(" "))), part.limit
        )
    if isinstance(part, Quote):
        return clip(shown(Excerpt(part.text)).lstrip("\n"), part.limit)
    if isinstance(part, Excerpt):
        return (
            visible(mask(part.text[: 3 * MAX_UNITS]).replace("\r\n", "\n")).expandtabs(4).rstrip()
        )
    if isinstance(part, Link):
        # As one word, it takes one tap in a chat and one double click in a terminal.
        return "/" + part.command.replace(" ", "_")
    return part if isinstance(part, str) else part.text


def code_spans(text: str) -> list[tuple[int, int]]:
    """Where someone else's sentences hold code, or a word that a chat could make tappable."""
    return [
        (piece.start(), piece.start() + len(piece[0].rstrip(".,;:!?")))
        for piece in _PIECE.finditer(text)
        if _CODE.search(piece[0].rstrip(".,;:!?"))
    ]


def opened(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines with every fold open."""
    for line in lines:
        if isinstance(line, Fold):
            yield Bold(line.title)
            yield from opened(line.lines)
        else:
            yield line


def parts(line: Line) -> tuple[Part, ...]:
    if isinstance(line, Fold):
        return tuple(part for inner in opened([line]) for part in parts(inner))
    return line if isinstance(line, tuple) else (line,)


def size(*lines: Line) -> int:
    return sum(1 + sum(units(shown(part)) for part in parts(line)) for line in opened(lines))


def fit(message: Message) -> Message:
    """Shorten blocks and simplify styles first. Then drop lines, folded ones first, and say so."""
    over, crowded = size(*message.lines) - MAX_UNITS, _styles(message.lines) - MAX_STYLED

    def shortened(part: Part) -> Part:
        nonlocal over
        if over > 0 and isinstance(part, Quote | Excerpt):
            text = shown(part)
            short = f"{clip(text, max(200, units(text) - over - len(_CUT) - 1))}\n{_CUT}"
            if units(short) < units(text):
                over -= units(text) - units(short)
                return replace(part, text=short)
        return part

    def simplified(part: Part) -> Part:
        nonlocal crowded
        if crowded > 0 and isinstance(part, Quote | Theirs) and (styles := _style_count(part)) > 1:
            crowded -= styles - 1
            return Excerpt(shown(part)) if isinstance(part, Quote) else replace(part, code=True)
        return part

    # From the end, so that what is to be decided is the last to change.
    lines = [_changed(line, lambda p: simplified(shortened(p))) for line in message.lines[::-1]]
    lines.reverse()
    if _overflows(lines):
        while _overflows(lines):
            _drop_one(lines)
        lines.append(_CUT)
    return replace(message, lines=tuple(lines))


def reworded(message: Message, change: Callable[[str], str], limit: int = MAX_UNITS) -> Message:
    """The message with other people's sentences passed through `change`, and clipped."""

    def each(part: Part) -> Part:
        if isinstance(part, Theirs | Quote):
            return replace(part, text=change(part.text), limit=min(part.limit, limit))
        return part

    return replace(message, lines=tuple(_changed(line, each) for line in message.lines))


def _changed(line: Line, change: Callable[[Part], Part]) -> Line:
    if isinstance(line, Fold):
        return replace(line, lines=tuple(_changed(inner, change) for inner in line.lines))
    return cast(Line, tuple(map(change, line)) if isinstance(line, tuple) else change(line))


def _overflows(lines: list[Line]) -> bool:
    return size(*lines) > MAX_UNITS or _styles(lines) > MAX_STYLED


def _drop_one(lines: list[Line]) -> None:
    for index, line in reversed(list(enumerate(lines))):
        if isinstance(line, Fold):
            rest = line.lines[:-1]
            lines[index : index + 1] = [replace(line, lines=rest)] if rest else []
            return
    lines.pop()


def _styles(lines: Iterable[Line]) -> int:
    return sum(isinstance(line, Fold) + sum(map(_style_count, parts(line))) for line in lines)


def _style_count(part: Part) -> int:
    if isinstance(part, Quote) or (isinstance(part, Theirs) and not part.code):
        # Telegram splits italics around each piece of code.
        return 1 + 2 * len(code_spans(shown(part)))
    return int(isinstance(part, Bold | Theirs | Excerpt))


def barred(text: str) -> str:
    """A bar marks each line as not ours."""
    return "\n".join(f"  │ {row}".rstrip() for row in text.rstrip().split("\n"))


def lists_named(remedy: str) -> list[Span]:
    """A remedy says "List those pending" wherever it is read, and these are the commands for it."""
    return [span for name in _LISTS.findall(remedy) for span in (" ", Link(_LISTED_BY[name]))]


def plain(message: Message, show: Callable[[Part], str] = shown) -> str:
    """With no styles, as the chat in a terminal has it."""
    return "\n".join(
        barred(shown(line))
        if isinstance(line, Quote | Excerpt)
        else "".join(map(show, parts(line)))
        for line in opened(message.lines)
    )
