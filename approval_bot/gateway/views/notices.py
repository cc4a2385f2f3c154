"""Short messages that the bot sends unasked."""

from datetime import datetime

from approval_bot.core.errors import Refused
from approval_bot.core.message import Bold, Button, Link, Message, Quote, Theirs, say
from approval_bot.core.proposal import TERMINAL, Actor, Proposal, Status
from approval_bot.core.trouble import Trouble
from approval_bot.core.wording import count, duration, waiting, without_settings
from approval_bot.gateway.views.card import decision_buttons
from approval_bot.gateway.views.lists import named
from approval_bot.gateway.views.text import lists_named

WHERE_TO_APPROVE = "run `approval-bot pending`, then `approval-bot approve ID`"
WOKE = say("I was asleep. If you tapped a button meanwhile, please tap it again.", silent=True)
MORE_IN_TERMINAL = say("More was decided in the terminal. /history lists it, each with its undo.")


def started(pending: int, restarted: bool) -> Message:
    more = " /pending" if pending else ""
    taps = " A tap made while I was off may need repeating." if pending and restarted else ""
    return say(
        f"approval-bot is running and this route works. {waiting(pending)}{more}{taps}", silent=True
    )


def recovered(trouble: Trouble, pending: int, now: datetime) -> Message:
    head = f"The route works again. I was cut off for {duration(now - trouble.since)}."
    lines = (head, ("The cause: ", Theirs(without_settings(trouble.cause), 300)), waiting(pending))
    return Message(lines, silent=not pending)


def cannot_receive(down: Refused) -> Message:
    head = Bold("⚠️ Your taps and commands may not reach me.")
    return Message(
        (head, Quote(without_settings(str(down))), "Cards still arrive, and nothing is lost.")
    )


def route_alert(trouble: Trouble, pending: int) -> str:
    return (
        f"The approver cannot be reached. {trouble}"
        f" {waiting(pending)} To decide meanwhile, {WHERE_TO_APPROVE}."
    )


def stalled_alert(stall: Trouble) -> str:
    return f"approval-bot is running, but its {stall.subject} worker keeps failing. {stall}"


def silence_alert(overdue: int) -> str:
    return (
        f"{count(overdue, 'proposal')} overdue, and no word from the approver for a week."
        f" The chat may be muted. Send /pending there, or {WHERE_TO_APPROVE}."
    )


def decided_in_terminal(proposal: Proposal, *, is_retirement: bool) -> Message:
    action = "removal of " if is_retirement else ""
    line = (
        Bold(f"{proposal.status.capitalize()} in the terminal"),
        " by ",
        Theirs(proposal.decided_by, 64),
        f": {action}",
        *named(proposal),
        " ",
        Link(f"show {proposal.id}"),
    )
    command = "reopen" if proposal.status is Status.UNDONE else "undo"
    return Message((line,), ((Button("Undo", f"{command} {proposal.id}"),),))


def lock_set(name: str, locked: bool, actor: Actor) -> Message:
    via = " in the terminal" if actor.route == TERMINAL else ""
    head = "🔒 Locked" if locked else "Unlocked"
    effect = "Updates to it are refused." if locked else "It can be updated again."
    return say(f"{head} ", Theirs(name, 64), f"{via}. {effect}", silent=locked)


def card_unshowable(proposal: Proposal, cause: str) -> Message:
    lines = (
        (f"Proposal {proposal.id} cannot be shown here. ", Theirs(cause, 300)),
        f"Read it with `approval-bot show {proposal.id}` before you decide.",
    )
    return Message(
        lines, (decision_buttons(proposal),) if proposal.status is Status.PENDING else ()
    )


def file_refused(name: str, cause: str) -> Message:
    return say("⚠️ The file ", Theirs(name), " could not be attached: ", Theirs(cause), silent=True)


def refusal(error: Refused) -> Message:
    """A refusal may quote what an agent wrote, so all of it is shown as not ours."""
    text = Theirs(without_settings(str(error)), 600)
    return say("⚠️ ", text, *lists_named(error.remedy), silent=True)
