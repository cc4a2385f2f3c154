"""OpenClaw's own queue, the Skill Workshop."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from approval_bot.core.bundle import Bundle, File, check_path
from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.disk.folders import read_installed
from approval_bot.hosts import process
from approval_bot.hosts.driver import Waiting
from approval_bot.hosts.openclaw import HOST, config
from approval_bot.hosts.records import Layout, columns_of, reading

_TABLE = "skill_workshop_proposals"
_LAYOUT = Layout(
    holds="proposals",
    columns={_TABLE: {"record_json", "status", "owner_agent_id", "created_at"}},
    tested=18,
)
_FIELDS = ("id", "kind", "proposedVersion", "draftFile", "draftHash", "target")

_DRAFT = re.compile(r"---\n(.*?)\n---(?:\n+|\Z)(.*)", re.DOTALL)
_ABOUT_THE_DRAFT = re.compile(r"(status|version|date):", re.IGNORECASE)


def waiting(site: Site) -> list[Waiting]:
    return [_waiting(site, record) for record in _pending(site)]


def reject(site: Site, decided: Waiting, reason: str) -> None:
    """Close the records. Its `apply` would take whatever is current, so we never call it."""
    for record in _pending(site):
        if decided.records.get(record["id"]) == _revision(record):
            asked = ("--agent", site.agent, f"--reason={reason}", "--json", "--", record["id"])
            process.run(site, "skills", "workshop", "reject", *asked).checked("openclaw … reject")


def untested(site: Site) -> list[str]:
    return _LAYOUT.untested(config.database_of(site.state), HOST.title) if _is_used(site) else []


def is_tested(site: Site) -> bool:
    if not (path := config.database_of(site.state)).exists():
        return False
    with reading(path) as db:
        return _LAYOUT.version_of(db) == _LAYOUT.tested


def _is_used(site: Site) -> bool:
    """Its table comes with the first proposal. Drafts with no table mean that it has moved."""
    if any(site.state.glob("skill-workshop/proposals/*")):
        return True
    if not (path := config.database_of(site.state)).exists():
        return False
    with reading(path) as db:
        return bool(columns_of(db, _TABLE))


def _pending(site: Site) -> list[dict[str, Any]]:
    path = config.database_of(site.state)
    if not path.exists() or not _is_used(site):
        return []
    with reading(path) as db:
        _LAYOUT.require(db, path, HOST.title)
        rows = db.execute(
            "SELECT record_json FROM skill_workshop_proposals"
            " WHERE status = 'pending' AND owner_agent_id = ? ORDER BY created_at",
            (site.agent,),
        ).fetchall()
    records = [json.loads(text) for (text,) in rows]
    if lacking := [field for record in records for field in _FIELDS if field not in record]:
        raise Refused(
            "OpenClaw's proposals can no longer be read.",
            f"Upgrade approval-bot: a record has no {lacking[0]}.",
        )
    return records


def _revision(record: Mapping[str, Any]) -> str:
    parts = [record["proposedVersion"], record["draftHash"], record.get("supportFiles")]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _waiting(site: Site, record: Mapping[str, Any]) -> Waiting:
    reason = " ".join(filter(None, (record.get("goal"), record.get("evidence"))))
    name = record["target"]["skillKey"]
    found = Waiting({record["id"]: _revision(record)}, "skill", name, reason=reason)
    try:
        return replace(found, bundle=_final(site, record))
    except Refused as refusal:
        return replace(found, problem=refusal.cause)
    except (OSError, UnicodeError) as error:
        return replace(found, problem=f"Its draft cannot be read: {error}.")


def _final(site: Site, record: Mapping[str, Any]) -> Bundle:
    """The files that OpenClaw's own `apply` would leave."""
    inner = f"{record['id']}/{record['draftFile']}"
    check_path(inner)
    draft = site.state / "skill-workshop" / "proposals" / inner
    bundle = Bundle()
    if record["kind"] == "update":
        bundle = read_installed(Path(record["target"]["skillDir"])) or Bundle()
        main = bundle.get("SKILL.md")
        if main is None or main.hash != record["target"].get("currentContentHash"):
            raise Refused("The skill changed after this update was written.")
    for file in record.get("supportFiles", ()):
        check_path(file["path"])
        earlier = bundle.get(file["path"])
        data = _checked(draft.parent / file["path"], file["hash"])
        bundle = bundle.with_file(File(file["path"], data, bool(earlier and earlier.executable)))
    text = _as_skill(_checked(draft, record["draftHash"]).decode())
    return bundle.with_file(File("SKILL.md", text.encode()))


def _checked(file: Path, content_hash: str) -> bytes:
    data = file.read_bytes()
    if hashlib.sha256(data).hexdigest() != content_hash:
        raise Refused(f"{file} no longer matches OpenClaw's record of it.")
    return data


def _as_skill(draft: str) -> str:
    text = re.sub(r"\r\n?", "\n", draft)
    if parts := _DRAFT.fullmatch(text):
        fields = "\n".join(f for f in parts[1].split("\n") if not _ABOUT_THE_DRAFT.match(f))
        text = f"---\n{fields.strip()}\n---\n\n{parts[2]}"
    return text if text.endswith("\n") else text + "\n"
