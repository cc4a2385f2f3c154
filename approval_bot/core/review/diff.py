"""What an update changes: by file, by line and by word."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.review.visible import readable

CONTEXT = 3
# Matching costs a bit of memory for each pair. Past this, the middle counts as rewritten.
_MAX_PAIRS = 200_000_000
_MAX_ITEMS = 200_000
_MAX_MARKED = 20_000
_WORD = re.compile(r"\w+|\s+|.")

Words = list[tuple[str, bool]]
"""Pieces of a text, each with whether it changed."""


class Edit(NamedTuple):
    """The positions in `old` were replaced by those in `new`. Either may be empty."""

    old: range
    new: range


@dataclass(frozen=True)
class Change:
    path: str
    kind: Literal["added", "removed", "changed"]
    old_lines: Sequence[str]
    new_lines: Sequence[str]
    edits: Sequence[Edit]
    note: str = ""
    """What changed that lines cannot show, in our own words."""

    @property
    def added(self) -> int:
        return sum(len(edit.new) for edit in self.edits)

    @property
    def removed(self) -> int:
        return sum(len(edit.old) for edit in self.edits)

    def hunks(self) -> Iterator[list[tuple[bool, Edit]]]:
        """Groups of nearby edits (True), with the unchanged lines around them (False)."""
        groups: list[list[Edit]] = []
        for edit in self.edits:
            if not groups or edit.old.start - groups[-1][-1].old.stop > 2 * CONTEXT:
                groups.append([])
            groups[-1].append(edit)
        for group in groups:
            hunk = []
            at = max(0, group[0].old.start - CONTEXT)
            for edit in group:
                old, new = edit.old.start, edit.new.start
                hunk += [(False, Edit(range(at, old), range(new - old + at, new))), (True, edit)]
                at = edit.old.stop
            after, new = min(CONTEXT, len(self.old_lines) - at), group[-1].new.stop
            yield [*hunk, (False, Edit(range(at, at + after), range(new, new + after)))]


def changes(old: Bundle, new: Bundle) -> list[Change]:
    """Every file that differs, SKILL.md first."""
    before, after = ({file.path: file for file in bundle} for bundle in (old, new))
    return [
        _change(path, before.get(path), after.get(path))
        for path in sorted(before.keys() | after.keys(), key=reading_order)
        if before.get(path) != after.get(path)
    ]


def unified(old: Bundle, new: Bundle, mask: Callable[[str], str] = str) -> str:
    """The changes as a unified diff, for reading.

    `mask` gets whole files, since a hunk may start inside a secret. It must keep line breaks.
    """
    out = []
    for change in changes(old, new):
        before, after = (
            mask("\n".join(lines)).split("\n") for lines in (change.old_lines, change.new_lines)
        )
        out.append("--- /dev/null" if change.kind == "added" else f"--- a/{change.path}")
        out.append("+++ /dev/null" if change.kind == "removed" else f"+++ b/{change.path}")
        if change.note:
            out.append(f"\\ {change.note}")
        for hunk in change.hunks():
            first, last = hunk[0][1], hunk[-1][1]
            out.append(f"@@ -{_extent(first.old, last.old)} +{_extent(first.new, last.new)} @@")
            for edited, edit in hunk:
                out += _signed("-" if edited else " ", before, edit.old)
                out += _signed("+", after, edit.new) if edited else []
    return "\n".join([*out, ""])


def changed_words(old: str, new: str) -> tuple[Words, Words]:
    """Both texts in pieces. Where they share too little for marks to help, none is marked."""
    if len(old) + len(new) <= _MAX_MARKED:
        before, after = _WORD.findall(old), _WORD.findall(new)
        edits = _edits(before, after)
        sides = _pieces(before, [e.old for e in edits]), _pieces(after, [e.new for e in edits])
        kept = sum(len(text) for text, changed in sides[0] if not changed)
        if kept * 3 >= min(len(old), len(new)) > 0:
            return sides
    return [(old, False)], [(new, False)]


def reading_order(path: str) -> tuple[bool, str]:
    return path != "SKILL.md", path


def lines_of(text: str | None) -> list[str]:
    """Split at LF only, so that line numbers agree with an editor's."""
    return text.removesuffix("\n").split("\n") if text else []


def _change(path: str, old: File | None, new: File | None) -> Change:
    texts = [readable(file) if file else "" for file in (old, new)]
    before, after = map(lines_of, texts)
    edits = _edits(before, after)
    notes = []
    if None in texts:
        notes.append("Binary file")
    elif old and new and old.data != new.data and not edits:
        notes.append("Only line endings or the encoding changed")
    if new and new.executable != bool(old and old.executable):
        notes.append("Now executable" if new.executable else "No longer executable")
    kind: Literal["added", "removed", "changed"]
    kind = "changed" if old and new else "added" if new else "removed"
    return Change(path, kind, before, after, edits, ". ".join(notes))


def _edits(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    # Not difflib, which takes minutes on a few thousand lines that repeat.
    from rapidfuzz.distance import Indel

    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    a, b = range(head, len(old) - tail), range(head, len(new) - tail)
    if not 0 < len(a) * len(b) <= _MAX_PAIRS or len(a) + len(b) > _MAX_ITEMS:
        return [Edit(a, b)] if a or b else []
    numbers: dict[str, int] = {}
    blocks = Indel.editops(
        [numbers.setdefault(old[at], len(numbers)) for at in a],
        [numbers.setdefault(new[at], len(numbers)) for at in b],
    ).as_matching_blocks()
    edits = []
    i = j = 0
    for block in blocks:
        if (block.a, block.b) != (i, j):
            edits.append(Edit(a[i : block.a], b[j : block.b]))
        i, j = block.a + block.size, block.b + block.size
    return edits


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _pieces(words: Sequence[str], changed: Sequence[range]) -> Words:
    pieces: Words = []
    at = 0
    for span in filter(None, changed):
        between, text = "".join(words[at : span.start]), "".join(words[span.start : span.stop])
        if pieces and not between.strip():
            pieces[-1] = (pieces[-1][0] + between + text, True)
        else:
            pieces += [(between, False), (text, True)]
        at = span.stop
    return [piece for piece in (*pieces, ("".join(words[at:]), False)) if piece[0]]


def _extent(first: range, last: range) -> str:
    count = last.stop - first.start
    return f"{first.start + bool(count)},{count}"


def _signed(sign: str, lines: Sequence[str], span: range) -> list[str]:
    return [sign + f"\n{sign}".join(lines[span.start : span.stop])] if span else []
