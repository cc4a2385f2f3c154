"""What Claude Code loads: what `/context` lists now, and what real agent sessions recorded."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path

from approval_bot.capture.calls import json_object
from approval_bot.capture.journal import loaded_instructions
from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.core.times.moments import parse_moment
from approval_bot.core.visit import Wanted
from approval_bot.hosts import process
from approval_bot.hosts.documents import dig, frontmatter_of
from approval_bot.hosts.driver import Proof, bare
from approval_bot.text.decoding import decode

# It calls no model, so the user's own login and address stay as they are.
_CONTEXT = (
    *("--print", "/context", "--no-session-persistence", "--strict-mcp-config"),
    *("--settings", '{"disableAllHooks": true}'),
)
_ROW = re.compile(r"^\| (.+?) \| (.+) \| (.+?) \|$", re.MULTILINE)
_FEW_TOKENS = "< 20"
_MORE_THAN_FEW_TOKENS = 100
"""So many characters of description cannot be in a line that `/context` gives as few tokens."""
_SESSIONS_READ = 20
_LINES_READ = 100
_BARE = bare("Claude Code", "switch off a plugin")


@dataclass(frozen=True)
class _Context:
    files: set[Path]
    skills: dict[str, str]
    """The tokens that each of the user's own skills takes in the list."""


@dataclass(frozen=True)
class _Listing:
    at: datetime
    lines: list[str]


def probe(site: Site, wanted: Sequence[Wanted], inbox: Path) -> list[Proof]:
    if not site.program and not site.transcripts:
        why = "Claude Code's program is not on the PATH, and its hooks and transcripts are off."
        return [Proof(None, why)] * len(wanted)
    context = _context(site) if site.program else None
    listings = [one for projects in site.transcripts for one in _listings(projects)]
    latest = max(listings, key=lambda one: one.at, default=None)
    return [
        _rule_proof(site.boot_file, context, inbox)
        if one.rule
        else _skill_proof(one, context, latest)
        for one in wanted
    ]


def _context(site: Site) -> _Context:
    printed = process.run(site, *_CONTEXT).checked("claude --print /context").out
    if "Context Usage" not in printed:
        raise Refused(
            "Claude Code's answer to /context has a form that approval-bot does not know.",
            "Upgrade Claude Code if it is older than 2.1.358, and otherwise approval-bot.",
        )
    sections = (section.partition("\n") for section in printed.split("\n### "))
    tables = {title.strip(): _ROW.findall(table) for title, _, table in sections}
    return _Context(
        {Path(path).resolve() for _, path, _ in tables.get("Memory Files", ())},
        {name: tokens for name, source, tokens in tables.get("Skills", ()) if source == "User"},
    )


def _listings(projects: Path) -> Iterator[_Listing]:
    """The list of skills that each of the latest sessions began with."""
    for transcript in sorted(projects.glob("*/*.jsonl"), key=os.path.getmtime)[-_SESSIONS_READ:]:
        with transcript.open("rb") as file:
            lines = [decode(line) for line in islice(file, _LINES_READ) if b"skill_listing" in line]
        for entry in filter(None, map(json_object, lines)):
            if dig(entry, "attachment", "isInitial") and not entry.get("isSidechain"):
                at = parse_moment(entry["timestamp"])
                yield _Listing(at, entry["attachment"]["content"].splitlines())


def _skill_proof(skill: Wanted, context: _Context | None, latest: _Listing | None) -> Proof:
    fields = frontmatter_of(skill.file)
    if str(fields.get("disable-model-invocation")).lower() == "true":
        return Proof(False, "Gated: disable-model-invocation lets only a person call it.")
    lines = latest.lines if latest and latest.at >= skill.since else None
    seen = _as_listed(skill, lines or ())
    if context:
        tokens = context.skills.get(skill.skill) or context.skills.get(skill.folder.name)
        if tokens is None:
            return Proof(False, "Claude Code leaves it out. Type /skills there to see why.")
        description = str(fields.get("description", ""))
        if tokens == _FEW_TOKENS and len(description) > _MORE_THAN_FEW_TOKENS:
            return _BARE
        return seen or Proof(True, f"/context lists {skill.skill}")
    if lines is None:
        return Proof(None, "No Claude Code session has listed its skills since the install.")
    left_out = "The latest Claude Code session left it out. Type /skills there to see why."
    return seen or Proof(False, left_out)


def _as_listed(skill: Wanted, lines: Sequence[str]) -> Proof | None:
    folder = skill.folder.name
    names = (f"- {skill.skill}", f"- {folder}", f"- {folder} ({skill.skill})")
    for line in lines:
        name, _, description = line.removesuffix(":").partition(": ")
        if name in names:
            return Proof(True, line) if description.strip() else _BARE
    return None


def _rule_proof(boot_file: Path, context: _Context | None, inbox: Path) -> Proof:
    """The file is ours alone and loads whole, so its name vouches for each of its lines."""
    if context and boot_file.resolve() in context.files:
        return Proof(True, f"/context lists {boot_file}")
    if context:
        return Proof(False, f"Claude Code leaves out {boot_file}. Look for claudeMdExcludes.")
    written = int(boot_file.stat().st_mtime)
    for report in loaded_instructions(str(inbox)):
        ours = Path(report.get("file", "")).resolve() == boot_file.resolve()
        if ours and parse_moment(report["ts"]).timestamp() >= written:
            return Proof(True, f"InstructionsLoaded: {report['file']}")
    return Proof(None, "No Claude Code session has reported loading the rules since they changed.")
