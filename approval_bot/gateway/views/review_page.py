"""The review file: a whole proposal as one HTML page that runs nothing and loads nothing."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib import resources

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.review.diff import (
    Change,
    Edit,
    changed_words,
    changes,
    lines_of,
    reading_order,
)
from approval_bot.core.review.visible import ESCAPE, readable, visible
from approval_bot.core.review.warnings import Finding, mask
from approval_bot.core.review.warnings.contents import picture_type
from approval_bot.core.wording import count

# A phone lays out this many numbered lines without stalling; the rest follow as plain text.
MAX_ROWS = 20_000
# Escapes can grow a text tenfold, and Telegram takes 50 MB.
MAX_BYTES = 40_000_000
MAX_DIFF_BYTES = 5_000_000
_PLAIN_LINES = 1000
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
_CUT = '<p class="cut">The rest is not shown: the page would be too large to send.</p>'
_INCOMPLETE = (
    '<p class="cut">This page is incomplete, because the proposal is too large. '
    "Do not approve what you have not seen.</p>"
)


def review_page(
    *,
    title: str,
    summary: Sequence[tuple[str, str]],
    findings: Sequence[Finding],
    bundle: Bundle,
    previous: Bundle | None,
) -> bytes:
    """Every argument may hold someone else's words. Secrets in them are masked."""
    style = resources.files(__package__).joinpath("review_page.css").read_text("utf-8")
    rows = "".join(f"<dt>{_theirs(name)}</dt><dd>{_theirs(value)}</dd>" for name, value in summary)
    return "\n".join(
        [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<meta name="format-detection" content="telephone=no, email=no, address=no, date=no">',
            '<meta http-equiv="x-dns-prefetch-control" content="off">',
            f"<title>{escape(visible(mask(title)))}</title><style>{style}</style></head><body>",
            f"<h1>{_theirs(title)}</h1><dl>{rows}</dl>",
            *_Page(findings, bundle, previous).sections(),
            f"<footer>Content hash <code>{bundle.hash}</code></footer></body></html>\n",
        ]
    ).encode()


