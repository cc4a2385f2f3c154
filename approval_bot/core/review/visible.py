"""Makes every character of someone else's text show as what it is."""

import codecs
import re
from collections.abc import Iterator

from approval_bot.core.bundle import File

# Controls, private use, and all that Unicode lets a font draw as nothing.
_HIDDEN = (
    r"\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u2028-\u202e\u2060-\u206f\u3164\ue000-\uf8ff\ufdd0-\ufdef\ufe00-\ufe0f\ufeff"
    r"\uffa0\ufff0-\ufffc\ufffe\uffff\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    r"\U0001d173-\U0001d17a\U000e0000-\U0010ffff"
)
# No cause for a warning, but Telegram deletes them or cannot carry them.
_LOST = re.compile(r"[\u030a\u0333\u033f\u2800\ud800-\udfff]+")

_EMOJI = (
    r"[\xa9\xae\u203c\u2049\u2122\u2139\u2190-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
)
_RIGHT_TO_LEFT = r"[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc]"
_JOINING = r"[\u0620-\u0dff]"
_UNSPACED = r"[\u0e00-\u109f\u1780-\u17b3\u17b6-\u17ff]"
_MARK = r"[\u200e\u200f\u061c]"
# Where one invisible character is plain spelling. Each has a fixed width and ends on it.
_ORDINARY = (
    r"\r(?=\n)",
    rf"{_EMOJI}[\ufe0e\ufe0f]",
    r"[0-9#*]\ufe0f(?=\u20e3)",
    rf"{_EMOJI}\u200d(?={_EMOJI})",
    rf"{_EMOJI}\ufe0f\u200d(?={_EMOJI})",
    rf"{_JOINING}[\u200c\u200d]",
    rf"{_UNSPACED}\u200b",
    rf"{_RIGHT_TO_LEFT}{_MARK}",
    rf"{_RIGHT_TO_LEFT}[ -@]{_MARK}",
    rf"{_MARK}(?=[ -@]{{0,3}}{_RIGHT_TO_LEFT})",
)
_RUN = re.compile(f"[{_HIDDEN}]{''.join(f'(?<!{use})' for use in _ORDINARY)}[{_HIDDEN}]*")

_TAGS = 0xE0000
_FLAGS = tuple(
    "\U0001f3f4" + "".join(chr(_TAGS + ord(letter)) for letter in f"{region}\x7f")
    for region in ("gbeng", "gbsct", "gbwls")
)
_FROM_TAGS = {_TAGS + code: code for code in range(0x20, 0x7F)}
_PIECE = re.compile(r"(?P<tags>[\U000e0020-\U000e007e]+)|(?P<one>.)(?P=one)*+", re.DOTALL)

ESCAPE = re.compile(r"⟨(?:U\+[0-9A-F]{4,6}|byte [0-9A-F]{2}|hidden: [ -~]++)(?: ×\d++)?⟩")
"""Matches the escapes that `visible` writes."""


def visible(text: str) -> str:
    """The text with an escape such as ⟨U+202E⟩ for each character that would not be seen.

    Line breaks stay, whether LF or CRLF, and a tab becomes ⇥.
    """
    text = _RUN.sub(lambda run: run[0] if _is_flag(run) else _escape(run), text)
    return _LOST.sub(_escape, text).replace("\r\n", "\n").replace("\t", "⇥")


def hidden_runs(text: str) -> Iterator[re.Match[str]]:
    """Runs of invisible characters, apart from those that spell an emoji or ordinary prose."""
    return (run for run in _RUN.finditer(text) if not _is_flag(run))


def readable(file: File) -> str | None:
    """A file's text with LF line ends and no byte order mark, or None if it is not text.

    A few stray bytes do not make a file binary: a shell would still run it.
    """
    text = file.text
    if text is None:
        text = _utf16(file.data)
    if text is None:
        start = file.data[:4096].decode(errors="replace")
        if start.count("\ufffd") + start.count("\0") > 2 + len(start) // 10:
            return None
        if start.startswith("%PDF-"):
            return None
        text = file.data.decode(errors="surrogateescape")
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def _utf16(data: bytes) -> str | None:
    # Without NUL bytes it may be plain text behind a false mark, which would show as Chinese.
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" not in data:
        return None
    return data.decode("utf-16", errors="replace")


def _is_flag(run: re.Match[str]) -> bool:
    return run.string[run.start() - 1 : run.end()] in _FLAGS


def _escape(run: re.Match[str]) -> str:
    return _PIECE.sub(_name, run[0])


def _name(piece: re.Match[str]) -> str:
    if piece["tags"]:
        return f"⟨hidden: {piece['tags'].translate(_FROM_TAGS)}⟩"
    code, count = ord(piece["one"]), len(piece[0])
    name = f"byte {code - 0xDC00:02X}" if 0xDC80 <= code <= 0xDCFF else f"U+{code:04X}"
    return f"⟨{name}⟩" if count == 1 else f"⟨{name} ×{count}⟩"
