"""Who gets a proposal, and how far it has come with each of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from approval_bot import hosts
from approval_bot.core.message import Bold, Line, Span, Theirs, and_more
from approval_bot.core.proposal import Install, Step
from approval_bot.core.target import DEFAULT, Target

MOST_NAMED = 3
MOST_DETAILED = 4


@dataclass(frozen=True)
class Destination:
    target: Target
    path: str


def audience(targets: Sequence[Target]) -> tuple[Span, ...]:
    """The agents that read these targets, as a person names them: "Codex and builder"."""
    names = [*dict.fromkeys(name for target in targets for name in _readers(target))]
    if len(names) > MOST_NAMED:
        return (f"{len(names):,} agents",)
    *first, last = names or ["your agents"]
    listed = [span for name in first for span in (", ", name)][1:]
    return (*listed, " and ", last) if first else (last,)


def _readers(target: Target) -> list[Span]:
    if target.host in hosts.NAMES and set(target.agents) <= {target.host, "main", "default"}:
        return [hosts.named(target.host).title]
    if target.name == DEFAULT and not target.agents:
        return ["your agents"]
    return [Theirs(name, 24) for name in target.agents or (target.name,)]


def paths(destinations: Sequence[Destination]) -> list[Line]:
    places = [replace(d, path=d.target.real_place(d.path)) for d in destinations if d.path]
    if len(places) > MOST_DETAILED:
        names = ", ".join(place.target.name for place in places)
        return [(f"To {len(places)} places: ", Theirs(names, 400))]
    return [
        (
            "To ",
            *(() if place.target.name == DEFAULT else (Theirs(place.target.name, 64), ": ")),
            Theirs(place.path if len(place.path) <= 160 else f"…{place.path[-159:]}", code=True),
        )
        for place in places
    ]


def progress(installs: Sequence[Install], targets: Sequence[Target], done: str) -> list[Line]:
    """At a glance: the first thing that went wrong, or else how well it has gone."""
    if troubled := [install for install in installs if _is_troubled(install)]:
        first = _state(troubled[0], done, 110, named=len(installs) > 1)
        return [("⚠️ ", *first), *and_more(len(troubled) - 1)]
    steps = {install.step for install in installs}
    if Step.WAITING in steps:
        return ["Installing…"]
    if Step.DONE not in steps:
        return []
    loaded = {install.target for install in installs if install.loaded}
    if not loaded:
        return [
            done + " No agent has been seen to load it yet." * any(i.load_note for i in installs)
        ]
    rest = "" if len(loaded) == len(installs) else " Not yet by the others."
    return [("Loaded by ", *audience([t for t in targets if t.name in loaded]), f".{rest}")]


def proofs(installs: Sequence[Install], done: str) -> list[Line]:
    """What each host said, and each error in full. Trouble comes first, since the list is cut."""
    told = sorted((i for i in installs if i.error or i.load_note), key=_is_troubled, reverse=True)
    lines: list[Line] = [
        _state(i, done, 300, named=len(installs) > 1) for i in told[:MOST_DETAILED]
    ]
    placed = sum(install.step is Step.DONE for install in installs)
    if placed and len(installs) > MOST_DETAILED:
        loaded = sum(install.loaded is True for install in installs)
        lines.append(f"Of {len(installs)} places, {placed} installed and {loaded} loaded.")
    return lines


def _is_troubled(install: Install) -> bool:
    return bool(install.error) or (install.step is Step.DONE and install.loaded is False)


def _state(install: Install, done: str, limit: int, *, named: bool) -> tuple[Span, ...]:
    note, error = Theirs(install.load_note, limit), Theirs(install.error, limit)
    where = (Theirs(install.target, 24), ": ") if named else ()
    match install.step:
        case Step.WAITING if install.error:
            return (*where, Bold("Approved, not installed"), ": ", error, " I keep trying.")
        case Step.UNDOING if install.error:
            return (*where, Bold("Not undone yet"), ": ", error, " I keep trying.")
        case _ if install.error:
            return (*where, error)
        case Step.DONE if install.loaded:
            return (*where, "Proof: ", note)
        case Step.DONE if install.loaded is False:
            return (*where, Bold("Installed, not loaded"), ": ", note)
        case Step.DONE if install.load_note:
            return (*where, "Installed, not verified: ", note)
    return (*where, done)
