"""The host's side of a connection: planning changes to its files, making them, taking them back."""

import hashlib
import stat
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from approval_bot.core.errors import Refused
from approval_bot.disk.files import follow_own_link, write_whole
from approval_bot.hosts.documents import Document, contents
from approval_bot.hosts.driver import Setting

SKILL = "propose-skills-and-rules"


@dataclass(frozen=True)
class EditedFile:
    """A file of the host's as we left it."""

    backup: Path | None
    """None if we made the file."""
    written: str
    settings: tuple[Setting, ...] = ()


@dataclass(frozen=True)
class FileEdit:
    file: Path
    before: bytes | None
    """The file without any of our changes."""
    after: bytes | None
    settings: tuple[Setting, ...] = ()
    loses_comments: bool = False


_RECORD = TypeAdapter(dict[Path, EditedFile])


@dataclass
class Connection:
    """Its folder holds the backups, and a record of what we changed."""

    folder: Path
    touched: dict[Path, EditedFile] = field(default_factory=dict)

    @classmethod
    def of(cls, home: Path, host: str) -> "Connection":
        folder = home / "hosts" / host
        record = folder / "connection.json"
        try:
            return cls(folder, _RECORD.validate_json(contents(record) or b"{}"))
        except ValidationError:
            raise Refused(
                f"{record} is damaged.", f"Restore the host's files from {folder}, then delete it."
            ) from None

    @property
    def settings(self) -> list[Setting]:
        return [setting for one in self.touched.values() for setting in one.settings]

    def plan(self, settings: Iterable[Setting], files: Mapping[Path, bytes]) -> list[FileEdit]:
        """What makes the host hold exactly these of our changes. With none, it disconnects."""
        by_file: dict[Path, list[Setting]] = {
            file: [] for file, one in self.touched.items() if one.settings
        }
        for setting in settings:
            if setting not in by_file.setdefault(setting.file, []):
                by_file[setting.file].append(setting)
        whole = {file: None for file in self.touched if file not in by_file} | dict(files)
        changes = [self._edit(file, tuple(wanted)) for file, wanted in by_file.items()]
        changes += [self._put(file, data) for file, data in whole.items()]
        return [change for change in changes if change]

    def _edit(self, file: Path, wanted: tuple[Setting, ...]) -> FileEdit | None:
        now = Document.read(file)
        earlier = self.touched[file].settings if file in self.touched else wanted
        if earlier == wanted and all(map(now.has, wanted)):
            return None
        before = self._without_ours(file)
        document = Document(file, before)
        if all(map(document.has, wanted)):
            return FileEdit(file, before, before)
        for setting in wanted:
            document.add(setting)
        return FileEdit(file, before, document.dump(), wanted, document.loses_comments)

    def _without_ours(self, file: Path) -> bytes | None:
        data, touched = contents(file), self.touched.get(file)
        if touched is None or data is None:
            return data
        backup = contents(touched.backup) if touched.backup else None
        if _hash(data) == touched.written and (backup is not None or not touched.backup):
            return backup
        document, original = Document(file, data), Document(file, backup)
        if not any(map(document.has, touched.settings)):
            return data
        for setting in touched.settings:
            document.take_back(setting, original)
        return document.dump()

    def _put(self, file: Path, data: bytes | None) -> FileEdit | None:
        """A file that is all ours. Once someone else has written it, it is theirs."""
        now, touched = contents(file), self.touched.get(file)
        if now == data or (now is not None and (touched is None or _hash(now) != touched.written)):
            return None
        return FileEdit(file, None, data)

    def apply(self, changes: Sequence[FileEdit]) -> None:
        for change in changes:
            # Recorded first, so that a crash leaves nothing that cannot be taken back.
            if change.after is not None and change.after != change.before:
                backup = self.back_up(change.file, change.before)
                self.touched[change.file] = EditedFile(backup, _hash(change.after), change.settings)
                self._save()
            _write(change.file, change.after)
            if change.after == change.before:
                del self.touched[change.file]
                self._save()

    def back_up(self, file: Path, data: bytes | None) -> Path | None:
        if data is None:
            return None
        backup = self.folder / f"{_hash(data)[:8]}-{file.name}"
        write_whole(backup, data, 0o600)
        return backup

    def _save(self) -> None:
        write_whole(self.folder / "connection.json", _RECORD.dump_json(self.touched), 0o600)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _write(file: Path, data: bytes | None) -> None:
    if data is None:
        file.unlink(missing_ok=True)
        if file.parent.name == SKILL and not any(file.parent.iterdir()):
            file.parent.rmdir()
        return
    real = follow_own_link(file)
    write_whole(real, data, stat.S_IMODE(real.stat().st_mode) if real.exists() else 0o644)
