"""The bot's home, as any account finds it without the settings library or the database."""

import os
from dataclasses import dataclass
from pathlib import Path

from approval_bot.capture.places import Places
from approval_bot.core.errors import Refused
from approval_bot.disk.files import read_regular

DATABASE = "approval-bot.db"
OWNER = ".home"
"""In an inbox outside the home, the file that names the home."""


def find_places(env_file: str | None, *, last_run: bool = True) -> Places:
    try:
        places = Places(env_file, last_run)
    except OSError as error:
        raise Refused(
            f"The settings file {error.filename} cannot be read: {error.strerror}.",
            "Check its path and its permissions.",
        ) from None
    for name, folder in places.folders().items():
        if "\0" in folder:
            raise Refused(
                f"{name} is not valid: it holds a NUL character, so save the file as UTF-8.",
                "Change it in the environment or the settings file.",
            )
    return places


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
