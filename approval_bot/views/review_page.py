"""The review file: a whole proposal as one HTML page that runs nothing and loads nothing."""

import base64
from collections.abc import Iterator, Sequence
from html import escape
from importlib import resources

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.diff import Change, Edit, changed_words, changes, lines_of, reading_order
from approval_bot.core.visible import ESCAPE, readable, visible
from approval_bot.core.warnings import Finding, mask
from approval_bot.core.warnings.contents import counted, picture_type

# A phone lays out this many numbered lines without stalling; the rest follow as plain text.
MAX_ROWS = 20_000
# Escapes can grow a text tenfold, and Telegram takes 50 MB.
MAX_BYTES = 40_000_000
_PIECE = 100_000
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
_CUT = (
    '<p class="cut">The rest is not shown: the page would be too large to send. '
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
        self._bundle = bundle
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

    def sections(self) -> Iterator[str]:
        body = [*self._diff(), *self._texts()]
        if self._bytes < 0:
            yield '<p class="cut">This page is incomplete: the proposal is too large to show.</p>'
        yield from self._warnings()
        yield from self._listing()
        yield from body

    def _warnings(self) -> Iterator[str]:
        if not self._findings:
            yield '<p class="quiet">No warnings. The scan is an aid, not a guarantee.</p>'
            return
        yield f'<h2>{counted(len(self._findings), "warning")}</h2><ul class="warnings">'
        for finding in self._findings:
            place = _shown(finding.path) + (f", line {finding.line}" if finding.line else "")
            if anchor := self._anchors.get(finding.path):
                anchor += f"-{finding.line}" if finding.line else ""
                place = f'<a href="#{anchor}">{place}</a>'
            excerpt = f"<code>{_shown(finding.excerpt)}</code>" if finding.excerpt else ""
            yield f"<li><b>{escape(finding.reason)}</b> {place}{excerpt}</li>"
        yield "</ul>"

    def _listing(self) -> Iterator[str]:
        yield f'<h2>{counted(len(self._files), "file")}</h2><ul class="files">'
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
                yield from self._hunks(change)
            yield "</section>"

    def _hunks(self, change: Change) -> Iterator[str]:
        old = mask("\n".join(change.old_lines)).split("\n")
        new = self._masked.get(change.path, [])
        for count, hunk in enumerate(change.hunks()):
            yield "<hr>" * bool(count)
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
            if self._spend(html):
                self._rows -= len(span)
                for at, line in zip(span, html.split("\n"), strict=True):
                    yield _row(at + 1, line, kind)
            else:
                yield _CUT

    def _texts(self) -> Iterator[str]:
        yield f"<h2>{'All of the new version' if self._previous else 'All of it'}</h2>"
        for file in self._files:
            lines = self._masked.get(file.path)
            yield f'<section id="{self._anchors[file.path]}"><h3>{_shown(file.path)} '
            yield f"<small>{_traits(file, lines)}</small></h3>"
            if lines is None:
                yield self._binary(file)
            else:
                yield from self._lines(lines, range(len(lines)), path=file.path)
            yield "</section>"

    def _binary(self, file: File) -> str:
        if kind := picture_type(file):
            data = base64.b64encode(file.data).decode()
            image = f'<img alt="A picture that cannot be shown" src="data:{kind};base64,{data}">'
            return image if self._spend(image) else _CUT
        return f"<p>Not text, so not shown. SHA-256 <code>{file.hash}</code></p>"

    def _lines(
        self, lines: list[str], span: range, kind: str = "", path: str = ""
    ) -> Iterator[str]:
        if not span:
            return
        text = _part(lines, span)
        pieces = []
        for at in range(0, len(text) or 1, _PIECE):
            if self._bytes < 0 or not self._spend(piece := _shown(text[at : at + _PIECE])):
                break
            pieces.append(piece)
        shown = "".join(pieces).split("\n", self._rows if self._rows > 0 else 0) if pieces else []
        self._rows -= len(shown)
        for number, line in enumerate(shown, span.start + 1):
            if (path, number) in self._flagged:
                yield _row(number, line, "flagged", f"{self._anchors[path]}-{number}")
            else:
                yield _row(number, line, kind)
        if self._bytes < 0:
            yield _CUT

    def _spend(self, html: str) -> bool:
        self._bytes -= len(html.encode())
        return self._bytes >= 0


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
        counted(len(lines), "line"),
        "executable" * file.executable,
        "CRLF" * (b"\r\n" in file.data),
        "byte order mark" * file.data.startswith(b"\xef\xbb\xbf"),
        "not UTF-8" * (file.text is None),
    )


def _size(file: File) -> str:
    size = len(file.data)
    if size < 1000:
        return counted(size, "byte")
    return f"{size / 1000:.1f} kB" if size < 1_000_000 else f"{size / 1_000_000:.1f} MB"


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
