"""`old → new`: a few words changed in a text that is too long to type again."""

import re

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused

ARROW = re.compile(r"→| -> | => ")
_QUOTED = re.compile(r"[`\"“«'‘](.*)[`\"”»'’]", re.DOTALL)


def mended(bundle: Bundle, text: str) -> Bundle:
    """The old words must stand in exactly one place, so that nothing else changes unseen."""
    old, new, *_ = *(side.strip() for side in ARROW.split(text, maxsplit=1)), None
    if not old or new is None:
        raise Refused("Nothing was changed.", "To mend a few words, send: old words → new words")
    places = _places(bundle, old)
    if not places and _QUOTED.fullmatch(old):
        old, new = old[1:-1], new[1:-1] if _QUOTED.fullmatch(new) else new
        places = _places(bundle, old)
    if not places:
        raise Refused(f"“{old[:80]}” is not in it.", "Copy the words as they stand.")
    if len(places) > 1:
        raise Refused(
            f"“{old[:80]}” is in it {len(places):,} times.",
            "Add a word or two on each side of the arrow, to say which.",
        )
    [(file, found)] = places
    changed = found.string[: found.start()] + new + found.string[found.end() :]
    return bundle.with_file(File(file.path, changed.encode(errors="replace"), file.executable))


def _places(bundle: Bundle, words: str) -> list[tuple[File, re.Match[str]]]:
    """Whole words as typed, else in any letter case, since a phone capitalises the first."""
    if not words.strip():
        return []
    spaced = r"\s+".join(map(re.escape, words.split()))
    whole = rf"(?<![A-Za-z0-9]){spaced}(?![A-Za-z0-9])"
    for pattern in (whole, f"(?i){whole}", spaced):
        if found := [(f, at) for f in bundle for at in re.finditer(pattern, f.text or "")]:
            return found
    return []
