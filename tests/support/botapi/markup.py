"""Telegram's HTML, parsed to text and entities."""

import re
from dataclasses import dataclass, field

from tests.support.botapi.errors import bad_request

_KINDS = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-spoiler": "spoiler",
    "span": "spoiler",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_REFERENCE = re.compile(r"&(?:#([0-9]{1,7})|#x([0-9a-fA-F]{1,6})|([a-zA-Z]+));?")
_TAG = re.compile(r"""<(/?)([^\s>]*)((?:"[^"]*"|'[^']*'|[^>])*)(>?)""")
_ATTRIBUTE = re.compile(r"""([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")


@dataclass
class Entity:
    """`start` and `end` count code points; only the wire format counts UTF-16 units."""

    type: str
    start: int
    end: int
    extra: dict = field(default_factory=dict)

    def overlaps(self, other):
        return self.start < other.end and other.start < self.end

    def json(self, text):
        offset, length = utf16(text[: self.start]), utf16(text[self.start : self.end])
        return {"type": self.type, "offset": offset, "length": length, **self.extra}


def utf16(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parse_html(source):
    text, entities, opened, position = "", [], [], 0
    for tag in _TAG.finditer(source):
        text += _unescape(source[position : tag.start()])
        position = tag.end()
        closing, name, attributes, ended = tag.groups()
        name = name.lower()
        where = f"at byte offset {len(source[: tag.start()].encode())}"
        if not closing:
            opened.append((name, _open(name, attributes, ended, where, len(text))))
            continue
        if not opened:
            raise _unparsable(f"Unexpected end tag {where}")
        if not ended or attributes.strip():
            raise _unparsable(f"Unclosed end tag {where}")
        expected, entity = opened.pop()
        if name and name != expected:
            raise _unparsable(
                f'Unmatched end tag {where}, expected "</{expected}>", found "</{name}>"'
            )
        entity.end = len(text)
        _close(entity, entities)
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    for entity in entities:
        if entity.type == "code":
            entity.extra = {}
    return text + _unescape(source[position:]), entities


def _open(name, attributes, ended, where, start):
    if not ended and not attributes:
        raise _unparsable(f"Unclosed start tag {where}")
    if name not in _KINDS:
        raise _unparsable(f'Unsupported start tag "{name}" {where}')
    if not ended:
        raise _unparsable(f'Unclosed start tag "{name}" {where}')
    given = {key: _unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(attributes)}
    entity = Entity(_KINDS[name], start, start)
    if name == "span" and given.get("class") != "tg-spoiler":
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {where}')
    if name == "blockquote" and "expandable" in given:
        entity.type = "expandable_blockquote"
    elif name == "code" and given.get("class", "").startswith("language-"):
        entity.extra = {"language": given["class"].removeprefix("language-")}
    elif name == "a":
        entity.extra = {"url": given.get("href", "")}
    elif name == "tg-emoji":
        entity.extra = {"custom_emoji_id": given.get("emoji-id", "")}
    elif name == "tg-time":
        entity.extra = {"unix_time": int(given.get("unix") or 0)}
    return entity


def _close(entity, entities):
    inner = entities[-1] if entities else None
    wraps_code = (
        entity.type == "pre"
        and inner
        and (inner.type, inner.start, inner.end) == ("code", entity.start, entity.end)
    )
    if wraps_code:
        inner.type = "pre"
    elif entity.end > entity.start:
        entities.append(entity)


def _unescape(text):
    def character(match):
        decimal, hexadecimal, name = match.groups()
        if name:
            return _NAMED.get(name, match[0])
        code = int(decimal) if decimal else int(hexadecimal, 16)
        return chr(code) if 0 < code < 0x10FFFF else match[0]

    return _REFERENCE.sub(character, text)


def _unparsable(reason):
    return bad_request(f"can't parse entities: {reason}")
