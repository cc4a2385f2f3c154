"""Keep the bot small: it runs for months, and mostly waits."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from approval_bot.gateway.context import Gateway

_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None)


async def give_back(_: Gateway) -> bool:
    """glibc keeps what was once needed, so the bot would stay as large as in its busiest moment."""
    if _TRIM:
        _TRIM(0)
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
