"""Our own child processes, which do slow work and are handed no secret that they do not need."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

_INHERITED = ("HOME", "PATH", "LANG", "LC_ALL", "TZ", "TMPDIR", "PYTHONPATH")
_FOR_THE_MODEL = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "ALL_PROXY", "SSL_CERT_FILE")


def environment(*, calls_a_model: bool) -> dict[str, str]:
    names = _INHERITED + _FOR_THE_MODEL * calls_a_model
    return {name: value for name, value in os.environ.items() if name.upper() in names}


@asynccontextmanager
async def running(
    module: str, *arguments: str, env: Mapping[str, str], piped: bool = False
) -> AsyncIterator[asyncio.subprocess.Process]:
    """It ends with the block. If `piped`, its input and output are the caller's."""
    child = await asyncio.create_subprocess_exec(
        # -P: agents may write to the current directory, so nothing is imported from it.
        *(sys.executable, "-P", "-m", module, *arguments),
        env=env,
        stdin=asyncio.subprocess.PIPE if piped else asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE if piped else None,
    )
    try:
        yield child
    finally:
        with suppress(ProcessLookupError):
            child.terminate()
        await child.wait()
