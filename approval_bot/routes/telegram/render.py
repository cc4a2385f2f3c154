"""A message in Telegram's HTML.

Telegram turns commands, links and mentions into something tappable everywhere but in code, so
that is where other people's words go.
"""

from html import escape

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.constants import InlineKeyboardButtonLimit

from approval_bot.core.message import Bold, Excerpt, Link, Message, Span, Theirs
from approval_bot.gateway.views.text import fit, parts, shown

_OPEN_LINES = 12
_OPEN_CHARACTERS = 600


def html(message: Message) -> str:
    return "\n".join("".join(map(_part, parts(line))) for line in fit(message).lines)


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


def _part(part: Span | Excerpt) -> str:
    text = shown(part)
    safe = escape(text, quote=False)
    if not text or isinstance(part, str | Link):  # Telegram finds a command by itself.
        return safe
    if isinstance(part, Bold):
        return f"<b>{safe}</b>"
    if isinstance(part, Theirs):
        return f"<code>{safe}</code>"
    if part.language:
        safe = f'<code class="language-{escape(part.language)}">{safe}</code>'
    if text.count("\n") < _OPEN_LINES and len(text) <= _OPEN_CHARACTERS:
        return f"<pre>{safe}</pre>"
    return f"<blockquote expandable><pre>{safe}</pre></blockquote>"
