"""The bot's home, as any account finds it without the settings library or the database."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from approval_bot.capture.places import VARIABLE, Places
from approval_bot.core.errors import Refused
from approval_bot.disk.files import read_regular

DATABASE = "approval-bot.db"
OWNER = ".home"
"""In an inbox outside the home, the file that names the home."""
_FOLDERS = (
    *("backups", "git", "hosts", "inbox", "learning", "locks", "machines", "reverted"),
    *("reviews", "skills", "staging", "switched-off", "sync", "training"),
)
_FILES = (".env", "GENES.md", "digest.md", "last-run.env", "pulse", "run.lock", "work.log")


def our_entries(folder: Path) -> list[Path]:
    """What we keep in a home. It may be a folder that also holds things of the user's own."""
    signs = (folder / DATABASE, folder / "run.lock", *folder.glob("hosts/*/connection.json"))
    if not any(map(os.path.exists, signs)):
        return []
    beside = ("approval-bot.lock", f"{DATABASE}-wal", f"{DATABASE}-shm")
    names = (*_FOLDERS, *_FILES, DATABASE, *beside)
    return [folder / name for name in sorted(names) if os.path.lexists(folder / name)]


def find_places(env_file: str | None, *, last_run: bool = True) -> Places:
    try:
        places = Places(env_file, last_run)
    except OSError as error:
        raise Refused(
            f"The settings file {error.filename} cannot be read: {error.strerror}.",
            "Check its path and its permissions.",
        ) from None
    for name, folder in places.folders().items():
        if problem := fault_in_path(folder):
            remedy = "Change it in the environment or the settings file."
            raise Refused(f"{name} is not valid: {problem}.", remedy)
    return places


def fault_in_path(path: str) -> str:
    """Why a setting's path, with its variables filled in, cannot be what was meant."""
    if "\0" in path:
        return "it holds a NUL character, so save the file as UTF-8"
    unset = re.search(rf"({VARIABLE})[^/]*", path)
    if unset and not os.path.exists(path[: unset.end()]):
        return f"it names {unset[1]}, which is not set"
    return ""


@dataclass(frozen=True)
class Home:
    folder: Path
    inbox: Path

    def is_ours(self) -> bool:
        """False for an agent's account, which shares the inbox with a home that is not its own."""
        folders = filter(os.path.exists, (self.folder, self.inbox))
        if any(folder.stat().st_uid != os.geteuid() for folder in folders):
            return False
        return self.inbox_serves() in ("", str(self.folder.resolve()))

    def has_database(self) -> bool:
        return os.path.exists(self.folder / DATABASE)

    def inbox_serves(self) -> str:
        """The home whose database empties this inbox, if there still is one."""
        try:
            data, status = read_regular(self.inbox / OWNER, 4096)
        except (OSError, Refused):
            return ""
        if status.st_uid != self.inbox.stat().st_uid:
            return ""  # An agent put it there.
        home = os.fsdecode(data)
        inside = self.inbox.is_relative_to(self.folder)
        return home if not inside and os.path.exists(f"{home}/{DATABASE}") else ""
