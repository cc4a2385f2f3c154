"""Keep the bot small: it runs for months, and mostly waits."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from approval_bot.gateway.context import Gateway

_LIBC = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_LIBC, "malloc_trim")
_M_MMAP_THRESHOLD = -3


async def keep_small(gateway: Gateway) -> None:
    await gateway.db.keep_cache_small()
    if _IS_GLIBC:
        # Unless it is set, it rises with the largest block yet, and so does what each thread keeps.
        _LIBC.mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


async def give_back(_: Gateway) -> bool:
    """glibc keeps what was once needed, so the bot would stay as large as in its busiest moment."""
    if _IS_GLIBC:
        _LIBC.malloc_trim(0)
    return False


@contextmanager
def as_if_not_installed(*packages: str) -> Iterator[None]:
    """For importing a library that loads its optional extras whenever it finds them."""
    hidden = [name for name in packages if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
