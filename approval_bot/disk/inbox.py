"""The inbox: how a process with no access to the database reaches the gateway.

A letter is one file: a line of JSON, then the bytes of the files that the line lists.
"""

import hashlib
import json
import os
import pwd
import stat
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from approval_bot.core import bundle as bundles
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_id, new_id
from approval_bot.disk.files import explain, read_regular, write_whole
from approval_bot.text.scrub import well_formed

FORMAT = 1
MAX_HEADER_BYTES = 2 * 1024 * 1024
_REMEDY = "Send it with `approval-bot propose`."


@dataclass(frozen=True)
class Letter:
    type: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    bundle: Bundle = field(default_factory=Bundle)
    id: str = field(default_factory=new_id)
    account: str = ""
    """The file's owner, which unlike the fields is not the sender's to choose."""
    route: str = "inbox"

    @property
    def digest(self) -> str:
        content = json.dumps([self.type, self.fields, self.bundle.hash])
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def text(self, name: str, limit: int = 2000) -> str:
        value = self.fields.get(name, "")
        if not isinstance(value, str) or len(value) > limit:
            raise Refused(
                f"The {name} must be text of at most {limit:,} characters.", "Shorten it."
            )
        return well_formed(value)

    def texts(self, name: str) -> tuple[str, ...]:
        values = self.fields.get(name, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise Refused(f"The {name} must be a list of names.", _REMEDY)
        return tuple(values)


def account_name(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


@dataclass(frozen=True)
class Inbox:
    folder: Path

    @property
    def receipts(self) -> Path:
        return self.folder / "receipts"

    @property
    def aside(self) -> Path:
        return self.folder / "set-aside"

    @property
    def orders(self) -> Path:
        """For host workers that run under an agent's account."""
        return self.folder / "orders"

    @property
    def boot(self) -> Path:
        return self.folder / "boot"

    def send(self, letter: Letter) -> None:
        """Once this returns, the letter survives any crash."""
        files = [[file.path, len(file.data), file.executable] for file in letter.bundle]
        header = {"format": FORMAT, "type": letter.type, "id": letter.id, "files": files}
        line = json.dumps({**header, "fields": letter.fields}).encode()
        data = b"".join([line, b"\n", *(file.data for file in letter.bundle)])
        try:
            write_whole(self.folder / f"{time.time_ns()}-{letter.id}.letter", data, 0o640)
        except OSError as error:
            raise Refused(
                f"The inbox cannot be written. {explain(error)}",
                "Check APPROVAL_BOT_INBOX, its permissions and the free space.",
            ) from None

    def waiting(self) -> list[Path]:
        """Oldest first. Folders belong to other features, and dot files are being written."""
        try:
            with os.scandir(self.folder) as entries:
                names = [e.name for e in entries if not e.is_dir(follow_symlinks=False)]
        except FileNotFoundError:
            return []
        return [self.folder / name for name in sorted(names) if not name.startswith(".")]

    def holds(self, letter_id: str) -> bool:
        return any(path.stem.endswith(f"-{letter_id}") for path in self.waiting())

    def read(self, path: Path) -> Letter:
        if path.is_symlink():
            raise Refused("It is a symbolic link.", _REMEDY)
        if not stat.S_ISREG(path.lstat().st_mode):
            raise Refused("It is not a plain file.", _REMEDY)
        data, status = read_regular(path, MAX_HEADER_BYTES + bundles.MAX_BYTES)
        if status.st_nlink > 1:
            raise Refused("It is a hard link.", _REMEDY)
        try:
            return _parse(data, account_name(status.st_uid))
        except (ValueError, TypeError, KeyError, RecursionError):
            raise Refused("It is not a whole letter, or it is too large.", _REMEDY) from None

    def set_aside(self, path: Path, reason: str) -> None:
        name = f"{time.time_ns()}-{os.fsencode(path.name)[:150].decode(errors='ignore')}"
        note = f"{reason}\n".encode(errors="replace")
        write_whole(self.aside / f"{name}.reason.txt", note)
        path.rename(self.aside / name)

    def write_receipt(self, name: str, content: Mapping[str, Any]) -> None:
        write_whole(self.receipts / f"{name}.json", json.dumps(content, indent=2).encode())

    def receipt(self, name: str) -> dict[str, Any] | None:
        """What the gateway last said under this name. A duplicate's leads to the original's."""
        try:
            found: dict[str, Any] = json.loads((self.receipts / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            return None
        return self.receipt(found["same_as"]) if "same_as" in found else found


def _parse(data: bytes, account: str) -> Letter:
    at = data.index(b"\n", 0, MAX_HEADER_BYTES) + 1
    header = json.loads(data[:at])
    if header["format"] != FORMAT:
        raise Refused("Its format is not one that this release reads.", "Upgrade approval-bot.")
    bundles.check_size(len(header["files"]), len(data) - at, "The letter")
    files = []
    for path, size, executable in header["files"]:
        if not isinstance(path, str) or size < 0:
            raise ValueError
        files.append(File(path, data[at : at + size], bool(executable)))
        at += size
    if at != len(data) or not is_id(header["id"]):
        raise ValueError
    bundle = Bundle.of(files)
    bundles.check(bundle)
    return Letter(str(header["type"]), dict(header["fields"]), bundle, header["id"], account)
