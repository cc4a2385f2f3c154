"""The host's side of a connection: planning changes to its files, making them, taking them back."""

import hashlib
import shlex
import stat
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from approval_bot.capture import projects
from approval_bot.capture.places import read_env
from approval_bot.core.errors import Refused
from approval_bot.disk.files import follow_own_link, write_whole
from approval_bot.hosts.documents import Document, contents
from approval_bot.hosts.protocol import Setting, Site

SKILL = "propose-skills-and-rules"


@dataclass(frozen=True)
class Touched:
    """A file of the host's as we left it."""

    backup: Path | None
    """None if we made the file."""
    written: str
    settings: tuple[Setting, ...] = ()


@dataclass(frozen=True)
class Change:
    file: Path
    before: bytes | None
    """The file without any of our changes."""
    after: bytes | None
    settings: tuple[Setting, ...] = ()
    loses_comments: bool = False


_RECORD = TypeAdapter(dict[Path, Touched])


@dataclass
class Connection:
    """Its folder holds the backups, and a record of what we changed."""

    folder: Path
    touched: dict[Path, Touched] = field(default_factory=dict)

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

    def plan(self, settings: Iterable[Setting], files: Mapping[Path, bytes]) -> list[Change]:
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

    def _edit(self, file: Path, wanted: tuple[Setting, ...]) -> Change | None:
        now = Document.read(file)
        earlier = self.touched[file].settings if file in self.touched else wanted
        if earlier == wanted and all(map(now.has, wanted)):
            return None
        before = self._without_ours(file)
        document = Document(file, before)
        if all(map(document.has, wanted)):
            return Change(file, before, before)
        for setting in wanted:
            document.add(setting)
        return Change(file, before, document.dump(), wanted, document.loses_comments)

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

    def _put(self, file: Path, data: bytes | None) -> Change | None:
        """A file that is all ours. Once someone else has written it, it is theirs."""
        now, touched = contents(file), self.touched.get(file)
        if now == data or (now is not None and (touched is None or _hash(now) != touched.written)):
            return None
        return Change(file, None, data)

    def apply(self, changes: Sequence[Change]) -> None:
        for change in changes:
            # Recorded first, so that a crash leaves nothing that cannot be taken back.
            if change.after is not None and change.after != change.before:
                backup = self.back_up(change.file, change.before)
                self.touched[change.file] = Touched(backup, _hash(change.after), change.settings)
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


def our_command(home: Path, inbox: Path, exclude: Sequence[str] = ()) -> str:
    """This program as a shell runs it with no PATH and none of our settings."""
    script = Path(sys.executable).with_name("approval-bot")
    program = [str(script)] if script.exists() else [sys.executable, "-P", "-m", "approval_bot"]
    places: dict[str, object] = {"APPROVAL_BOT_HOME": home, "APPROVAL_BOT_INBOX": inbox}
    # The home's own .env is read at every call, and a copy of its value would go stale.
    kept = read_env(str(home / ".env")) if (home / ".env").is_file() else {}
    if exclude and projects.SETTING not in kept:
        places[projects.SETTING] = ",".join(exclude)
    given = " ".join(f"{name}={shlex.quote(str(place))}" for name, place in places.items())
    return f"{given} {shlex.join(program)}"


def hook_command(command: str, site: Site) -> str:
    """It exits 0 even once we are uninstalled, since a failed hook can block the user's prompt."""
    hook = f"{command} hook --agent {shlex.quote(site.agent)} 2>/dev/null || true"
    return shlex.join(["/bin/sh", "-c", hook])


def our_skill(command: str, site: Site) -> dict[Path, bytes]:
    text = Path(__file__).with_name("skill.md").read_text("utf-8")
    filled = text.format(command=command, agent=shlex.quote(site.agent))
    return {site.skills_dir / SKILL / "SKILL.md": filled.encode()}
