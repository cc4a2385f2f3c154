"""What a person reads about hosts and load proofs."""

from collections.abc import Sequence

from approval_bot.core.message import (
    Bold,
    Excerpt,
    Fold,
    Line,
    Link,
    Message,
    Theirs,
    and_more,
    say,
)
from approval_bot.core.proposal import Proposal
from approval_bot.core.target import Target
from approval_bot.core.visit import Tried
from approval_bot.core.wording import count
from approval_bot.gateway.views.shell import WHOLE_RULE
from approval_bot.gateway.views.text import clip
from approval_bot.store.proofs import Placed

MOST_LISTED = 5
ASKING = say("Not verified yet: I am asking whether it loads.")
UNASKED = say("Not verified yet. `approval-bot verify` asks whether it loads.")
WORDING_UNASKED = say("Its guard works. `approval-bot verify` asks whether its wording loads too.")
NO_HOST_NOTE = "no host is connected there. See `approval-bot connect`."
NO_HOST = say(f"Not verified: {NO_HOST_NOTE}")
NO_HOST_ON_A_CARD = Message((Fold("Proof", NO_HOST.lines),))
NO_ANSWER = "Its host worker has not answered. Is `approval-bot worker` running?"
NOTHING_STANDS = "Nothing is installed that could load, or it has been replaced since."
TURN_ASKED = say("A real turn is on its way. It uses the agent's model and tools.", silent=True)
SHARED_TOKEN = (
    "The host uses our Telegram token, so it takes our taps and shows them to the agent.",
    "Make a second bot with BotFather, and run `approval-bot setup`.",
)


def _more(total: int) -> list[Line]:
    return and_more(total - MOST_LISTED, "`approval-bot verify`")


def not_loaded(missing: Sequence[Placed]) -> Message:
    lines: list[Line] = [
        (
            *("⚠️ Installed, not loaded: ", Theirs(one.name, 64), " on ", Theirs(one.target, 40)),
            *(". ", Theirs(one.note, 200), " ", Link(f"show {one.proposal}")),
        )
        for one in missing[:MOST_LISTED]
    ]
    return Message((*lines, *_more(len(missing))))


def bare(notes: Sequence[tuple[str, str]]) -> Message:
    """The places where the agent sees only a skill's name."""
    lines = [("⚠️ ", Theirs(what, 64), ": ", Theirs(note, 200)) for what, note in notes]
    return Message((*lines[:MOST_LISTED], *_more(len(lines))))


def untested(title: str, found: Sequence[str]) -> Message:
    return say(
        f"This version of {title} is untested (",
        Theirs(", ".join(found), 200),
        "). It has all that I read, so I carry on, and will tell you if anything stops.",
        silent=True,
    )


def host_trouble(found: Sequence[tuple[str, str]]) -> Message:
    lines = [("⚠️ ", Theirs(on, 40), ": ", Theirs(text, 300)) for on, text in found[:MOST_LISTED]]
    return Message((*lines, *_more(len(found))))


def load_check(missing: Sequence[Placed]) -> tuple[str, ...]:
    if not missing:
        return ()
    cause = f"{len(missing)} installed and not loaded, such as {missing[0].name}. {missing[0].note}"
    return cause, "Mend the cause, then run `approval-bot verify`."


def asked(targets: Sequence[Target]) -> Message:
    if not targets:
        return NO_HOST
    return say(f"Asking about {count(len(targets), 'place')}. The cards will show it.", silent=True)


def proof(one: Placed) -> Line:
    word = {True: "loaded", False: "NOT LOADED", None: "not verified"}[one.loaded]
    what = (Theirs(one.name, WHOLE_RULE), " on ", Theirs(one.target, 80))
    return (f"{one.proposal}  {word}: ", *what, "\n    ", Theirs(one.note or NO_HOST_NOTE, 600))


def tried(skill: Proposal, target: Target, turn: Tried) -> Message:
    verdict = {True: "The agent read ", False: "The agent did not read ", None: "No turn ran for "}
    lines: tuple[Line, ...] = (
        (Bold(verdict[turn.read]), Theirs(skill.name, 64), " on ", Theirs(target.name, 80)),
        ("Asked: ", Theirs(turn.prompt, 300)),
        *([Excerpt(clip(turn.note, 600))] if turn.note else []),
    )
    return Message(lines, silent=True)
