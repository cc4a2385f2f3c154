"""An error message with holes, as a class of failure quotes it.

`{name}` is one word, `{part}` one part of a path, `{text}` the rest of the line, and `…` any part
of it. `'` is any quotation mark or none, a first `^` is the start of a line, and a line break
is its end. Words are whole. Letter case does not count, and nor does the width of a space.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

_HOLE = re.compile(r"(\{\w+\}|…|'|^\^|\n| )")
_MARK = "[`'\"‘’“”]"
_VALUE = r"[^\s`'\"‘’“”,;]{1,200}"
_SPANS = {"{text}": ".+?", "{part}": r"[\w.@-]+"}
_SPECIAL = {
    "…": r"[^\n]{0,300}?",
    "'": rf"(?:\\?{_MARK})?",
    "^": r"^[ \t]*",
    "\n": r"[ \r]*$",
    " ": r"\s+",
}
_LETTERS = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256)).lower()


def words_in(text: str) -> list[bytes]:
    """Its runs of letters, in lower case. This runs on most outputs, so it uses no regex."""
    return text.encode(errors="replace").translate(_LETTERS).split()


@dataclass(frozen=True)
class Phrase:
    text: str

    @cached_property
    def words(self) -> set[bytes]:
        """Words that any text that says it must hold. A short one may end another, as `sh` does."""
        return {word for word in words_in(re.sub(r"\{\w+\}", " ", self.text)) if len(word) > 2}

    @cached_property
    def core(self) -> str:
        """Its longest stretch without a hole, in lower case."""
        return max(
            (part.strip() for part in re.split(r"\{\w+\}|[…'^\n]", self.text.lower())), key=len
        )

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # A value at the start would otherwise be tried from each of a long word's letters.
        start = rf"(?<!{_VALUE.partition('{')[0]})" if self.text.startswith("{") else ""
        end = "$" if self.text.endswith("{text}") else ""
        return re.compile(start + "".join(map(_regex, _HOLE.split(self.text))) + end, re.I | re.M)

    def find(self, output: str) -> Iterator[tuple[int, dict[str, str]]]:
        """Each place where it is said, with the words in its holes."""
        for found in self._pattern.finditer(output):
            values = {hole: v.strip(": \r").rstrip(".") for hole, v in found.groupdict().items()}
            if all(values.values()):
                yield found.start(), values


def _regex(piece: str) -> str:
    if re.fullmatch(r"\{\w+\}", piece):
        return f"(?P<{piece[1:-1]}>{_SPANS.get(piece, _VALUE)})"
    return _SPECIAL.get(piece) or re.escape(piece)
