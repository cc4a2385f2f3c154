"""Hermes' own queue. It replays edits fuzzily on whatever is there, so we work them out exactly."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from approval_bot.core.bundle import Bundle, File, check_path
from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.core.visit import Memory
from approval_bot.disk import skill_folders
from approval_bot.disk.files import write_whole
from approval_bot.disk.folders import read_installed
from approval_bot.hosts.documents import contents, text_of
from approval_bot.hosts.driver import Waiting
from approval_bot.hosts.hermes import interpreter

_MEMORIES = {"memory": "MEMORY.md", "user": "USER.md"}
_UNKNOWN = "Its record has a form that this approval-bot does not know, so it needs an upgrade."


@dataclass(frozen=True)
class _Record:
    id: str
    hash: str
    created_at: float
    summary: str
    payload: Mapping[str, Any]

    @property
    def is_batch(self) -> bool:
        listed = self.payload.get("operations")
        return isinstance(listed, list) and {type(edit) for edit in listed} == {dict}

    @property
    def edits(self) -> list[Mapping[str, Any]]:
        if not self.is_batch:
            return [self.payload]
        name = self.payload.get("name")
        return [edit | {"name": edit.get("name") or name} for edit in self.payload["operations"]]


def waiting(site: Site) -> list[Waiting]:
    by_name: dict[str, list[_Record]] = {}
    for record in _records(site, "skills"):
        for name, part in _by_skill(record).items():
            by_name.setdefault(name, []).append(part)
    return [
        *(_skill(site, name, records) for name, records in by_name.items()),
        *(_memory(site, record) for record in _records(site, "memory")),
    ]


def close(site: Site, decided: Waiting) -> None:
    queue = "memory" if decided.kind == "memory" else "skills"
    for record in _records(site, queue):
        parts = _by_skill(record) if queue == "skills" else {decided.name: record}
        part = parts.pop(decided.name, None)
        if part is None or decided.records.get(record.id) != part.hash:
            continue
        file = site.state / "pending" / queue / f"{record.id}.json"
        if parts:
            _keep_only(file, [edit for other in parts.values() for edit in other.edits])
        else:
            file.unlink(missing_ok=True)


def _by_skill(record: _Record) -> dict[str, _Record]:
    """A batch may change several skills. Each part keeps its hash when another is decided."""
    if not record.is_batch:
        return {str(record.payload.get("name") or record.id): record}
    parts: dict[str, list[Mapping[str, Any]]] = {}
    for edit in record.edits:
        parts.setdefault(str(edit.get("name") or record.id), []).append(edit)
    return {
        name: replace(
            record,
            hash=hashlib.sha256(json.dumps(edits, sort_keys=True).encode()).hexdigest(),
            payload={"action": "batch", "operations": edits},
        )
        for name, edits in parts.items()
    }


def _keep_only(file: Path, edits: Sequence[Mapping[str, Any]]) -> None:
    record = json.loads(file.read_bytes())
    record["payload"]["operations"] = edits
    write_whole(file, json.dumps(record).encode(), 0o600)


def _records(site: Site, queue: str) -> list[_Record]:
    return sorted(_read(site.state / "pending" / queue), key=lambda record: record.created_at)


def _read(folder: Path) -> Iterator[_Record]:
    for file in folder.glob("*.json"):
        if (data := contents(file)) is None:
            continue
        unread = _Record(file.stem, hashlib.sha256(data).hexdigest(), 0, "", {})
        try:
            record = json.loads(data)
            at, summary = float(record["created_at"]), str(record["summary"])
            yield replace(unread, created_at=at, summary=summary, payload=dict(record["payload"]))
        except (ValueError, LookupError, TypeError):
            yield unread


def _skill(site: Site, name: str, records: Sequence[_Record]) -> Waiting:
    reason = "; ".join(dict.fromkeys(record.summary for record in records))
    found = Waiting({record.id: record.hash for record in records}, "skill", name, reason=reason)
    try:
        folder = skill_folders.find([site.skills_dir], name)
        bundle = (folder and read_installed(folder)) or Bundle()
        for edit in _each_once(records):
            bundle = _applied(bundle, edit)
    except Refused as refusal:
        return replace(found, problem=refusal.cause)
    except (LookupError, TypeError, AttributeError, UnicodeError):
        return replace(found, problem=_UNKNOWN)
    return replace(found, kind="skill" if bundle else "removal", bundle=bundle)


def _each_once(records: Sequence[_Record]) -> Iterator[Mapping[str, Any]]:
    """An agent that sees no effect stages its change again, and a sync may copy a record."""
    made: list[Mapping[str, Any]] = []
    for edit in (edit for record in records for edit in record.edits):
        if edit.get("content") or edit.get("file_content"):
            # A whole file starts afresh, so the edits that it overwrites may be needed again.
            made = [old for old in made if _path_of(old) != _path_of(edit)]
        if edit not in made:
            made.append(edit)
            yield edit


def _path_of(edit: Mapping[str, Any]) -> str:
    return str(edit.get("file_path") or "SKILL.md")


def _applied(bundle: Bundle, edit: Mapping[str, Any]) -> Bundle:
    action, path = edit["action"], _path_of(edit)
    check_path(path)
    if action not in ("create", "edit", "write_file", "patch", "remove_file", "delete"):
        raise Refused(_UNKNOWN)
    if action == "create":
        return _written(bundle, "SKILL.md", edit["content"])
    if not bundle:
        raise Refused("It changes a skill that is not in Hermes' own skills directory.")
    match action:
        case "edit" | "patch" if edit.get("content"):
            return _written(bundle, "SKILL.md", edit["content"])
        case "write_file":
            return _written(bundle, path, edit["file_content"])
        case "patch":
            return _written(bundle, path, _patched(bundle.get(path), path, edit))
        case "remove_file":
            return Bundle.of(file for file in bundle if file.path != path)
        case "delete":
            return Bundle()
    raise Refused(_UNKNOWN)


def _written(bundle: Bundle, path: str, text: str) -> Bundle:
    earlier = bundle.get(path)
    return bundle.with_file(File(path, text.encode(), bool(earlier and earlier.executable)))


def _patched(file: File | None, path: str, edit: Mapping[str, Any]) -> str:
    text, old, new = (file and file.text) or "", edit["old_string"], edit["new_string"]
    if "\r\n" in text and "\r" not in old:
        old, new = old.replace("\n", "\r\n"), new.replace("\n", "\r\n")
    matches = text.count(old) if old else 0
    if not matches or (matches > 1 and not edit.get("replace_all")):
        raise Refused(f"Its patch matches {path} in {matches} places, not in exactly one.")
    return text.replace(old, new)


def _memory(site: Site, record: _Record) -> Waiting:
    """A change to whole entries, so that the card shows all that would go or come."""
    found = Waiting({record.id: record.hash}, "memory", record.id, reason=record.summary)
    try:
        file = _MEMORIES[record.payload.get("target", "memory")]
        before = _entries(site, file)
        after = list(before)
        for operation in record.payload.get("operations") or [record.payload]:
            _operate(after, operation)
    except Refused as refusal:
        return replace(found, problem=refusal.cause)
    except (LookupError, TypeError, AttributeError):
        return replace(found, problem=_UNKNOWN)
    gone = tuple(entry for entry in before if entry not in after)
    new = tuple(entry for entry in after if entry not in before)
    return replace(found, name=file, bundle=Memory(file, gone, new).bundle())


def _entries(site: Site, file: str) -> list[str]:
    entries = text_of(site.state / "memories" / file).replace("\r\n", "\n")
    return [entry.strip() for entry in entries.split("\n§\n") if entry.strip()]


def _operate(entries: list[str], operation: Mapping[str, Any]) -> None:
    if operation["action"] not in ("add", "replace", "remove"):
        raise Refused(_UNKNOWN)
    if operation["action"] != "add":
        matches = {entry for entry in entries if operation["old_text"].strip() in entry}
        if len(matches) != 1:
            raise Refused(f"It names {len(matches)} entries of the memory, not exactly one.")
        entries.remove(matches.pop())
    if operation["action"] != "remove":
        entries.append(operation["content"].strip())


def remember(site: Site, change: Memory) -> None:
    """Write the reviewed entries through Hermes' store, which holds the lock and the size limit."""
    entries = _entries(site, change.file)
    operations = [{"action": "remove", "old_text": old} for old in change.remove if old in entries]
    operations += [{"action": "add", "content": new} for new in change.add if new not in entries]
    if operations:
        target = {file: name for name, file in _MEMORIES.items()}[change.file]
        result = interpreter.ask(site, "remember", target=target, operations=operations)
        if not result.get("success"):
            raise Refused(f"Hermes refused the change to its memory: {result.get('error')}")
