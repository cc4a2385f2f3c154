"""Logging that never shows a secret, not even in a library's traceback."""

import logging
import re
from collections.abc import Iterable

_TOKEN = re.compile(r"\d{5,}(?::|%3A)[\w-]{20,}")


class Discreet(logging.Formatter):
    def __init__(self, form: str, secrets: Iterable[str]) -> None:
        super().__init__(form, "%Y-%m-%d %H:%M:%S")
        words = {word for secret in secrets for word in re.findall(r"[^\s,]{8,}", secret)}
        self._secrets = sorted(words, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return _TOKEN.sub("[secret]", text)


def start(secrets: Iterable[str] = (), *, as_service: bool = False) -> None:
    handler = logging.StreamHandler()
    form = "%(asctime)s %(levelname)s %(message)s" if as_service else "%(message)s"
    handler.setFormatter(Discreet(form, secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("approval_bot").setLevel(logging.INFO if as_service else logging.ERROR)
    logging.getLogger("apprise").setLevel(logging.CRITICAL)
