"""A message as the characters that a person sees, within a size that a chat accepts."""

from dataclasses import replace

from approval_bot.core.message import Bold, Excerpt, Line, Link, Message, Span, Theirs
from approval_bot.core.review.visible import visible
from approval_bot.core.review.warnings import mask

MAX_UNITS = 4000
MAX_STYLED = 90  # Telegram drops styles past 100, and unstyled text can turn into links.
_CUT = "… (cut to fit)"


def units(text: str) -> int:
    """Length as Telegram counts it at its strictest."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if units(text) <= limit:
        return text
    return (
        text.encode("utf-16-le", "replace")[: max(0, limit - 1) * 2].decode("utf-16-le", "ignore")
        + "…"
    )


def shown(part: Span | Excerpt) -> str:
    """Someone else's words come out with secrets masked and nothing invisible."""
    if isinstance(part, Theirs):
        start = mask(part.text[: part.limit + MAX_UNITS])
        return clip(
            " ".join(filter(None, visible(start).replace("\n", " ").split(" "))), part.limit
        )
    if isinstance(part, Excerpt):
        return (
            visible(mask(part.text[: 3 * MAX_UNITS]).replace("\r\n", "\n")).expandtabs(4).rstrip()
        )
    if isinstance(part, Link):
        # As one word, it takes one tap in a chat and one double click in a terminal.
        return "/" + part.command.replace(" ", "_")
    return part if isinstance(part, str) else part.text


def parts(line: Line) -> tuple[Span | Excerpt, ...]:
    return line if isinstance(line, tuple) else (line,)


def size(*lines: Line) -> int:
    return sum(1 + sum(units(shown(part)) for part in parts(line)) for line in lines)


def fit(message: Message) -> Message:
    """Shorten excerpts first, then drop the last lines, and say so."""
    over = size(*message.lines) - MAX_UNITS
    lines: list[Line] = []
    for line in message.lines:
        if over > 0 and isinstance(line, Excerpt):
            text = shown(line)
            short = f"{clip(text, max(200, units(text) - over - len(_CUT) - 1))}\n{_CUT}"
            if units(short) < units(text):
                over -= units(text) - units(short)
                line = replace(line, text=short)
        lines.append(line)
    if size(*lines) > MAX_UNITS or _styled(lines) > MAX_STYLED:
        while size(*lines) > MAX_UNITS or _styled(lines) > MAX_STYLED:
            lines.pop()
        lines.append(_CUT)
    return replace(message, lines=tuple(lines))


def _styled(lines: list[Line]) -> int:
    styled = (Bold, Theirs, Excerpt)
    return sum(isinstance(part, styled) for line in lines for part in parts(line))


def barred(text: str) -> str:
    """A bar marks each line as not ours."""
    return "\n".join(f"  │ {row}".rstrip() for row in text.rstrip().split("\n"))


def plain(message: Message) -> str:
    """For a terminal or a file."""
    return "\n".join(
        barred(shown(line)) if isinstance(line, Excerpt) else "".join(map(shown, parts(line)))
        for line in message.lines
    )
