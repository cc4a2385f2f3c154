"""Where things are, found without the settings library, which an agent's turn cannot afford."""

import os
import sys

from approval_bot.text.decoding import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

HOME = "APPROVAL_BOT_HOME"
INBOX = "APPROVAL_BOT_INBOX"
LEARNING_DIR = "FEEDBACK_LEARNING_DIR"
LAST_RUN = "last-run.env"
VARIABLE = r"\$(?:\{(\w+)\}|([A-Z]\w+))"


def usual_folders(home: str) -> dict[str, str]:
    """The folders that are in the home unless their settings say otherwise."""
    return {INBOX: os.path.join(home, "inbox"), LEARNING_DIR: os.path.join(home, "learning")}


class Places:
    """Settings come from the environment, then `env_file`, then `.env` in the home.

    Last come the paths that the bot was started with, so that every command agrees with it.
    """

    def __init__(self, env_file: str | None = None, last_run: bool = True) -> None:
        self.env_file = env_file
        self.values = {**(read_env(env_file) if env_file else {}), **_set(os.environ.items())}
        self.home = self._path(HOME, _data_directory())
        for name in (".env", LAST_RUN) if last_run else (".env",):
            try:
                self.values = {**read_env(os.path.join(self.home, name)), **self.values}
            except (FileNotFoundError, NotADirectoryError, PermissionError):
                continue  # An agent's account may not read the bot's settings, and needs none.
        usual = usual_folders(self.home)
        self.inbox = self._path(INBOX, usual[INBOX])
        self.learning_dir = self._path(LEARNING_DIR, usual[LEARNING_DIR])

    def folders(self) -> dict[str, str]:
        return {HOME: self.home, INBOX: self.inbox, LEARNING_DIR: self.learning_dir}

    def get(self, name: str, default: str = "") -> str:
        return self.values.get(name, default)

    def _path(self, name: str, default: str) -> str:
        return os.path.abspath(os.path.expanduser(expand(self.get(name, default))))


def read_env(path: str) -> dict[str, str]:
    """The `NAME=value` lines of a file. An empty value counts as not set."""
    with open(path, "rb") as file:
        text = decode(file.read())
    found: dict[str, str] = {}
    for line in text.splitlines():
        name, _, raw = line.strip().removeprefix("export ").partition("=")
        if (value := _unquote(raw)) and not name.startswith("#"):
            is_literal = raw.lstrip().startswith("'")
            found[name.strip().upper()] = value if is_literal else expand(value, found)
    return found


def expand(value: str, also: dict[str, str] | None = None) -> str:
    """Fill in `$NAME` and `${NAME}`. One that is not set stays, since a password may hold a `$`."""
    if "$" not in value:
        return value
    import re

    known = {**(also or {}), **os.environ}
    return re.sub(VARIABLE, lambda found: known.get(found[1] or found[2], found[0]), value)


def _unquote(raw: str) -> str:
    value = raw.strip()
    if value[:1] in ("'", '"') and value[0] in value[1:]:
        return value[1 : value.index(value[0], 1)]
    return raw.replace("\t#", " #").partition(" #")[0].strip()


def _set(pairs: "Iterable[tuple[str, str]]") -> dict[str, str]:
    return {name: value for name, value in pairs if value}


def _data_directory() -> str:
    if sys.platform == "darwin":
        return "~/Library/Application Support/approval-bot"
    return os.path.join(os.environ.get("XDG_DATA_HOME") or "~/.local/share", "approval-bot")
