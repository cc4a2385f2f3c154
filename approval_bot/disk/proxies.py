"""The usual proxy variables, which every HTTP library and program reads for itself."""

import os
from collections.abc import Mapping

NAMES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")
_MEANT = {"": "http", "socks": "socks5"}


def spelt_out(url: str) -> str:
    """As curl and desktops write them, proxies may have no scheme, or a bare `socks`."""
    scheme, _, rest = url.strip().rpartition("://")
    return f"{_MEANT.get(scheme.lower(), scheme)}://{rest}"


def adopt(values: Mapping[str, str]) -> None:
    """Put those of the settings files in the environment, unless it has its own."""
    for name in NAMES:
        for spelling in [s for s in (name, name.lower()) if s in os.environ] or [name]:
            if value := os.environ.get(spelling, values.get(name)):
                os.environ[spelling] = value if name == "NO_PROXY" else spelt_out(value)


def in_use() -> dict[str, str]:
    found = {name: os.environ.get(name.lower()) or os.environ.get(name) for name in NAMES}
    return {name: value for name, value in found.items() if value}
