"""Turning what people and other programs saved into text."""

import io
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def decode(data: bytes, errors: str = "replace") -> str:
    """UTF-8, or the UTF-16 that PowerShell and Notepad write, less any byte order mark."""
    # A log that was cut while open starts with a run of NULs, which would pass for UTF-32.
    return data.decode("utf-8" if data[:2] == b"\0\0" else json.detect_encoding(data), errors)


def as_utf8(file: "BinaryIO") -> "BinaryIO":
    """For a file that is read piece by piece. One in UTF-8 stays on disk, however large."""
    file.seek(0)
    marked_wide = file.read(2) in (b"\xff\xfe", b"\xfe\xff")
    file.seek(0)
    return io.BytesIO(decode(file.read()).encode()) if marked_wide else file
