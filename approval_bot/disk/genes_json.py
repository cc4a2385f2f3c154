"""`genes.json`, in Feedback Learning's schema. Rules that others put there are kept."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Gene, Health
from approval_bot.disk.files import read_regular, rewrite, write_whole

MAX_BYTES = 20 * 1024 * 1024
MAX_DEPTH = 12
GENERATOR = "approval-bot"
HEAD = {"version": "2.1", "generator": GENERATOR}
"""How each of our files in the learning folder starts."""


@dataclass(frozen=True)
class Found:
    data: bytes
    document: dict[str, Any]
    """Empty if the file is missing or cannot be understood."""

    @property
    def rules(self) -> list[Any]:
        return list(self.document.get("rules", ()))


def read(path: Path) -> Found:
    try:
        data, _ = read_regular(path, MAX_BYTES)
    except FileNotFoundError:
        return Found(b"", {})
    if len(data) > MAX_BYTES:
        raise Refused(f"{path} is larger than {MAX_BYTES >> 20} MiB.", "Move it away.")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        document = None
    if isinstance(document, list):
        document = {"rules": document}
    usable = isinstance(document, dict) and isinstance(document.get("rules", []), list)
    return Found(data, document if usable and _is_shallow(document) else {})


def _is_shallow(document: Any) -> bool:
    """Written back with indentation, a small file that nests deeply would fill the disk."""
    level = [document]
    for _ in range(MAX_DEPTH):
        inner = (item for at in level for item in (at.values() if isinstance(at, dict) else at))
        level = [item for item in inner if isinstance(item, dict | list)]
    return not level


def _field(rule: Any, name: str) -> str:
    return str(rule.get(name)) if isinstance(rule, dict) else ""


def marks(found: Found) -> list[str]:
    """The proposals that its rules claim to come from."""
    return [_field(rule, "proposal") for rule in found.rules]


def write(path: Path, found: Found, genes: Sequence[Gene], ours: set[str]) -> None:
    if not genes and not ours:
        return
    if found.data.strip() and found.document.get("generator") != GENERATOR:
        keep_original(path, found.data)
    adopted = {gene.imported_id for gene in genes if gene.imported_id}
    foreign = [
        rule
        for rule in found.rules
        if _field(rule, "proposal") not in ours and _field(rule, "id") not in adopted
    ]
    rules = foreign + [gene.as_json() for gene in genes if gene.status is not Health.DELETED]
    rewrite(path, dump(found.document | HEAD | {"rules": rules}))


def keep_original(path: Path, data: bytes) -> None:
    """What something else wrote there is kept beside ours."""
    mark = hashlib.sha256(data).hexdigest()[:8]
    write_whole(path.with_name(f"{path.name}.original-{mark}"), data)


def dump(document: dict[str, Any]) -> bytes:
    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")
