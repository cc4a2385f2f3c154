"""Replace a folder in a skills directory, whole or not at all."""

import ctypes
import errno
import hashlib
import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.disk import stamps
from approval_bot.disk.files import follow_own_link, sync_folder
from approval_bot.disk.folders import write_folder

_AT_FDCWD, _EXCHANGE = -100, 2


def replace_folder(folder: Path, bundle: Bundle | None, home: Path) -> str:
    """Make `folder` hold `bundle`, or remove it.

    The caller holds the target's lock, and has called `recover`.
    Gives the stamp of what was written, taken before anyone else could touch it.
    """
    follow_own_link(folder.parent).mkdir(parents=True, exist_ok=True)
    for stage in _stages(folder, home):
        try:
            stage.mkdir(parents=True, mode=0o700)
            return _swap(folder, bundle, stage)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
        finally:
            _clear(folder, stage)
    raise Refused(
        f"{folder.parent} is a mount of its own, so a skill cannot be moved in whole.",
        "Mount the folder above it instead.",
    )


def recover(folder: Path, home: Path) -> None:
    """Roll back a replacement that a crash cut short."""
    for stage in _stages(folder, home):
        _clear(folder, stage)


def _stages(folder: Path, home: Path) -> list[Path]:
    """Hosts load even hidden folders from a skills directory, and a rename needs one mount."""
    name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    return [home / "staging" / name, folder.parent.resolve().parent / f".approval-bot-{name}"]


def _swap(folder: Path, bundle: Bundle | None, stage: Path) -> str:
    new, stamp = stage / "new", ""
    if bundle is None:
        folder.rename(stage / "removed")
    else:
        write_folder(new, bundle)
        stamp = stamps.of_folder(new)
        if not folder.exists():
            new.rename(folder)
        elif not _exchange(new, folder):
            folder.rename(stage / "old")
            new.rename(folder)
            (stage / "old").rename(stage / "removed")  # Half deleted, it must never come back.
    sync_folder(folder.parent)
    return stamp


def _clear(folder: Path, stage: Path) -> None:
    with suppress(FileNotFoundError, PermissionError):
        if stage.is_symlink() or stage.stat().st_uid != os.geteuid():
            raise Refused(f"{stage} was not made by approval-bot.", "Remove it.")
        if (stage / "old").exists() and not folder.exists():
            (stage / "old").rename(folder)
        try:
            shutil.rmtree(stage)
        except PermissionError:
            # The old skill held a folder that is read-only or another account's. Make way.
            left = stage.rename(stage.with_name(f"{stage.name}-left-{secrets.token_hex(4)}"))
            shutil.rmtree(left, ignore_errors=True)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can."""
    system = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    if sys.platform == "darwin":
        return bool(system.renamex_np(one, other, _EXCHANGE) == 0)
    rename = getattr(system, "renameat2", None)
    return rename is not None and rename(_AT_FDCWD, one, _AT_FDCWD, other, _EXCHANGE) == 0
