"""Reading and writing one file, where a crash or another account may interfere."""

import fcntl
import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from approval_bot.core.errors import Refused

PARTIAL = ".partial-"
MAX_TEXT_BYTES = 10 << 20


def _sync(descriptor: int) -> None:
    """On macOS `fsync` stops at the drive's cache, which a power cut empties."""
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):  # A network drive may not know it.
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


def write_new(path: Path, data: bytes, mode: int, like: os.stat_result | None = None) -> None:
    """It gets the owner and group of `like`, as far as this account may give them."""
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(data)
        file.flush()
        for owner in ((-1, like.st_gid), (like.st_uid, -1)) if like else ():
            with suppress(OSError):
                os.fchown(file.fileno(), *owner)
        os.fchmod(file.fileno(), mode)
        _sync(file.fileno())


def write_whole(path: Path, data: bytes, mode: int = 0o644) -> None:
    """After this returns the file survives a crash. Before, readers see the old one."""
    with _beside(path) as partial:
        write_new(partial, data, mode)
        os.replace(partial, path)


def rewrite(file: Path, data: bytes, mode: int | None = None) -> None:
    """Write someone's file, which keeps its owner, its links and, if none is given, its mode."""
    path = follow_own_link(file)
    old = path.stat() if path.exists() else None
    with _beside(path) as partial:
        write_new(partial, data, mode or (stat.S_IMODE(old.st_mode) if old else 0o644), old)
        new = partial.stat()
        # Where a new file cannot take the old one's place, it is the spare after a crash.
        if old and (old.st_nlink, old.st_uid, old.st_gid) != (1, new.st_uid, new.st_gid):
            with suppress(PermissionError):
                _overwrite(path, data, mode)
                return
        os.replace(partial, path)


def _overwrite(path: Path, data: bytes, mode: int | None) -> None:
    """No system does this in one step. If the disk fails or fills, the old text is put back."""
    old, _ = read_regular(path, path.stat().st_size)
    sync_folder(path.parent)  # So that the whole copy beside it outlasts a power cut.
    try:
        _write_over(path, data, mode)
    except OSError:
        with suppress(OSError):
            _write_over(path, old, None)
        raise


def _write_over(path: Path, data: bytes, mode: int | None) -> None:
    with open(os.open(path, os.O_WRONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "wb") as file:
        if mode:
            os.fchmod(file.fileno(), mode)
        file.write(data)
        file.truncate()
        _sync(file.fileno())


@contextmanager
def _beside(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(PARTIAL + secrets.token_hex(8))
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        _sync(descriptor)
    finally:
        os.close(descriptor)


def read_regular(
    path: Path | str, limit: int, folder: int | None = None
) -> tuple[bytes, os.stat_result]:
    """At most `limit` + 1 bytes of a plain file. It follows no link and waits on no pipe."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise Refused(f"{path}: not a plain file.", "Put a plain file in its place.")
        with open(descriptor, "rb", closefd=False) as file:
            return file.read(min(limit, status.st_size) + 1), status
    finally:
        os.close(descriptor)


def expanded(path: Path | str) -> Path:
    """A path as a person typed it, with a home folder in place of its `~`."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise Refused(
            f"{path}: no account has the name that follows the ~.", "Give the whole path."
        ) from None


def same_place(one: Path, other: Path) -> bool:
    """A folder or a file with two names is one place. It need not exist yet."""
    if one == other:
        return True
    try:
        same = one.samefile(other)
    except OSError:
        same = os.path.realpath(one) == os.path.realpath(other)
    # Or an agent could link its own target to an enforced one, and share its rules.
    return same and not any(map(_has_foreign_link, (one, other)))


def _has_foreign_link(path: Path) -> bool:
    try:
        follow_own_link(path)
    except (Refused, OSError):
        return True
    return False


def true_name(path: Path | str) -> str:
    """The one name of what is at `path`. If that is a link, the link itself is meant."""
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def follow_own_link(path: Path) -> Path:
    """Where a link leads, unless it or a folder above is one account's link to another's place."""
    for link in filter(os.path.islink, (*path.parents, path)):
        real = link.resolve()
        owner = (real if real.exists() else real.parent).stat().st_uid
        if link.lstat().st_uid not in (0, os.geteuid(), owner):
            raise Refused(f"{link} is another account's link to {real}.", "Remove the link.")
    return path.resolve() if path.is_symlink() else path


def edit_text(file: Path, change: Callable[[bytes], bytes]) -> None:
    """Rewrite someone's text file if `change` alters it. It may be missing."""
    path = follow_own_link(file)
    old = read_regular(path, MAX_TEXT_BYTES)[0] if path.exists() else b""
    if len(old) > MAX_TEXT_BYTES or b"\0" in old:
        raise Refused(f"{path} is not a UTF-8 text file under 10 MiB.", "Save it as one.")
    if (new := change(old)) != old:
        rewrite(path, new)


def explain(error: BaseException) -> str:
    """Any failure, as a sentence for a person."""
    if not isinstance(error, OSError):
        return str(error) if isinstance(error, Refused) else repr(error)
    where = error.filename2 or error.filename
    if where and Path(str(where)).name.startswith(PARTIAL):
        where = Path(where).parent  # The same failure must read the same each time.
    return f"{error.strerror or error}{f': {where}' if where else ''}."


def refusal_for(error: OSError) -> Refused:
    return Refused(explain(error), "Check the path, its permissions and the free space.")


def is_gone(place: str) -> bool:
    """A path, or `PATH#PART`. One that this account may not look at is still there."""
    for path in {place, place.rpartition("#")[0] or place}:
        try:
            os.lstat(path)
        except OSError as error:
            if isinstance(error, FileNotFoundError | NotADirectoryError):
                continue
        return False
    return True
