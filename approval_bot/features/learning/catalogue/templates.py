"""Fill the holes of a class's rule."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

MOST_NAMED = 4
MAX_QUOTED = 140
MAX_LISTED = 90

_HOLE = re.compile(r"(?<!\$)\{([a-z]+)\}")
_CODE = re.compile(r"`[^`]*`|“[^”]*”")


def holes(template: str) -> list[str]:
    return _HOLE.findall(template)


def filled(template: str, each_time: Sequence[Mapping[str, str]]) -> str:
    """Each code span or quotation names its commonest values. Empty if one cannot be filled."""
    pieces, at = [], 0
    for span in _CODE.finditer(template):
        forms = Counter(filter(None, (with_values(span[0], values) for values in each_time)))
        if not forms:
            return ""
        pieces += [template[at : span.start()], _either(form for form, _ in forms.most_common())]
        at = span.end()
    return "".join((*pieces, template[at:]))


def with_values(text: str, values: Mapping[str, str]) -> str:
    wanted = [values.get(hole, "") for hole in holes(text)]
    if not all(0 < len(value) <= MAX_QUOTED for value in wanted):
        return ""
    return _HOLE.sub(lambda hole: values[hole[1]], text)


def _either(forms: Iterable[str]) -> str:
    named = list(forms)[:MOST_NAMED]
    while named[1:] and sum(map(len, named)) > MAX_LISTED:
        named.pop()
    *others, last = named
    return f"{', '.join(others)} or {last}" if others else last
