"""Claude Code. It cannot be asked offline, so the proof is what its next real session reports."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from approval_bot.capture.calls import json_object
from approval_bot.capture.journal import loaded_instructions
from approval_bot.core.target import Site
from approval_bot.core.times.moments import parse_moment
from approval_bot.core.visit import Wanted
from approval_bot.hosts import process
from approval_bot.hosts.claude_code import HOST
from approval_bot.hosts.documents import dig, text_of
from approval_bot.hosts.driver import Driver, Proof, RealTurn, Setting
from approval_bot.text.decoding import decode

_EVENTS = {
    "PostToolUseFailure": "note failed calls",
    "UserPromptSubmit": "note your corrections",
    "InstructionsLoaded": "prove that rules load",
}
_SESSIONS_READ = 20
_LINES_READ = 100
_MANUAL_ONLY = re.compile(r"^disable-model-invocation: *['\"]?true", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class _Listing:
    at: datetime
    lines: list[str]


class ClaudeCodeDriver(Driver):
    def discover(self, environ: Mapping[str, str]) -> list[Site]:
        env = process.clean(environ)
        state = process.folder(env, "CLAUDE_CONFIG_DIR", ".claude")
        site = Site(
            host=HOST.name,
            agent="claude-code",
            state=state,
            skills_dir=state / "skills",
            boot_file=state / "rules" / "approval-bot.md",
            program=process.locate(HOST, "claude", env, state),
            env=env,
            transcripts=(state / "projects",),
            news=(state / "history.jsonl",),
        )
        return [site]

    def hooks(self, site: Site, command: str) -> list[Setting]:
        hook = {"hooks": [{"type": "command", "command": command, "timeout": 10}]}
        file = site.state / "settings.json"
        return [Setting(file, ("hooks", on), hook, why, True) for on, why in _EVENTS.items()]

    def probe(self, site: Site, wanted: Sequence[Wanted], inbox: Path) -> list[Proof]:
        if not site.transcripts:
            why = "Claude Code shows what loads only in hooks and transcripts, and those are off."
            return [Proof(None, why)] * len(wanted)
        listing = max(_listings(site.state / "projects"), key=lambda one: one.at, default=None)
        reports = loaded_instructions(str(inbox))
        return [
            _rule_proof(site.boot_file, reports) if one.rule else _skill_proof(one, listing)
            for one in wanted
        ]

    def real_turn(self, site: Site, skill: Wanted, prompt: str) -> RealTurn:
        asked = ("--print", "--output-format", "stream-json", "--verbose", "--", prompt)
        out = process.run(site, *asked).checked("claude --print").out
        events = list(filter(None, map(json_object, out.splitlines())))
        parts = [p for e in events for p in dig(e, "message", "content") or () if dig(p, "input")]
        read = any(
            part["input"].get("skill") in (skill.skill, skill.folder.name)
            or str(skill.file) in json.dumps(part["input"], ensure_ascii=False)
            for part in parts
        )
        return RealTurn(read, str(events[-1].get("result", "")) if events else "")


def _listings(projects: Path) -> Iterator[_Listing]:
    """The list of skills that each of the latest sessions began with."""
    for transcript in sorted(projects.glob("*/*.jsonl"), key=os.path.getmtime)[-_SESSIONS_READ:]:
        with transcript.open("rb") as file:
            lines = [decode(line) for line in islice(file, _LINES_READ) if b"skill_listing" in line]
        for entry in filter(None, map(json_object, lines)):
            if dig(entry, "attachment", "isInitial") and not entry.get("isSidechain"):
                at = parse_moment(entry["timestamp"])
                yield _Listing(at, entry["attachment"]["content"].splitlines())


def _skill_proof(skill: Wanted, listing: _Listing | None) -> Proof:
    if _MANUAL_ONLY.search(text_of(skill.file).partition("\n---")[0]):
        return Proof(False, "Gated: disable-model-invocation lets only a person call it.")
    if listing is None or listing.at < skill.since:
        return Proof(None, "No Claude Code session has listed its skills since the install.")
    for line in listing.lines:
        if line.partition(": ")[0] in (f"- {skill.skill}", f"- {skill.folder.name}"):
            return Proof(True, line)
    return Proof(
        False, "The latest Claude Code session left it out. Type /skills there to see why."
    )


def _rule_proof(boot_file: Path, reports: Sequence[Mapping[str, Any]]) -> Proof:
    # The file is ours alone and loads whole, so a report since its last change covers each line.
    written = int(boot_file.stat().st_mtime)
    for report in reports:
        ours = Path(report.get("file", "")).resolve() == boot_file.resolve()
        if ours and parse_moment(report["ts"]).timestamp() >= written:
            return Proof(True, f"InstructionsLoaded: {report['file']}")
    return Proof(None, "No Claude Code session has reported loading the rules since they changed.")


DRIVER = ClaudeCodeDriver()
