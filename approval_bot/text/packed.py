"""Text that a host stored compressed."""

import sys
from typing import BinaryIO

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LARGEST = 32 * 1024 * 1024
_LARGEST_FILE = 64 * _LARGEST


class Damaged(ValueError):
    """Its message is meant for people."""


def unpack(packed: bytes) -> bytes:
    """A Zstandard frame, cut at 32 MiB. A damaged one raises `ValueError`."""
    try:
        return zstd.ZstdDecompressor().decompress(packed, _LARGEST)
    except zstd.ZstdError as error:
        raise ValueError(error) from None


def unpack_file(packed: BinaryIO, plain: BinaryIO) -> None:
    try:
        with zstd.ZstdFile(packed) as source:
            while plain.write(source.read(1024 * 1024)):
                if plain.tell() > _LARGEST_FILE:
                    raise Damaged("it unpacks to more than 2 GiB")
    except (zstd.ZstdError, EOFError):
        raise Damaged("it is cut short, or is not Zstandard") from None
