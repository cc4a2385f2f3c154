"""Looking at skill folders and genes blocks as they are on disk."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from approval_bot.core import boot_block
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.skill import MAIN, MAX_MAIN_BYTES
from approval_bot.disk import skill_folders, swap
from approval_bot.disk.files import MAX_TEXT_BYTES, follow_own_link, read_regular
from approval_bot.disk.folders import LITTER, read_installed, write_folder

BLOCK = "genes block"
UNREAD = "(not copied)"
"""In the bundle of a folder that we could not keep a whole copy of."""
_MOST_FOLDERS = 1000


def stamps(roots: Iterable[Path]) -> dict[str, str]:
    """For each skill folder, something that changes when any of its files does."""
    found = (folder for root in roots for folder in skill_folders.under(root))
    return {os.fsencode(one).decode(errors="replace"): _stamp(one) for one in found}


def _stamp(folder: Path, *, strict: bool = True) -> str:
    if folder.is_symlink():
        return str(folder.lstat().st_ctime_ns)
    listing = []
    for parent, folders, files in islice(os.walk(folder), _MOST_FOLDERS):
        folders[:] = sorted(set(folders) - LITTER - {".git"})
        for name in sorted(set(files) - LITTER):
            with suppress(OSError):
                found = os.lstat(os.path.join(parent, name))
                # Unlike the time of the last write, that of the last change cannot be set back.
                changed = found.st_ctime_ns if strict else found.st_mtime_ns
                listing.append((parent, name, found.st_size, changed))
    return hashlib.sha256(ascii(listing).encode()).hexdigest()[:24]


def read_skill(folder: Path) -> Bundle | None:
    if folder.is_symlink():
        return Bundle.of([File(UNREAD, b"A link to " + os.fsencode(folder.readlink()))])
    with suppress(Refused, OSError):
        return read_installed(folder)
    mark = _stamp(folder, strict=False)
    files = [File(UNREAD, f"Links, git data, or files too large or closed: {mark}".encode())]
    with suppress(Refused, OSError):
        files.append(File(MAIN, read_regular(folder / MAIN, MAX_MAIN_BYTES)[0]))
    return Bundle.of(files)


def restore_skill(folder: Path, wanted: Bundle | None, copy: Path, home: Path) -> None:
    """Put `wanted` back, and leave what was there at `copy`."""
    follow_own_link(folder.parent)
    copy.parent.mkdir(exist_ok=True)
    found = read_skill(folder)
    if found and found.get(UNREAD):
        shutil.move(folder, copy)
    elif found and not copy.exists():
        write_folder(copy, found)
    if wanted or folder.exists():
        swap.replace_folder(folder, wanted, home)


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
