"""What is said about git targets, in commits and in the chat."""

from collections.abc import Sequence

from approval_bot.core.message import Line, Message, Theirs, and_more, folded
from approval_bot.core.proposal import Entry, Proposal
from approval_bot.core.review.visible import visible
from approval_bot.core.trouble import Trouble
from approval_bot.core.wording import count, one_line

_MOST_LISTED = 10
RULES_CHANGED = "Update the rules\n\nApproved rules were ranked anew, or one was switched off.\n"


def commit_message(verb: str, proposal: Proposal, decision: Entry, *, undone: bool) -> str:
    subject = f"{verb} {proposal.name}"
    subject = _flat(f"Undo: {subject}" if undone else subject)
    trailers = {
        "Proposal": proposal.id,
        "Proposed-by": proposal.agent or proposal.account or proposal.route,
        "Undone-by" if undone else "Approved-by": f"{decision.who} (via {decision.route})",
        "Content-hash": proposal.hash,
    }
    lines = "".join(f"{name}: {_flat(value)}\n" for name, value in trailers.items())
    return f"{one_line(subject, 72)}\n\n{lines}"


def _flat(text: str) -> str:
    return visible(" ".join(text.split()))


def not_pushed(target: str, trouble: Trouble | None) -> Line:
    if trouble is None:
        return ("Being pushed to ", Theirs(target), "'s repository.")
    why = Theirs(str(trouble), 400)
    return ("⚠️ Not pushed to ", Theirs(target), " yet. I keep trying. ", why)


def changed_by_others(target: str, paths: Sequence[str]) -> Message:
    listed = [(Theirs(path, 120, code=True),) for path in paths[:_MOST_LISTED]]
    return Message(
        (
            (
                f"⚠️ Someone else changed {count(len(paths), 'file')} in the repository of ",
                Theirs(target),
                ". Machines that pull it get them unreviewed.",
            ),
            "Look at its log, and let only the bot push to that branch.",
            *folded("Which files", [*listed, *and_more(len(paths) - _MOST_LISTED)]),
        )
    )
