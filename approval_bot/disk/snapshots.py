"""Copies of skills, plugins, instruction files and blocks of rules as they are on disk."""

import os
import re
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from approval_bot.core import boot_block
from approval_bot.core.bundle import MAX_BYTES, Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.disk import stamps, swap
from approval_bot.disk.files import MAX_TEXT_BYTES, follow_own_link, read_regular, write_whole
from approval_bot.disk.folders import read_installed
from approval_bot.text.scrub import well_formed

BLOCK = "genes block"
UNREAD = "(not copied)"
"""In the bundle of something that we could not keep a whole copy of. It says what is missing."""
VERSION = "(version)"
"""In the bundle of a plugin whose version only its folder's name gives."""
_LINK = b"A link to "
_TOO_MANY = f"Any files after the first {stamps.MOST_FILES:,}"


def read_skill(folder: Path) -> Bundle | None:
    if folder.is_symlink():
        return Bundle.of([File(UNREAD, _LINK + os.fsencode(folder.readlink()))])
    with suppress(Refused, OSError):
        return read_installed(folder)
    return read_what_fits(folder)


def read_what_fits(folder: Path, skipped: frozenset[str] = frozenset()) -> Bundle:
    """All but git's own data. Prose comes first, since that is what an agent obeys."""
    files, missing, room = [], [], MAX_BYTES
    found = list(stamps.files_in(folder, skipped))
    if len(found) == stamps.MOST_FILES:
        missing.append(_TOO_MANY)
    for name, path in sorted(found, key=lambda pair: not pair[0].endswith(".md")):
        if file := _file(name, path, room):
            files.append(file)
            room -= len(file.data)
        if not file or os.path.islink(path):
            missing.append(f"{name!a}: {_outline(path)}")
    if missing or not files:
        files.append(File(UNREAD, "\n".join(missing).encode()))
    return Bundle.of(files)


def _file(name: str, path: str, room: int) -> File | None:
    """A link is followed only to prose, which a host would load through it."""
    with suppress(Refused, OSError):
        real = follow_own_link(Path(path)) if name.endswith(".md") else path
        if name == well_formed(name) and os.lstat(real).st_size <= room:
            data, status = read_regular(real, room)
            return File(name, data, bool(status.st_mode & stat.S_IXUSR))
    return None


def _outline(path: str) -> str:
    with suppress(OSError):
        if os.path.islink(path):
            return f"a link to {os.readlink(path)!a}"
        status = os.lstat(path)
        return f"{status.st_size:,} bytes, written at {status.st_mtime_ns}"
    return "closed to us"


def link_in(bundle: Bundle | None) -> str:
    """Where it leads, if this is the copy of a link."""
    note = bundle.get(UNREAD) if bundle else None
    return os.fsdecode(note.data[len(_LINK) :]) if note and note.data.startswith(_LINK) else ""


def lacks_prose(bundle: Bundle) -> bool:
    """Whether text that an agent may obey was left out of the copy."""
    missing = note.data.decode(errors="replace") if (note := bundle.get(UNREAD)) else ""
    return _TOO_MANY in missing or bool(re.search(r"""\.md['"]: \d""", missing))


def is_restorable(bundle: Bundle | None) -> bool:
    return not (bundle and bundle.get(UNREAD)) or bool(link_in(bundle))


def restore_skill(folder: Path, wanted: Bundle | None, copy: Path, home: Path) -> None:
    """Put `wanted` back, and leave what was there at `copy`. A clone keeps its history."""
    follow_own_link(folder.parent)
    copy.parent.mkdir(exist_ok=True)
    found, link = read_skill(folder), link_in(wanted)
    is_clone = os.path.lexists(folder / ".git")
    if found and (found.get(UNREAD) or link or (is_clone and not wanted)):
        shutil.move(folder, copy)
    elif found:
        swap.recover(copy, home)
        swap.replace_folder(copy, found, home)
        if wanted and is_clone:
            _rewrite(folder, found, wanted)
            return
    if link:
        folder.symlink_to(link)
    elif wanted or folder.exists():
        swap.replace_folder(folder, wanted, home)


def _rewrite(folder: Path, found: Bundle, wanted: Bundle) -> None:
    for file in found:
        if not wanted.get(file.path):
            (folder / file.path).unlink()
    for file in wanted:
        if file != found.get(file.path):
            write_whole(folder / file.path, file.data, 0o755 if file.executable else 0o644)


def read_text(file: Path, *, less_block: bool) -> Bundle | None:
    """A file with nothing to say is as good as none."""
    try:
        data, _ = read_regular(follow_own_link(file), MAX_TEXT_BYTES)
    except (OSError, Refused):
        return None
    if less_block:
        with suppress(Refused):  # Damaged markers are reported as a change of the block.
            data = boot_block.splice_bytes(data, "", file.name)
    return Bundle.of([File(file.name, data)]) if data.strip() else None


def read_block(boot_file: Path) -> Bundle | None:
    try:
        data, _ = read_regular(follow_own_link(boot_file), MAX_TEXT_BYTES)
        text = data.decode(errors="replace")
        start, end = boot_block.find(text, boot_file.name) or (0, 0)
    except FileNotFoundError:
        return None
    except Refused as refusal:
        return as_block(f"({refusal})")
    return as_block(text[start:end])


def as_block(text: str) -> Bundle | None:
    whole = text.replace("\r\n", "\n").rstrip() + "\n"
    return Bundle.of([File(BLOCK, whole.encode())]) if text else None


def block_text(block: Bundle | None) -> str:
    """Empty if there was none, or its markers were damaged."""
    text = block.files[0].data.decode() if block else ""
    return text if text.startswith(boot_block.BEGIN) else ""