class _Page:
    def __init__(
        self, findings: Sequence[Finding], bundle: Bundle, previous: Bundle | None
    ) -> None:
        self._findings = findings
        self._flagged = {(finding.path, finding.line) for finding in findings}
        self._previous = previous
        self._changes = {c.path: c for c in changes(previous, bundle)} if previous else {}
        self._files = sorted(bundle, key=lambda file: reading_order(file.path))
        # Anchors are numbers, so that no path ever stands inside a tag.
        self._anchors = {file.path: f"f{number}" for number, file in enumerate(self._files)}
        self._masked = {
            file.path: lines_of(mask(text))
            for file in bundle
            if (text := readable(file)) is not None
        }
        self._rows = MAX_ROWS
        self._bytes = MAX_BYTES
        self._is_cut = False

    def sections(self) -> Iterator[str]:
        # What would be installed has first call on the room, though the diff is shown above it.
        texts = list(self._texts())
        if self._is_cut:
            yield _INCOMPLETE
        self._rows, self._bytes = MAX_ROWS, min(self._bytes, MAX_DIFF_BYTES)
        yield from self._warnings()
        yield from self._listing()
        yield from self._diff()
        yield from texts

    def _warnings(self) -> Iterator[str]:
        if not self._findings:
            yield '<p class="quiet">No warnings. The scan is an aid, not a guarantee.</p>'
            return
        yield f'<h2>{count(len(self._findings), "warning")}</h2><ul class="warnings">'
        for finding in self._findings:
            place = _shown(finding.path) + (f", line {finding.line}" if finding.line else "")
            if anchor := self._anchors.get(finding.path):
                anchor += f"-{finding.line}" if finding.line else ""
                place = f'<a href="#{anchor}">{place}</a>'
            excerpt = f"<code>{_shown(finding.excerpt)}</code>" if finding.excerpt else ""
            yield f"<li><b>{escape(finding.reason)}</b> {place}{excerpt}</li>"
        yield "</ul>"

    def _listing(self) -> Iterator[str]:
        yield f'<h2>{count(len(self._files), "file")}</h2><ul class="files">'
        for file in self._files:
            change = self._changes.get(file.path)
            state = _tally(change) if change else "unchanged" if self._previous else ""
            link = f'<a href="#{self._anchors[file.path]}">{_shown(file.path)}</a>'
            yield f"<li>{link} <small>{_joined(state, _size(file))}</small></li>"
        for change in self._changes.values():
            if change.kind == "removed":
                yield f"<li><s>{_shown(change.path)}</s> <small>{_tally(change)}</small></li>"
        yield "</ul>"

    def _diff(self) -> Iterator[str]:
        if not self._previous:
            return
        yield "<h2>What changes</h2>"
        if not self._changes:
            yield '<p class="quiet">Nothing: every file is the same as the installed one.</p>'
        for path, change in self._changes.items():
            yield f"<section><h3>{_shown(path)} <small>"
            yield f"{_joined(_tally(change), change.note)}</small></h3>"
            if change.kind == "added":
                yield f'<p><a href="#{self._anchors[path]}">Read the new file below</a></p>'
            else:
                yield from self._fitting(self._hunks(change))
            yield "</section>"

    def _hunks(self, change: Change) -> Iterator[str]:
        old = mask("\n".join(change.old_lines)).split("\n")
        new = self._masked.get(change.path, [])
        for number, hunk in enumerate(change.hunks()):
            yield "<hr>" * bool(number)
            for edited, edit in hunk:
                if edited:
                    yield from self._edit(edit, old, new)
                else:
                    yield from self._lines(new, edit.new)

    def _edit(self, edit: Edit, old: list[str], new: list[str]) -> Iterator[str]:
        if not (edit.old and edit.new) or len(edit.old) + len(edit.new) > min(self._rows, 200):
            yield from self._lines(old, edit.old, "old")
            yield from self._lines(new, edit.new, "new")
            return
        # Escape first: whether a joiner is ordinary depends on its neighbours.
        sides = changed_words(visible(_part(old, edit.old)), visible(_part(new, edit.new)))
        for words, span, kind, tag in zip(sides, edit, ("old", "new"), ("del", "ins"), strict=True):
            html = "".join(
                _wrapped(_shown(text), tag) if changed else _shown(text) for text, changed in words
            )
            self._rows -= len(span)
            for at, line in zip(span, html.split("\n"), strict=True):
                yield _row(at + 1, line, kind)

    def _texts(self) -> Iterator[str]:
        yield f"<h2>{'All of the new version' if self._previous else 'All of it'}</h2>"
        for file in self._files:
            lines = self._masked.get(file.path)
            yield f'<section id="{self._anchors[file.path]}"><h3>{_shown(file.path)} '
            yield f"<small>{_traits(file, lines)}</small></h3>"
            if lines is None:
                yield from self._fitting([_binary(file)])
            else:
                yield from self._fitting(self._lines(lines, range(len(lines)), path=file.path))
            yield "</section>"

    def _lines(
        self, lines: list[str], span: range, kind: str = "", path: str = ""
    ) -> Iterator[str]:
        numbered, plain = span[: self._rows], span[self._rows :]
        self._rows -= len(numbered)
        for at in numbered:
            if (path, at + 1) in self._flagged:
                yield _row(at + 1, _shown(lines[at]), "flagged", f"{self._anchors[path]}-{at + 1}")
            else:
                yield _row(at + 1, _shown(lines[at]), kind)
        for start in range(0, len(plain), _PLAIN_LINES):
            block = plain[start : start + _PLAIN_LINES]
            yield _row(block.start + 1, _shown(_part(lines, block)), kind)

    def _fitting(self, parts: Iterable[str]) -> Iterator[str]:
        for part in parts:
            size = len(part.encode())
            if size > self._bytes:
                self._is_cut = True
                yield _CUT
                return
            self._bytes -= size
            yield part


def _binary(file: File) -> str:
    if kind := picture_type(file):
        data = base64.b64encode(file.data).decode()
        return f'<img alt="A picture that cannot be shown" src="data:{kind};base64,{data}">'
    return f"<p>Not text, so not shown. SHA-256 <code>{file.hash}</code></p>"


def _row(number: int, html: str, kind: str, anchor: str = "") -> str:
    attributes = f' id="{anchor}"' if anchor else ""
    return f'<div class="row {kind}" data-n="{number}"{attributes}><code>{html}</code></div>'


def _shown(text: str) -> str:
    html = escape(visible(text), quote=False)
    return ESCAPE.sub(r"<mark>\g<0></mark>", html) if html.count("⟨") < 1000 else html


def _theirs(text: str) -> str:
    return _shown(mask(text))


def _wrapped(html: str, tag: str) -> str:
    return "\n".join(f"<{tag}>{line}</{tag}>" if line else "" for line in html.split("\n"))


def _part(lines: list[str], span: range) -> str:
    return "\n".join(lines[span.start : span.stop])


def _tally(change: Change) -> str:
    counts = [f"+{change.added:,}"] * bool(change.added)
    counts += [f"−{change.removed:,}"] * bool(change.removed)
    return " ".join([change.kind, *counts])


def _traits(file: File, lines: list[str] | None) -> str:
    """What is true of the bytes and does not show in the lines."""
    if lines is None:
        return _joined("binary", "executable" * file.executable)
    return _joined(
        count(len(lines), "line"),
        "executable" * file.executable,
        "CRLF" * (b"\r\n" in file.data),
        "byte order mark" * file.data.startswith(b"\xef\xbb\xbf"),
        "not UTF-8" * (file.text is None),
    )


def _size(file: File) -> str:
    size = len(file.data)
    if size < 1000:
        return count(size, "byte")
    return f"{size / 1000:.1f} kB" if size < 1_000_000 else f"{size / 1_000_000:.1f} MB"


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
