"""Recognise the calls that make a known mistake, before they run."""

from collections.abc import Mapping, Sequence
from typing import Any

from approval_bot.capture.match import Call, Match, literal
from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue.case import Case
from approval_bot.features.learning.catalogue.templates import with_values

_ANY_USE = {"command": "{command} *"}


def match_for(case: Case, remedy: Mapping[str, str]) -> Match | None:
    """The match that fits most of the failed calls, if it fits several."""
    spared = _signs_of(remedy)
    options = {
        _stop(fields, found.values, spared)
        for _, found in case.seen
        for fields in found.kind.stop or ([_ANY_USE] if spared else [])
    }
    failed = [Call(event.tool, dict(calls.arguments(event.arguments))) for event, _ in case.seen]
    caught = {match: sum(map(match.matches, failed)) for match in options if match}
    best = max(caught, key=lambda match: (caught[match], repr(match)), default=None)
    return best if best and caught[best] >= min(2, len(failed) / 2) else None


def _signs_of(remedy: Mapping[str, str]) -> list[str]:
    """Patterns for a call that already does what the rule says."""
    signs = [f"* {literal(flag.partition('=')[0])}*" for flag in remedy.get("added", "").split()]
    if "folder" in remedy:
        signs.append("cd *")
    if prefix := remedy.get("prefix"):
        name, equals, _ = prefix.split()[0].partition("=")
        signs += [f"{name}=* *", f"export {name}=*"] if equals else [f"{literal(name)} *"]
    return signs


def _stop(
    fields: Mapping[str, Any], values: Mapping[str, str], spared: Sequence[str]
) -> Match | None:
    safe = {hole: " ".join(map(literal, value.split())) for hole, value in values.items()}
    texts = {name: with_values(v, safe) for name, v in fields.items() if isinstance(v, str)}
    arguments, unless = (
        [with_values(each, safe) for each in fields.get(name, ())]
        for name in ("arguments", "unless")
    )
    if not all((*texts.values(), *arguments, *unless)):
        return None
    return Match(**texts, arguments=arguments, unless=list(dict.fromkeys([*unless, *spared])))
