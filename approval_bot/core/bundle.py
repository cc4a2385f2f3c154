"""The bytes under review: a set of files, their limits and their hash."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from approval_bot.core.errors import Refused

MAX_FILES = 500
MAX_DEPTH = 10
MAX_NAME_BYTES = 200
MAX_BYTES = 20 * 1024 * 1024
LARGE = 256 * 1024
"""Above this, scanning or drawing it would slow taps, so the bot leaves that to a child process."""


@dataclass(frozen=True)
class File:
    path: str
    data: bytes
    executable: bool = False

    @cached_property
    def text(self) -> str | None:
        """The content as UTF-8, or None for a binary file."""
        try:
            return self.data.decode()
        except UnicodeDecodeError:
            return None

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


@dataclass(frozen=True)
class Bundle:
    """Files in path order. Build one with `Bundle.of`."""

    files: tuple[File, ...] = ()

    @classmethod
    def of(cls, files: Iterable[File]) -> "Bundle":
        return cls(tuple(sorted(files, key=lambda file: file.path)))

    def __iter__(self) -> Iterator[File]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    def get(self, path: str) -> File | None:
        return next((file for file in self if file.path == path), None)

    def with_file(self, new: File) -> "Bundle":
        return Bundle.of([new, *(file for file in self if file.path != new.path)])

    @property
    def size(self) -> int:
        return sum(len(file.data) for file in self)

    @cached_property
    def hash(self) -> str:
        """SHA-256 over every path, run bit and content."""
        listing = "".join(f"{f.hash} {f.executable:d} {f.path}\0" for f in self)
        return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()


def hash_of(bundle: Bundle | None) -> str | None:
    """None for nothing, and for no files."""
    return bundle.hash if bundle else None


def is_large(*bundles: Bundle | None) -> bool:
    return any(bundle.size > LARGE for bundle in bundles if bundle)


def check_size(files: int, size: int, where: str) -> None:
    if files > MAX_FILES:
        raise Refused(
            f"{where}: more than {MAX_FILES} files.",
            "Leave out dependencies and generated files.",
        )
    if size > MAX_BYTES:
        raise Refused(
            f"{where}: the proposal is larger than {MAX_BYTES >> 20} MiB.",
            "Leave out large files, and have the skill say where to find them.",
        )


def check_path(path: str) -> None:
    parts = path.split("/")
    if any(part in ("", ".", "..") for part in parts) or "\\" in path:
        raise Refused(f"{path!r}: the path leaves the skill's folder.", "Use a plain inner path.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in path):
        raise Refused(f"{path!r}: the name is not printable UTF-8.", "Rename the file.")
    if any(part.casefold() == ".git" for part in parts):
        raise Refused(f"{path}: git's own files can run code.", "Leave the .git folder out.")
    if len(parts) > MAX_DEPTH:
        raise Refused(f"{path}: nested more than {MAX_DEPTH} deep.", "Flatten the folders.")
    if any(len(part.encode()) > MAX_NAME_BYTES for part in parts):
        raise Refused(f"{path}: a name is over {MAX_NAME_BYTES} bytes long.", "Shorten it.")


def check(bundle: Bundle) -> None:
    """Refuse a bundle that could not be written safely, and the same, on every file system."""
    check_size(len(bundle), bundle.size, "The proposal")
    names: set[str] = set()
    folders: set[str] = set()
    for file in bundle:
        check_path(file.path)
        name = unicodedata.normalize("NFC", file.path).casefold()
        parents = {name[:at] for at, character in enumerate(name) if character == "/"}
        if name in names or name in folders or parents & names:
            raise Refused(
                f"{file.path}: another path is the same, or differs only in letter case.",
                "Rename one of them.",
            )
        names.add(name)
        folders |= parents
