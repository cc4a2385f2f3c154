"""The files in the inbox to which agents append: one a day for each account, a record a line.

Another account may own what is in here, so nothing is opened through a link.
"""

import json
import os
import stat
import time

from approval_bot.capture.calls import json_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

FOLDER = "events"
TYPES = ("error", "correction", "positive", "requery", "pattern")
_TAIL = 256 * 1024


def append(inbox: str, *records: "dict[str, Any]") -> None:
    """Add records in one write, which the kernel keeps whole among any number of writers."""
    stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    known = ({n: v for n, v in record.items() if v not in ("", None)} for record in records)
    texts = (json.dumps({"ts": stamp, **fields}, ensure_ascii=False) for fields in known)
    # Starting on a new line keeps these apart from a record that a crash left unfinished.
    line = "\n".join(["", *texts, ""]).encode(errors="replace")
    _make_folder(inbox)
    flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT
    file = _open(inbox, f"{stamp[:10]}.{os.getuid()}.jsonl", flags)
    try:
        if not os.fstat(file).st_size:
            os.fchmod(file, 0o644)  # Whatever the umask: the inbox's own mode says who may read.
        if os.write(file, line) < len(line):
            raise OSError(28, "No space left on device")
        os.fsync(file)
    finally:
        os.close(file)


def mark(inbox: str, name: str) -> bool:
    """Leave an empty file beside the journal. False if it is there already, or cannot be made."""
    try:
        _make_folder(inbox)
        os.close(_open(inbox, name, os.O_WRONLY | os.O_CREAT | os.O_EXCL))
    except OSError:
        return False
    return True


def _make_folder(inbox: str) -> None:
    folder = os.path.join(inbox, FOLDER)
    if os.path.lexists(folder):
        return
    os.makedirs(os.path.dirname(inbox), 0o700, exist_ok=True)
    os.makedirs(inbox, 0o700, exist_ok=True)
    mode = stat.S_IMODE(os.stat(inbox).st_mode)
    umask = os.umask(0)
    try:
        # Whoever may enter the inbox may list this folder, since the bot may not be its owner.
        os.makedirs(folder, mode | (mode & 0o111) << 2, exist_ok=True)
    finally:
        os.umask(umask)


def open_folder(inbox: str) -> int:
    return os.open(os.path.join(inbox, FOLDER), os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)


def _open(inbox: str, name: str, flags: int) -> int:
    folder = open_folder(inbox)
    try:
        file = os.open(name, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o644, dir_fd=folder)
    finally:
        os.close(folder)
    status = os.fstat(file)
    if not stat.S_ISREG(status.st_mode) or status.st_nlink > 1:
        os.close(file)
        raise OSError(22, "Not a plain file", name)
    return file


def names(inbox: str) -> list[str]:
    """The journal's files, oldest first."""
    try:
        folder = open_folder(inbox)
    except FileNotFoundError:
        return []
    try:
        return sorted(name for name in os.listdir(folder) if name.endswith(".jsonl"))
    finally:
        os.close(folder)


def open_file(inbox: str, name: str) -> "BinaryIO":
    return open(_open(inbox, name, os.O_RDONLY), "rb")


def recent(inbox: str) -> "Iterator[dict[str, Any]]":
    """The last records of the last files, newest first. The cost does not grow with the journal."""
    for name in reversed(names(inbox)[-14:]):
        try:
            with open_file(inbox, name) as file:
                file.seek(max(0, os.fstat(file.fileno()).st_size - _TAIL))
                lines = file.read(_TAIL).split(b"\n")
        except OSError:
            continue
        records = (json_object(line.decode(errors="replace")) for line in reversed(lines) if line)
        yield from filter(None, records)


def loaded_instructions(inbox: str) -> "list[dict[str, Any]]":
    """Claude Code's recent reports of loading a rules file: ts, agent, session, project, file."""
    return [record for record in recent(inbox) if record.get("record") == "instructions"]
