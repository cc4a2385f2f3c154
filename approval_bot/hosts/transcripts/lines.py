"""Reading a file of JSON lines from where the last reading stopped."""

import hashlib
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from approval_bot.capture.calls import json_object
from approval_bot.core.evidence.reading import BadLine
from approval_bot.text.decoding import as_utf8

Record = dict[str, Any]

MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)
"""What code that expects one shape of record raises on meeting another."""

_LONGEST_LINE = 32 * 1024 * 1024
_CHUNK = 5000
# Files that were joined, or cut while open, have these around their lines.
_PADDING = "\ufeff \t\r\n\0\x1a"


@dataclass(slots=True)
class Cursor:
    offset: int = 0
    line: int = 0
    mark: str = ""
    """Tells a file that grew from one that was replaced."""
    unfinished: bool = False
    state: str = ""
    """Whatever the reader has to remember."""
    kept: str = ""
    """Whatever the consumer of a transcript's steps has to remember."""
    packed: str = ""
    """A packed file's size and time, once it is read to its end. It need not be unpacked again."""

    @classmethod
    def load(cls, text: str) -> "Cursor":
        try:
            return _CURSOR.validate_json(text)
        except ValidationError:
            return cls()

    def dump(self) -> str:
        return _CURSOR.dump_json(self, exclude_defaults=True).decode()


_CURSOR = TypeAdapter(Cursor)


class Lines:
    def __init__(self, file: BinaryIO, name: str, cursor: str = "") -> None:
        self._file = as_utf8(file)
        self._name = name
        self._size = self._file.seek(0, io.SEEK_END)
        self._bad: dict[int, BadLine] = {}
        self._stalled = False
        self.cursor = Cursor.load(cursor)
        if self.cursor.mark != self._mark():
            self.cursor = Cursor()

    def has_more(self) -> bool:
        return self.cursor.offset < self._size and not self._stalled

    def chunk(self) -> Iterator[Record]:
        """The next records. The cursor passes a line once all of its records were taken."""
        cursor = self.cursor
        self._file.seek(cursor.offset)
        for _ in range(_CHUNK):
            line = self._file.readline(_LONGEST_LINE)
            if len(line) == _LONGEST_LINE:
                while line and not line.endswith(b"\n"):
                    line = self._file.readline(_LONGEST_LINE)
                self.reject("the line is longer than 32 MiB")
                cursor.offset = self._file.tell() - len(line)
            elif not line.endswith(b"\n") and not json_object(line.decode(errors="replace")):
                self._stall(line)
                return
            else:
                yield from self._records(line)
            cursor.offset, cursor.unfinished = cursor.offset + len(line), False
            cursor.line += line.endswith(b"\n")

    def _stall(self, rest: bytes) -> None:
        self._stalled = True
        if rest.strip(_PADDING.encode()) and not self.cursor.unfinished:
            self.reject("the last line is unfinished; it will be read once it is whole")
            self.cursor.unfinished = True

    def _records(self, line: bytes) -> list[Record]:
        """The quick parser is strict, so what it refuses gets a second look."""
        try:
            value = from_json(line, cache_strings="keys")
        except ValueError:
            value = None
        return [value] if value and isinstance(value, dict) else self._records_leniently(line)

    def _records_leniently(self, line: bytes) -> list[Record]:
        try:
            text = line.decode().strip(_PADDING)
            value = json.loads(text, strict=False) if text else {}
        except UnicodeDecodeError:
            self.reject("the line is not UTF-8; save the file as UTF-8")
            return []
        except (ValueError, RecursionError):
            return self._salvage(text)
        if not isinstance(value, dict):
            self.reject("the line is not a JSON object")
            return []
        return [value] if value else []

    def _salvage(self, text: str) -> list[Record]:
        """A writer that died in mid-line leaves the next record on the same line."""
        opening = text[: text.find(":") + 1]
        pieces = text.split(opening)[1:] if opening.startswith('{"') else []
        whole = [record for piece in pieces if (record := json_object(opening + piece))]
        if len(pieces) > 1 and whole:
            self.reject("records run together on this line; the whole ones were read")
            return whole
        self.reject("the line is not valid JSON")
        return []

    def reject(self, cause: str) -> None:
        """Report the line that is being read."""
        number = self.cursor.line + 1
        self._bad.setdefault(number, BadLine(f"{self._name}:{number}", cause))

    def take_bad_lines(self) -> list[BadLine]:
        bad, self._bad = self._bad, {}
        return list(bad.values())

    def save(self, state: str = "") -> str:
        self.cursor.mark, self.cursor.state = self._mark(), state
        return self.cursor.dump()

    def _mark(self) -> str:
        digest, length = hashlib.sha256(), min(self.cursor.offset, 1024)
        for start in (0, self.cursor.offset - length):
            self._file.seek(start)
            digest.update(self._file.read(length))
        return digest.hexdigest()[:16]
