"""The Markdown files of a `.learnings` folder. They are edited in place, so are read whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path

from approval_bot.capture.calls import CONTEXT_LIMIT, SIGNAL_LIMIT
from approval_bot.core.evidence.event import Event, identity_of
from approval_bot.core.evidence.reading import BadLine, Reading
from approval_bot.core.times.moments import UnclearTime, parse_moment
from approval_bot.features.learning.sources.events_file import count_of
from approval_bot.text.decoding import decode
from approval_bot.text.scrub import label, scrub

NAMES = ("learnings.md", "errors.md", "feature_requests.md")

_ENTRY = re.compile(r"#{2,3}\s*\[((LRN|ERR|FEAT)-(\d{8})-[\w-]+)\](.*)", re.I)
_DAY = r"(\d{4})[-/.](\d\d)[-/.](\d\d)"
_PLAIN_ENTRY = re.compile(rf"#{{2,3}}\s*\[?{_DAY}(?:[ T]\d\d:[\d:Z]+)?\]?[\s:：|—–-]*(.*)")
_FIELD = re.compile(r"(?:[-*+]\s+)?\**([A-Za-z][A-Za-z _-]{2,20})\**\s?[:：]\**(.*)")
_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}).*")
# "Resolved" is not here: it says that the incident is over, not that the lesson was learned.
_SETTLED = ("promoted", "wontfix")
_REMEDIES = ("suggestedfix", "suggestedaction", "fix", "solution", "lesson", "prevention", "rule")


@dataclass
class _Entry:
    line: int
    id: str
    kind: str
    day: str
    title: str
    fields: dict[str, str] = field(default_factory=dict)
    sections: dict[str, list[str]] = field(default_factory=dict)

    def section(self, *names: str) -> str:
        """A plain entry has lines such as `Fix: …` in place of sections."""
        texts = (
            "\n".join(self.sections.get(name, ())).strip() or self.fields.get(name, "")
            for name in names
        )
        return next(filter(None, texts), "")


def has_entries(path: Path) -> bool:
    return bool(_ENTRY.search(decode(path.read_bytes())))


def read(path: Path, cursor: str, agent: str, zone: tzinfo) -> Iterator[Reading]:
    reading, data = Reading(source=str(path)), path.read_bytes()
    try:
        text = decode(data, "strict")
    except UnicodeDecodeError:
        reading.problem = f"{path} is not UTF-8. Save it as UTF-8 and ingest it again."
        yield reading
        return
    project = label(path.parent.parent) if path.parent.name == ".learnings" else ""
    # The cursor has a mark for each entry, and one for each state of it.
    known, marks = set(cursor.split()), set()
    for found in _entries(text, path):
        if isinstance(found, _Entry):
            try:
                event = _event(found, agent or "unknown", project, zone)
            except UnclearTime as error:
                found = BadLine(f"{path}:{found.line}", str(error))
            else:
                entry, state = event.identity[:10], identity_of(event)[:10]
                marks |= {entry, state}
                reading.entries += entry not in known
                reading.events += [event] if state not in known else []
                continue
        marks.add(mark := identity_of(found)[:10])
        reading.bad_lines += [found] if mark not in known else []
    reading.cursor = " ".join(sorted(marks))
    if marks != known or not marks:
        yield reading


def _entries(text: str, path: Path) -> list[_Entry | BadLine]:
    found: list[_Entry | BadLine] = []
    entry, section, other_headings = None, "", []
    name = path.name.lower()
    plain_kind = "ERR" if "error" in name else "FEAT" if "feature" in name else "LRN"
    for number, line, quoted in _visible_lines(text):
        if quoted is None:
            found.append(
                BadLine(f"{path}:{number}", f"this {line} is never closed, and hides the rest")
            )
        elif not quoted and (heading := _ENTRY.match(line.strip())):
            its_id, kind, day, title = heading.groups()
            entry, section = _Entry(number, its_id.upper(), kind.upper(), day, title.strip()), ""
            found.append(entry)
        elif not quoted and (heading := _PLAIN_ENTRY.match(line.strip())):
            day, title = "".join(heading.groups()[:3]), heading[4].strip()
            entry, section = _Entry(number, f"{plain_kind}-{day}", plain_kind, day, title), ""
            found.append(entry)
        elif not quoted and line.lstrip().startswith(("# ", "## ")):
            entry = None
            if line.lstrip().startswith("## "):
                other_headings.append(number)
        elif entry and not quoted and line.lstrip().startswith("###"):
            section = _key(line)
        elif entry and (quoted or line.strip() != "---"):
            entry.sections.setdefault(section, []).append(line.rstrip())
            if not quoted and section in ("", "metadata") and (pair := _FIELD.match(line.strip())):
                entry.fields.setdefault(_key(pair[1]), pair[2].strip(" \t\xa0`*"))
    if other_headings and not found:
        cause = "no heading has an id or a date; write them like `## 2026-03-06: title`"
        found.append(BadLine(f"{path}:{other_headings[0]}", cause))
    return found


def _visible_lines(text: str) -> Iterator[tuple[int, str, bool | None]]:
    """Each line outside comments, and whether it is code. None marks what was left open."""
    fence, comment, opened = "", False, 0
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        bare = line.strip()
        if fence:
            if bare.startswith(fence) and not bare.strip(fence[0]):
                fence = ""
            else:
                yield number, line, True
        elif comment or bare.startswith("<!--"):
            comment, opened = "-->" not in line, opened if comment else number
        elif opening := _FENCE.fullmatch(bare):
            fence, opened = opening[1] or opening[2], number
        else:
            yield number, line, False
    if fence or comment:
        yield opened, "code fence" if fence else "comment", None


def _key(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))


def _event(entry: _Entry, agent: str, project: str, zone: tzinfo) -> Event:
    summary = entry.section("summary", "requestedcapability") or entry.title or entry.id
    if entry.kind == "ERR":
        kind, source = "error", "exec_fail"
        signal, context = entry.section("error", "problem", "symptom") or summary, summary
    else:
        corrected = _key(entry.title) == "correction"
        kind, source = ("correction", "user_nlp") if corrected else ("pattern", "auto")
        signal, context = summary, entry.section("details", "usercontext")
    settled = _key(entry.fields.get("status", "")).startswith(_SETTLED)
    return Event(
        # Ids repeat, within a file and between projects.
        identity=identity_of(entry.id, " ".join(summary.split())),
        at=_logged(entry, zone),
        agent=agent,
        type=kind,
        source=source,
        context=scrub(context, CONTEXT_LIMIT),
        signal=scrub(signal, SIGNAL_LIMIT) or entry.id,
        hint=scrub(entry.section(*_REMEDIES), SIGNAL_LIMIT),
        heat=count_of(entry.fields.get("recurrencecount")),
        category=label(entry.fields.get("patternkey")),
        project=project,
        set_aside="feature_request" if entry.kind == "FEAT" else "resolved" if settled else "",
    )


def _logged(entry: _Entry, zone: tzinfo) -> datetime:
    try:
        return parse_moment(entry.fields.get("logged"), zone)
    except UnclearTime:
        return parse_moment(entry.day, zone)
