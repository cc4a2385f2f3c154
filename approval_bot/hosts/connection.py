"""The host's side of a connection: planning changes to its files, making them, taking them back."""

import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from approval_bot import hosts
from approval_bot.core.errors import Refused
from approval_bot.disk.files import rewrite, write_whole
from approval_bot.hosts import our_entries
from approval_bot.hosts.documents import Document, contents, text_of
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
_FOLDERS = TypeAdapter(set[Path])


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

    @property
    def hooks(self) -> list[Setting]:
        return [one for one in self.settings if one.keys[0] not in ("permissions", "skills")]

    @property
    def switch(self) -> list[Setting]:
        """What makes the host propose its changes."""
        return [one for one in self.settings if not one.in_list and one.keys[0] == "skills"]

    def adopt(self, file: Path) -> None:
        """Count this file as all ours, though another machine or release wrote it."""
        self.touched[file] = EditedFile(None, _hash(file.read_bytes()))

    def plan(
        self, settings: Iterable[Setting], files: Mapping[Path, bytes], also: Iterable[Path] = ()
    ) -> list[FileEdit]:
        """What makes the host hold exactly these of our changes. With none, it disconnects.

        Our entries are `also` taken out of those files, whoever put them there.
        """
        by_file: dict[Path, list[Setting]] = {}
        first_names: dict[Path, Path] = {}

        def place_for(file: Path) -> Path:
            first = first_names.setdefault(file.resolve(), file)
            by_file.setdefault(first, [])
            return first

        for file in [file for file, one in self.touched.items() if one.settings]:
            place_for(file)
        for setting in settings:
            setting = replace(setting, file=place_for(setting.file))
            if setting not in by_file[setting.file]:
                by_file[setting.file].append(setting)
        for file in also:
            if "approval" in text_of(file):  # A broken file that is none of our business stays so.
                place_for(file)
        whole = {file: None for file, one in self.touched.items() if not one.settings} | dict(files)
        changes = [self._edit(file, tuple(wanted)) for file, wanted in by_file.items()]
        changes += [self._put(file, data) for file, data in whole.items()]
        return [change for change in changes if change]

    def _edit(self, file: Path, wanted: tuple[Setting, ...]) -> FileEdit | None:
        now, touched = Document.read(file), self.touched.get(file)
        ours = sorted(our_entries.within([setting.value for setting in wanted]))
        is_noted = touched.settings == wanted if touched else not ours
        if is_noted and now.ours == ours and all(map(now.has, wanted)):
            return None
        before = self._without_ours(file)
        document = Document(file, before)
        if all(map(document.has, wanted)):
            return FileEdit(file, before, before, loses_comments=now.loses_comments and not touched)
        for setting in wanted:
            document.add(setting)
        return FileEdit(file, before, document.dump(), wanted, document.loses_comments)

    def _without_ours(self, file: Path) -> bytes | None:
        data, touched = contents(file), self.touched.get(file)
        if touched is None or data is None:
            return _swept(file, data)
        backup = contents(touched.backup) if touched.backup else None
        if _hash(data) == touched.written and (backup is not None or not touched.backup):
            return _swept(file, backup)
        data = _swept(file, data)
        document, original = Document(file, data), Document(file, backup)
        if any(map(document.has, touched.settings)):
            for setting in touched.settings:
                document.take_back(setting, original)
            data = document.dump()
        return None if not document.values and not touched.backup else data

    def _put(self, file: Path, data: bytes | None) -> FileEdit | None:
        """A file that is all ours. Once someone else has written it, it is theirs."""
        now, touched = contents(file), self.touched.get(file)
        if now == data or (now is not None and (touched is None or _hash(now) != touched.written)):
            return None
        return FileEdit(file, None, data)

    def apply(self, changes: Sequence[FileEdit]) -> None:
        for change in changes:
            self._keep_edits(change.file)
            # Recorded first, so that a crash leaves nothing that cannot be taken back.
            if change.after is not None and change.after != change.before:
                backup = self.back_up(change.file, change.before)
                self.touched[change.file] = EditedFile(backup, _hash(change.after), change.settings)
                self._save()
            _write(change.file, change.after)
            if change.after == change.before:
                self.touched.pop(change.file, None)
                self._save()

    def _keep_edits(self, file: Path) -> None:
        """An entry of ours that someone has edited may hold words of theirs."""
        data, touched = contents(file), self.touched.get(file)
        if data and b"approval" in data and (touched is None or _hash(data) != touched.written):
            self.back_up(file, data)

    def back_up(self, file: Path, data: bytes | None) -> Path | None:
        if data is None:
            return None
        backup = self.folder / f"{_hash(data)[:8]}-{file.name}"
        write_whole(backup, data, 0o600)
        return backup

    def note_new_folders(self, files: Iterable[Path]) -> None:
        """Call it before these are written. A folder that they lack will be of our making."""
        if new := {above for file in files for above in file.parents if not os.path.lexists(above)}:
            self._save_folders(self._new_folders() | new)

    def remove_new_folders(self) -> None:
        """One that holds anything stays, and is ours no longer."""
        if folders := self._new_folders():
            for folder in sorted(folders, reverse=True):
                with suppress(OSError):
                    folder.rmdir()
            self._save_folders(set())

    def _new_folders(self) -> set[Path]:
        try:
            return _FOLDERS.validate_json(contents(self.folder / "folders.json") or b"[]")
        except ValidationError:
            return set()

    def _save_folders(self, folders: set[Path]) -> None:
        write_whole(self.folder / "folders.json", _FOLDERS.dump_json(folders), 0o600)

    def _save(self) -> None:
        write_whole(self.folder / "connection.json", _RECORD.dump_json(self.touched), 0o600)


def _swept(file: Path, data: bytes | None) -> bytes | None:
    document = Document(file, data)
    if not document.ours:
        return data
    our_entries.remove(document.values)
    return document.dump()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _write(file: Path, data: bytes | None) -> None:
    if data is None:
        file.unlink(missing_ok=True)
        if file.parent.name in (SKILL, our_entries.PLUGIN) and not any(file.parent.iterdir()):
            file.parent.rmdir()
        return
    rewrite(file, data)


def has_pre_call_hook(home: Path, host: str) -> bool:
    """Whether `connect` installed it. An earlier release did not, nor does `--gateway-only`."""
    record = contents(home / "hosts" / host / "connection.json") or b""
    return f'"{hosts.named(host).pre_call_event}"'.encode() in record
