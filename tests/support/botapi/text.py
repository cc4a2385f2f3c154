"""What Telegram makes of a message's text: parsed, cleaned, trimmed, limited and linked."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from tests.support.botapi.errors import bad_request
from tests.support.botapi.markup import Entity, parse_html

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_RAW_BYTES = 32_768
MAX_ENTITIES = 100

_DELETED = re.compile("[\r\u2028-\u202e\u030a\u0333\u033f]")
_BLANKED = re.compile("[\x00-\x09\x0b-\x1f]")
_DIRECTION_RUN = re.compile("[\u200e\u200f](?=[\u200e\u200f])")
_VERBATIM = ("code", "pre")
_QUOTES = ("blockquote", "expandable_blockquote")
_COUNTED_FIRST = (*_VERBATIM, *_QUOTES, "text_link")

# File endings that are also countries' domains matter most: SKILL.md and run.sh become links.
_DOMAINS = (
    "com|org|net|edu|gov|info|biz|app|dev|xyz|zip|mov|run|new|sh|md|py|rs|pl|pm|ps|so|cc|ml|tf"
    "|ai|io|me|co|in|is|it|to|us|uk|de|fr|ru|cn|jp|eu|tv|ly|gg"
)
_HOST = r"(?:[^\W_](?:[\w-]*[^\W_])?\.)+"
_LINKS = {
    "email": rf"(?<![\w.+-])[\w.+-]+@{_HOST}[a-z]{{2,}}\b",
    "url": rf"\b(?:https?|ftp|tg|ton)://\S*[^\s.,:;!?)'\"]"
    rf"|(?<![\w@.-]){_HOST}(?:{_DOMAINS})(?![\w-]|\.\w)(?::\d+)?(?:/\S*[^\s.,:;!?)'\"])?",
    "bot_command": r"(?<![\w/<>])/[a-z0-9_]{1,64}(?:@[a-z0-9_]{3,32})?(?![\w/<>])",
    "mention": r"(?<!\w)@[a-z0-9_]{4,32}(?!\w)",
    "hashtag": r"(?<!\w)#\w*[^\W\d]\w*",
    "cashtag": r"(?<![\w$])\$(?-i:[A-Z]{1,8})(?![\w$])",
}
_TAPPABLE = (*_LINKS, "text_link")


@dataclass(frozen=True)
class Rendered:
    text: str
    entities: list[Entity]

    def marked(self, *types):
        """The pieces of text under entities of these types."""
        return [self.text[e.start : e.end] for e in self.entities if e.type in types]

    @property
    def tappable(self):
        return self.marked(*_TAPPABLE)


def render(source, parse_mode="HTML"):
    """The text as a reader gets it. Raises `ApiError` for what Telegram cannot parse."""
    if len(source.encode(errors="replace")) > MAX_RAW_BYTES:
        raise bad_request("text is too long")
    if parse_mode and parse_mode.lower() != "html":
        raise bad_request("unsupported parse_mode")
    text, entities = parse_html(source) if parse_mode else (source, [])
    if re.search("[\ud800-\udfff]", text):
        raise bad_request("text must be encoded in UTF-8")
    text, entities = _trim(*_clean(text, entities))
    entities = _flatten(entities)
    entities.sort(key=lambda entity: (entity.type not in _COUNTED_FIRST, entity.start))
    entities = _link(text, entities[:MAX_ENTITIES])
    return Rendered(text, sorted(entities, key=lambda entity: (entity.start, -entity.end)))


def _clean(text, entities):
    gone = [match.start() for match in _DELETED.finditer(text)]
    for entity in entities:
        entity.start -= bisect_left(gone, entity.start)
        entity.end -= bisect_left(gone, entity.end)
    return _DIRECTION_RUN.sub("\u200c", _BLANKED.sub(" ", _DELETED.sub("", text))), entities


def _trim(text, entities):
    text = text.rstrip(" \n")
    lead = min([len(text) - len(text.lstrip(" \n")), *(entity.start for entity in entities)])
    for entity in entities:
        entity.start, entity.end = entity.start - lead, min(entity.end, len(text)) - lead
    return text[lead:], [entity for entity in entities if entity.end > entity.start]


def _flatten(entities):
    """Code holds nothing inside it, and quotes do not nest. Inner entities are listed first."""
    kept = []
    for entity in reversed(entities):
        swallowed = any(
            outer.start <= entity.start
            and entity.end <= outer.end
            and (outer.type in _VERBATIM or (outer.type in _QUOTES and entity.type in _QUOTES))
            for outer in kept
        )
        if not swallowed:
            kept.append(entity)
    return kept


def _link(text, entities):
    taken = [entity for entity in entities if entity.type in (*_VERBATIM, "text_link")]
    found = []
    for kind, pattern in _LINKS.items():
        for match in re.finditer(pattern, text, re.IGNORECASE):
            link = Entity(kind, *match.span())
            if not any(link.overlaps(other) for other in (*taken, *found)):
                found.append(link)
    return entities + found
