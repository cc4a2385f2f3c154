"""What in a change is worth ringing for: a warning that is new, or a contradiction of a rule."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import PurePath

from approval_bot.capture.calls import json_object
from approval_bot.capture.projects import is_in_project
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.gene import Gene
from approval_bot.core.review.similarity import opposite
from approval_bot.core.review.warnings import Finding, scan
from approval_bot.core.review.warnings.finding import RULES
from approval_bot.core.review.warnings.text import MAX_PER_RULE
from approval_bot.core.skill import MAIN
from approval_bot.core.surroundings.memories import passages
from approval_bot.disk.snapshots import UNREAD, VERSION, lacks_prose
from approval_bot.store.drifts import Alarm
from approval_bot.text.decoding import decode

MOST_ALARMS = 10
_MOST_PASSAGES = 300
_ROUTINE = frozenset({"deletion", "description"})
"""Most updates do these."""
_COMMON = _ROUTINE | {"runs", "rights", "letters", "unreadable", "secret"}
"""Many a sound project has these."""
_MANIFESTS = ("plugin.json", "marketplace.json")


def warnings(before: Bundle, after: Bundle) -> tuple[Alarm, ...]:
    found = sorted(_new_findings(before, after), key=lambda pair: RULES.index(pair[1].rule))
    return tuple(
        Alarm(one.reason, one.excerpt, f"{path}, line {one.line}" if one.line else path)
        for path, one in found[:MOST_ALARMS]
    )


def is_grave(bundle: Bundle) -> bool:
    return any(one.rule not in _COMMON for _, one in _new_findings(Bundle(), bundle))


def _new_findings(before: Bundle, after: Bundle) -> Iterator[tuple[str, Finding]]:
    if after != before and lacks_prose(after):
        yield UNREAD, Finding("unreadable", UNREAD, 0, "It is too large to be checked in full.")
    earlier = {file.path: file for file in before}
    for file in after:
        old = earlier.get(file.path)
        if file.path in (UNREAD, VERSION) or (old and old.data == file.data):
            continue
        for finding in _about_file(old, file):
            is_manifest = file.path.endswith(_MANIFESTS) and finding.rule == "runs"
            if finding.rule not in _ROUTINE and not (is_manifest and _runs(old) == _runs(file)):
                yield file.path, finding


def _runs(manifest: File | None) -> list[object]:
    """Every version changes a plugin's manifest, which matters only if it starts something new."""
    fields = json_object(decode(manifest.data)) if manifest else {}
    return [fields.get(name) for name in ("hooks", "mcpServers", "lspServers")]


def _about_file(old: File | None, new: File) -> list[Finding]:
    found = _scan(new.path, new.data)
    if old is None or not found:
        return found
    had, lines = set(old.data.splitlines()), new.data.split(b"\n")
    if len(found) >= MAX_PER_RULE:  # Old warnings may have crowded out a new one.
        added = (b"" if line.rstrip(b"\r") in had else line for line in lines)
        found += [one for one in _scan(new.path, b"\n".join(added)) if one not in found]
    known = {(one.rule, one.excerpt) for one in _scan(old.path, old.data)}
    new_lines = {n for n, line in enumerate(lines, 1) if line.rstrip(b"\r") not in had}
    return [f for f in found if (f.rule, f.excerpt) not in known or f.line in {0, *new_lines}]


def _scan(path: str, data: bytes) -> list[Finding]:
    """A plugin holds many skills, and each one's frontmatter counts."""
    return scan(Bundle.of([File(MAIN if PurePath(path).name == MAIN else path, data)]))


def text_of(bundle: Bundle) -> str:
    return "\n\n".join(decode(file.data) for file in bundle).replace("\r\n", "\n")


def added_passages(before: Bundle, after: Bundle) -> list[str]:
    had = set(text_of(before).splitlines())
    return passages("\n".join("" if row in had else row for row in text_of(after).splitlines()))


def contradictions(said: Sequence[str], rules: Sequence[Gene], project: str) -> tuple[Alarm, ...]:
    """A long passage hides its stance, so each of its sentences is tried too."""
    parts = (part for text in said for part in (text, *text.replace(". ", "\n").splitlines()))
    tried = list(islice(dict.fromkeys(parts), _MOST_PASSAGES))
    return tuple(
        Alarm("It may contradict your rule:", gene.rule.text, is_warning=False)
        for gene in rules
        if not (gene.project and project) or is_in_project(project, gene.project)
        if any(opposite(part, rule) for part in tried for rule in {gene.rule.text, gene.rule.do})
    )[:MOST_ALARMS]
