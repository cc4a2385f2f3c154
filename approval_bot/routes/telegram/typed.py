"""What was typed, before the Telegram app turned its `__`, `**` and backticks into styles."""

import re

from telegram import Message, MessageEntity

_MARKS: dict[str, str] = {
    MessageEntity.BOLD: "**",
    MessageEntity.ITALIC: "__",
    MessageEntity.UNDERLINE: "__",
    MessageEntity.STRIKETHROUGH: "~~",
    MessageEntity.SPOILER: "||",
    MessageEntity.CODE: "`",
    MessageEntity.PRE: "`",
}
_OUR_OWN = re.compile(r"\s*(?:/\w+(?:@\w+)?(?:\s|$)|(?:when|do|check)(?::|$))", re.IGNORECASE)
_UNITS = "utf-16-le"


def words_of(message: Message) -> str:
    """Its text or its caption. A command or a label that was pasted with a style stays plain."""
    data = (message.text or message.caption or "").encode(_UNITS)
    marks: list[tuple[int, int, str]] = []
    for order, entity in enumerate(message.entities or message.caption_entities, 1):
        start, end = 2 * entity.offset, 2 * (entity.offset + entity.length)
        starts_a_line = data[:start].decode(_UNITS)[-1:] in ("", "\n")
        if starts_a_line and _OUR_OWN.match(data[start:end].decode(_UNITS)):
            continue
        mark = _MARKS.get(entity.type, "")
        # At one place, what ends comes before what starts, and the inner ends first.
        marks += [(start, order, mark), (end, -order, f" ({entity.url})" if entity.url else mark)]
    for at, _, mark in sorted(marks, reverse=True):
        data = data[:at] + mark.encode(_UNITS) + data[at:]
    return data.decode(_UNITS)
