"""A skill's folder as a bundle."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from approval_bot.core import bundle as bundles
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.skill import MAIN
from approval_bot.disk.files import explain, follow_own_link, read_regular, sync_folder, write_new

# Running or browsing a skill leaves these behind. They are no part of it.
LITTER = frozenset({"__pycache__", ".DS_Store"})
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


def read_source(path: Path) -> Bundle:
    """A proposed skill: a folder, less its git data, or one SKILL.md."""
    try:
        if path.is_dir():
            return _read(path.resolve(), LITTER | {".git"})
        if path.is_symlink():
            raise _link(str(path))
        data, _ = read_regular(path, bundles.MAX_BYTES)
    except OSError as error:
        raise Refused(explain(error), f"Give a readable skill folder or {MAIN}.") from None
    bundles.check_size(1, len(data), str(path))
    return Bundle.of([File(MAIN, data)])


def read_installed(folder: Path) -> Bundle | None:
    """What is there now. Refuses a folder that could not be brought back from a bundle."""
    follow_own_link(folder.parent)
    if not os.path.lexists(folder):
        return None
    try:
        if folder.is_symlink() or not folder.is_dir():
            raise Refused("it is a link or a file, not a folder.")
        return _read(folder, LITTER) or None
    except Refused as refusal:
        raise Refused(
            f"{folder} cannot be replaced safely: {refusal.cause}",
            "Update it at its source, or move it out of the skills directory.",
        ) from None


def _read(folder: Path, skipped: frozenset[str]) -> Bundle:
    files: list[File] = []
    size = 0
    for path, parent in _walk(os.open(folder, _FOLDER), "", skipped):
        data, status = read_regular(path.rpartition("/")[2], bundles.MAX_BYTES - size, parent)
        size += len(data)
        files.append(File(path, data, bool(status.st_mode & stat.S_IXUSR)))
        bundles.check_size(len(files), size, path)
    return Bundle.of(files)


def _walk(folder: int, prefix: str, skipped: frozenset[str]) -> Iterator[tuple[str, int]]:
    """Paths with their open folder, so that no link can be slipped in along the way."""
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name in skipped:
                    continue
                path = prefix + entry.name
                bundles.check_path(path)
                if entry.is_symlink():
                    raise _link(path)
                if entry.is_dir():
                    yield from _walk(
                        os.open(entry.name, _FOLDER, dir_fd=folder), f"{path}/", skipped
                    )
                elif entry.is_file():
                    yield path, folder
                else:
                    raise Refused(f"{path}: a special file, such as a pipe.", "Remove it.")
    finally:
        os.close(folder)


def _link(path: str) -> Refused:
    return Refused(f"{path}: a symbolic link.", "Put a copy of the real file in its place.")


def write_folder(folder: Path, bundle: Bundle) -> None:
    """Write a new folder that any account can read, and sync all of it."""
    folders = {folder / parent for file in bundle for parent in Path(file.path).parents}
    for path in sorted(folders):
        path.mkdir()
        path.chmod(0o755)
    for file in bundle:
        write_new(folder / file.path, file.data, 0o755 if file.executable else 0o644)
    for path in folders:
        sync_folder(path)
