"""Making outside text fit to store."""

from functools import lru_cache

from approval_bot.text.controls import has_controls, without_controls
from approval_bot.text.redact import is_harmless_word, redact

# Longer than any secret, so that one cut in two here lies in the part that is then clipped away.
_MARGIN = 16_000
# Room for the text to shrink as secrets are taken out.
_SLACK = 200
_SHORT = 200


def scrub(text: str, limit: int) -> str:
    """Redacted, without terminal colours, and clipped in the middle: errors end with the cause."""
    # Names, paths and short commands come back all the time.
    return (_scrub_again if len(text) <= _SHORT else _scrub)(text, limit)


def _scrub(text: str, limit: int) -> str:
    text = _clip(text, limit + 2 * _MARGIN)
    unseen = len(text) - len(without_controls(text)) if has_controls(text) else 0
    # Secrets go first: cleaning would join a value to its neighbour, and hide what it is.
    text = redact(_outer_lines(text, limit + 2 * unseen))
    if has_controls(text):
        text = without_controls(text)
    return _clip(well_formed(text).replace("\r\n", "\n").strip(), limit)


_scrub_again = lru_cache(maxsize=1024)(_scrub)


def _outer_lines(text: str, limit: int) -> str:
    """Without the lines that clipping will drop anyway. Only a private key spans lines."""
    kept = limit // 2 + _SLACK
    if len(text) <= 2 * kept or "PRIVATE KEY" in text:
        return text
    head, tail = text.find("\n", kept), text.rfind("\n", 0, -kept)
    return f"{text[:head]}\n …{text[tail:]}" if 0 < head < tail else text


def label(value: object) -> str:
    """A name, an id or a path, whatever JSON type it came as."""
    return "" if value is None else _label(str(value)[:_MARGIN])


def well_formed(text: str) -> str:
    """With `?` for each half of a character, which no file, database or chat accepts."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=256)
def _label(text: str) -> str:
    return text if len(text) <= _SHORT and is_harmless_word(text) else scrub(text, 400)


def _clip(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    half = (limit - 3) // 2
    return f"{text[:half]} … {text[-half:]}"
