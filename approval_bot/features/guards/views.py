"""What the approver reads about a guard."""

from collections.abc import Mapping
from dataclasses import dataclass

from approval_bot.core.guard import KIND, Backtest, Guard, with_dots
from approval_bot.core.message import Button, Fold, Line, Link, Message, Quote, Span, Theirs
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.wording import count
from approval_bot.gateway.views.card import Face
from approval_bot.store.guard_stops import Tally

_WHOLE = 2500
"""Room for all of a guard's patterns, since one that is cut would be approved unseen."""
_MEANINGS = {
    **dict.fromkeys(("PATH=* *", "export PATH=*"), "sets PATH"),
    **dict.fromkeys(("source *", ". *"), "sources a script"),
}


@dataclass(frozen=True)
class Facts:
    proposal: Proposal
    guard: Guard
    backtest: Backtest | str | None
    tally: Tally
    stands: bool
    lacking_hook: Mapping[str, str]
    """The title of each connected host that does not ask before a call, by its name."""
    has_host: bool
    is_stranded: bool
    """It stands, but every agent that had it is disconnected."""


def face(proposal: Proposal) -> Face:
    return Face(
        "Stop this call?",
        "from",
        named=False,
        wording=proposal.name,
        lines=(("The agent is told: “", Theirs(proposal.summary, 700), "”"),),
        shows_files=False,
    )


def retirement_face(proposal: Proposal) -> Face:
    return Face(
        "Remove this guard?",
        "from",
        named=False,
        wording=proposal.name,
        shows_files=False,
        done="Removed.",
    )


def on_card(facts: Facts) -> Message | None:
    proposal = facts.proposal
    is_pending = proposal.status is Status.PENDING
    if not (is_pending or facts.stands):
        return None
    if facts.is_stranded:
        return _stranded(facts)
    lines = guard_lines(facts) if proposal.kind == KIND else _on_a_rule(facts)
    rule_only = ((Button("Rule only, no stop", f"ruleonly {proposal.id}"),),)
    return Message(tuple(lines), rule_only if is_pending and proposal.kind != KIND else ())


def _stranded(facts: Facts) -> Message:
    whose = "It" if facts.proposal.kind == KIND else "Its guard"
    past = [_so_far(facts.tally)] if facts.tally.stopped else []
    line = f"{whose} stops nothing until you connect its agents again."
    return Message((line, Fold("", (*past, *_details(facts)))))


def guard_lines(facts: Facts) -> list[Line]:
    said = _so_far(facts.tally) if facts.stands else _backtest(facts.backtest)
    return [
        *_narrowed(facts.guard),
        said,
        _second_try(facts.guard),
        *_needs(facts),
        Fold("", tuple(_details(facts))),
    ]


def proposed(guard: Proposal, facts: Facts | None) -> Message:
    """What `enforce` prints."""
    head = (f"{guard.id} {guard.status}: a guard that stops ", Theirs(guard.name, _WHOLE))
    waits = guard.status is Status.PENDING
    step = [f"To put it to work: approval-bot approve {guard.id}"] * waits
    return Message((head, *(guard_lines(facts) if facts else ()), *step))


def _on_a_rule(facts: Facts) -> list[Line]:
    guard = facts.guard
    stops = ("🛑 Also stops ", Theirs(guard.calls, _WHOLE, code=True), " before it runs")
    how = ", every time. " if guard.always else ". "
    said = _so_far(facts.tally) if facts.stands else _backtest(facts.backtest, briefly=True)
    return [
        (*stops, *_unquoted(guard), how, *said),
        *(_needs(facts) if facts.has_host else ()),
        Fold("", (*_spared(guard), _second_try(guard), *_details(facts))),
    ]


def _narrowed(guard: Guard) -> list[Line]:
    unquoted = _unquoted(guard)
    return [*([("Only", *unquoted, ".")] if unquoted else []), *_spared(guard)]


def _unquoted(guard: Guard) -> tuple[Span, ...]:
    word = with_dots(guard.match.unquoted)
    return (" where ", Theirs(word, _WHOLE, code=True), " is not in quotes") if word else ()


def _spared(guard: Guard) -> list[Line]:
    ways = dict.fromkeys(map(_way_through, guard.match.unless))
    listed = [span for way in ways for span in (" or ", *way)][1:]
    return [("It lets a call through that also ", *listed, ".")] if ways else []


def _way_through(unless: str) -> tuple[Span, ...]:
    if unless in _MEANINGS:
        return (_MEANINGS[unless],)
    return "has “", Theirs(with_dots(unless), _WHOLE, code=True), "”"


def _backtest(result: Backtest | str | None, *, briefly: bool = False) -> tuple[Span, ...]:
    if result is None:
        return ("It is being tried on past calls.",)
    if isinstance(result, str):
        return ("It could not be tried on past calls: ", Theirs(result))
    if not result.calls:
        return ("There are no past calls to try it on.",)
    last = f"the last {count(result.calls, 'call')}"
    if not (result.caught or result.wrongly_stopped):
        return (f"It would have stopped none of {last}.",)
    caught = count(result.caught, "mistake") if result.caught else "no mistake"
    wrong = count(result.wrongly_stopped, "call") if result.wrongly_stopped else "no call"
    opening = "It" if briefly else f"In {last} it"
    return (f"{opening} would have caught {caught}, and stopped {wrong} that worked.",)


def _so_far(tally: Tally) -> tuple[Span, ...]:
    if not tally.stopped:
        return ("It has stopped no call yet.",)
    insisted = f" The agent insisted {count(tally.insisted, 'time')}." if tally.insisted else ""
    return (f"It has stopped {count(tally.stopped, 'call')}.{insisted}",)


def _second_try(guard: Guard) -> Line:
    if guard.always:
        return "It stops every try, even if the agent insists."
    return "If the agent insists, its second try goes through."


def _needs(facts: Facts) -> list[Line]:
    if not facts.has_host:
        return [("⚠️ It stops nothing until you run ", _connect("HOST"), " for your agent.")]
    return [
        (f"⚠️ {title} has no hook to stop calls yet. Run ", _connect(name), " with no flags.")
        for name, title in facts.lacking_hook.items()
    ]


def _connect(host: str) -> Span:
    return Theirs(f"approval-bot connect {host}", code=True)


def _details(facts: Facts) -> list[Line]:
    match = facts.guard.match
    exact = match.command or " ".join([match.tool, *match.arguments])
    worked = facts.backtest.examples if isinstance(facts.backtest, Backtest) else ()
    return [
        *(("Worked, and would be stopped: ", Theirs(call, code=True)) for call in worked),
        ("The exact pattern: ", Theirs(exact, _WHOLE, code=True)),
    ]


def enforce_button(rule: Proposal) -> Message:
    return Message((), ((Button("Enforce it", f"enforce {rule.id}"),),))


def enforced_by(guard_id: str) -> Message:
    return Message((("A guard enforces it: ", Link(f"show {guard_id}")),))


def goes_with_its_rule(tally: Tally) -> Message:
    return Message((("🛑 Its guard goes with it. ", *_so_far(tally)),))


def ask_for_command(rule: Proposal) -> Message:
    question = ("Which command breaks this rule? Reply with how it starts, such as npm install.",)
    return Message((question, Quote(rule.summary)), on_reply=f"enforce {rule.id}")


def seen_at_work(host: str) -> str:
    return f"{host} ran the hook, and this guard stopped a call."


def why_remove(stopped: int, worked: int) -> str:
    return (
        f"It stopped {count(stopped, 'call')}, and {count(worked, 'time')} the agent tried again "
        "and the call was not seen to fail."
    )
