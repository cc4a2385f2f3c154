"""Text that a host stored compressed."""

import sys

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LARGEST = 32 * 1024 * 1024


def unpack(packed: bytes) -> bytes:
    """A Zstandard frame, cut at 32 MiB. A damaged one raises `ValueError`."""
    try:
        return zstd.ZstdDecompressor().decompress(packed, _LARGEST)
    except zstd.ZstdError as error:
        raise ValueError(error) from None
