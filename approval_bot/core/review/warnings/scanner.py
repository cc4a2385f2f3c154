"""Runs every rule over a bundle, and puts the findings in order."""

from collections import Counter
from collections.abc import Iterator

from approval_bot.core.bundle import Bundle
from approval_bot.core.review.diff import reading_order
from approval_bot.core.review.visible import readable
from approval_bot.core.review.warnings.finding import RULES, Finding
from approval_bot.core.review.warnings.structure import (
    about_deletions,
    about_file,
    about_frontmatter,
)
from approval_bot.core.review.warnings.text import MAX_PER_RULE, Passages, Text, TextScanner


def scan(
    bundle: Bundle, previous: Bundle | None = None, approved: Bundle | None = None
) -> list[Finding]:
    """Warnings about `bundle`, which would replace `previous`, apart from what `approved` held.

    The most serious come first, and each rule speaks once before any repeats, since a card shows
    only the first few.
    """
    found = [*about_frontmatter(bundle, previous, approved), *_about_files(bundle, approved)]
    if previous:
        found += about_deletions(bundle, previous)
    places = {(f.rule, reading_order(f.path), f.line): f for f in reversed(found)}
    turns: Counter[str] = Counter()
    ranked = []
    for place, finding in sorted(places.items()):
        turns[finding.rule] += 1
        if turns[finding.rule] <= MAX_PER_RULE:
            ranked.append((turns[finding.rule] > 1, RULES.index(finding.rule), place))
    return [places[place] for *_, place in sorted(ranked)]


def _about_files(bundle: Bundle, approved: Bundle | None) -> Iterator[Finding]:
    scanner, of_approved = TextScanner(), TextScanner()
    counts: Counter[str] = Counter()
    for file in sorted(bundle, key=lambda file: reading_order(file.path)):
        before = approved.get(file.path) if approved else None
        if before == file:
            continue
        content, old = readable(file), (readable(before) if before else None) or ""
        text = None if content is None else Text(file.path, content)
        yield from about_file(file, text)
        if text is None:
            continue
        known = of_approved.passages(Text(file.path, old)) if old else Passages()
        had_tries = not scanner.exhausted
        for rule, reason, at, _ in scanner.hits(text, known):
            counts[rule] += 1
            if counts[rule] <= 2 * MAX_PER_RULE:
                yield text.finding(rule, reason, at)
        if had_tries and scanner.exhausted:
            reason = "There is too much text to check in full, from this file on."
            yield Finding("unreadable", file.path, 0, reason)
