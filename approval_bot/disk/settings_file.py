"""Changes some lines of a settings file and keeps the rest."""

from collections.abc import Mapping
from pathlib import Path

from approval_bot.core.errors import Refused
from approval_bot.disk.files import explain, follow_own_link, rewrite
from approval_bot.text.decoding import decode


def write_settings(path: Path, values: Mapping[str, str]) -> None:
    """An empty value removes the setting. Only the owner can read the result."""
    try:
        path = follow_own_link(path)
        kept = [line for line in _lines(path) if _name(line) not in values]
        added = [f"{name}={_quoted(value)}" for name, value in values.items() if value]
        text = "".join(f"{line}\n" for line in kept + added)
        rewrite(path, text.encode(errors="surrogateescape"), 0o600)
    except OSError as error:
        raise Refused(
            f"The settings cannot be saved: {explain(error)}",
            "Check the folder's permissions, or set APPROVAL_BOT_HOME to another.",
        ) from None


def _quoted(value: str) -> str:
    return f"'{value}'" if "$" in value or " #" in value else value


def _lines(path: Path) -> list[str]:
    data = path.read_bytes() if path.exists() else b""
    return decode(data, "surrogateescape").splitlines()


def _name(line: str) -> str:
    return line.strip().removeprefix("export ").partition("=")[0].strip().upper()
