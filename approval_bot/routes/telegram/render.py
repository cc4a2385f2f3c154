"""A message in Telegram's HTML.

Telegram turns commands, links and mentions into something tappable everywhere but in code, so
any word of someone else's that could be one goes in code. The rest of their words stand in a quote
or in italics, which we never use for our own.
"""

import re
from html import escape

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.constants import InlineKeyboardButtonLimit

from approval_bot.core.message import Bold, Excerpt, Fold, Line, Message, Quote, Theirs
from approval_bot.gateway.views.text import Part, code_spans, fit, opened, parts, shown

_OPEN_LINES = 12
_OPEN_CHARACTERS = 600
_NAME = re.compile(r"[A-Za-z0-9-]+")  # One plain word cannot pass for a sentence of ours.


def html(message: Message) -> str:
    return "\n".join(map(_line, fit(message).lines))


def keyboard(message: Message) -> InlineKeyboardMarkup | None:
    """A button whose command is too long is left out, or Telegram would refuse the message."""
    rows = [
        [
            InlineKeyboardButton(button.label, callback_data=button.command, style=button.style)
            for button in row
            if len(button.command.encode()) <= InlineKeyboardButtonLimit.MAX_CALLBACK_DATA
        ]
        for row in message.buttons
    ]
    return InlineKeyboardMarkup([row for row in rows if row]) if any(rows) else None


def _line(line: Line) -> str:
    if isinstance(line, Fold):
        return f"<blockquote expandable><b>{_safe(line.title)}</b>\n{_inside(line)}</blockquote>"
    if isinstance(line, Quote):
        return f"<blockquote>{_prose(shown(line))}</blockquote>"
    if isinstance(line, Excerpt):
        text = shown(line)
        if text.count("\n") >= _OPEN_LINES or len(text) > _OPEN_CHARACTERS:
            return f"<blockquote expandable>{_part(line)}</blockquote>"
    return "".join(map(_part, parts(line)))


def _inside(fold: Fold) -> str:
    """Quotes do not nest. A fold that holds nothing else serves as the quote itself."""
    match fold.lines:
        case [Quote() as quote]:
            return _prose(shown(quote))
    return "\n".join("".join(map(_part, parts(line))) for line in opened(fold.lines))


def _part(part: Part) -> str:
    text = shown(part)
    match part:
        case _ if not text:
            return ""
        case Bold():
            return f"<b>{_safe(text)}</b>"
        case Theirs(code=True):
            return f"<code>{_safe(text)}</code>"
        case Theirs() if _NAME.fullmatch(text):
            return _prose(text)
        case Theirs() | Quote():
            return f"<i>{_prose(text)}</i>"
        case Excerpt(language=""):
            return f"<pre>{_safe(text)}</pre>"
        case Excerpt(language=language):
            return f'<pre><code class="language-{escape(language)}">{_safe(text)}</code></pre>'
    return _safe(text)  # Telegram finds a command of ours by itself.


def _prose(text: str) -> str:
    pieces, done = [], 0
    for start, end in code_spans(text):
        pieces.append(f"{_safe(text[done:start])}<code>{_safe(text[start:end])}</code>")
        done = end
    return "".join(pieces) + _safe(text[done:])


def _safe(text: str) -> str:
    return escape(text, quote=False)
