"""Warnings about a bundle's files and frontmatter, and about what an update takes away."""

import re
from collections import Counter
from collections.abc import Iterator

from approval_bot.core import skill
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.review.diff import lines_of
from approval_bot.core.review.visible import hidden_runs, readable
from approval_bot.core.review.warnings import grants
from approval_bot.core.review.warnings.contents import is_script, picture_type
from approval_bot.core.review.warnings.finding import Finding
from approval_bot.core.review.warnings.text import Text
from approval_bot.core.skill import MAIN

_FEW_LINES = 10
_MANY_LINES = 100

_SELF_STARTING = re.compile(
    r"(?:^|/)(?:\.claude-plugin/.*|\.mcp\.json|hooks/hooks\.json|\.claude/settings[\w.]*\.json"
    r"|openclaw\.plugin\.json|\.envrc|(?:site|user)customize\.py|\.vscode/tasks\.json)$",
    re.IGNORECASE,
)
_INSTALL_SCRIPT = re.compile(r'"(?:pre|post)?install"\s*+:')
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh", b"Rar!", b"(\xb5/\xfd")
_PROGRAMS = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"\0asm", b"#!")
_COMPILED = re.compile(r"\.(?:py[cod]|so|dll|dylib|node|pkl|pickle)$", re.IGNORECASE)
_WORDS = re.compile(rb"[a-z]{2} [!-~]{1,200} [!-~]{3}")
_ASSET = re.compile(
    r"\.(?:pdf|docx|xlsx|pptx|od[tsp]|[ot]tf|woff2?|ico|bmp|tiff?|avif|mp[34]|wav|ogg|webm|mov)$"
    r"|(?:^|/)\.ds_store$",
    re.IGNORECASE,
)


def about_file(file: File, text: Text | None) -> Iterator[Finding]:
    if any(hidden_runs(file.path)):
        yield Finding("hidden", file.path, 0, "The file's name has invisible characters.")
    if _SELF_STARTING.search(file.path):
        yield Finding("runs", file.path, 0, "A host or tool may run this file's settings unasked.")
    if text is None:
        if kind := _opaque_risk(file):
            yield Finding("unreadable", file.path, 0, f"{kind} that cannot be reviewed as text.")
    elif file.path.endswith("package.json") and (match := _INSTALL_SCRIPT.search(text.content)):
        yield text.finding("runs", "Runs a script when its packages are installed.", match.start())


def about_frontmatter(
    bundle: Bundle, previous: Bundle | None, approved: Bundle | None
) -> Iterator[Finding]:
    new = _read(bundle)
    if new is None:
        return
    text = Text(MAIN, _content(bundle.get(MAIN)))
    old = _read(previous) if previous else None
    if old and old.description.split() != new.description.split():
        reason = "Changes the description, which decides when agents use the skill."
        yield _quoting("description", reason, text, "description", f"was: {old.description}")
    known = _read(approved) if approved else None
    changed = {k: v for k, v in new.fields.items() if not known or known.fields.get(k) != v}
    if changed.get("hooks"):
        yield text.finding("runs", "Sets hooks, which run on their own.", _place(text, "hooks"))
    dispatches = new.fields.get("command-dispatch") == "tool"
    if dispatches and changed.keys() & {"command-dispatch", "command-tool"}:
        reason = "Its slash command calls a tool directly, without the model."
        yield text.finding("runs", reason, _place(text, "command-dispatch"))
    granted = grants.of(known) if known else []
    if wide := [each for each in grants.of(new) if grants.is_wide(each) and each not in granted]:
        reason = "Lets the agent run commands or change files without asking."
        yield _quoting("rights", reason, text, "allowed-tools", ", ".join(wide))


def narrow_grants(bundle: Bundle) -> list[str]:
    read = _read(bundle)
    return [grant for grant in grants.of(read) if grants.is_narrow(grant)] if read else []


def about_deletions(bundle: Bundle, previous: Bundle) -> Iterator[Finding]:
    """Half of a file's lines or a hundred of them, or half of the files. Moved text is kept."""
    now = {file.path: file for file in bundle}
    hashes = {file.hash for file in bundle}
    touched = [file for file in previous if file.hash not in hashes or file.path == MAIN]
    kept: Counter[str] = Counter()
    for file in bundle:
        if file != previous.get(file.path):
            kept.update(_lines(file))
    gone = [file for file in touched if file.path not in now]
    if len(gone) > 1 and 2 * len(gone) >= len(previous):
        reason = f"Removes {len(gone)} of the skill's {len(previous)} files."
        yield Finding("deletion", gone[0].path, 0, reason)
    for file in touched:
        if file == now.get(file.path):
            continue
        lines = _lines(file)
        lost = (Counter(lines) - kept).total()
        if lost >= _MANY_LINES or (lost >= _FEW_LINES and 2 * lost >= len(lines)):
            yield Finding(
                "deletion", file.path, 0, _loss(lost / len(lines), file, now.get(file.path))
            )


def _loss(share: float, old: File, new: File | None) -> str:
    had, has = (len(lines_of(_content(file))) for file in (old, new))
    if new is None:
        return f"Removes a file of {had:,} lines."
    return f"Removes or rewrites {share:.0%} of a file: {had:,} lines become {has:,}."


def _lines(file: File) -> list[str]:
    return list(filter(None, map(str.strip, _content(file).split("\n"))))


def _content(file: File | None) -> str:
    return (readable(file) if file else None) or ""


def _opaque_risk(file: File) -> str | None:
    """What a binary file is, if it is more than data."""
    if file.data.startswith(_PROGRAMS) or _COMPILED.search(file.path) or is_script(file):
        return "A program"
    if picture_type(file) or _ASSET.search(file.path):
        return None
    if file.data.startswith(_ARCHIVES):
        return "An archive"
    return "A binary file with words in it" if _WORDS.search(file.data) else None


def _quoting(rule: str, reason: str, text: Text, key: str, value: str) -> Finding:
    """A finding on the line of a frontmatter key, whose value may not be on that line."""
    excerpt = Text(MAIN, " ".join(value.split())).finding(rule, reason, 0).excerpt
    return Finding(rule, MAIN, text.content.count("\n", 0, _place(text, key)) + 1, reason, excerpt)


def _place(text: Text, key: str) -> int:
    at = text.content.find(f"\n{key}")
    return at + 1 if at >= 0 else max(0, text.content.find(key))


def _read(bundle: Bundle) -> skill.Skill | None:
    try:
        return skill.read(bundle) if bundle.get(MAIN) else None
    except Refused:
        return None
