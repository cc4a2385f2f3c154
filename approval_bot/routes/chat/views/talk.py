"""What the bot answers to the approver's own words."""

from collections.abc import Sequence

from approval_bot.core.message import Bold, Button, Excerpt, Line, Link, Message, Quote, Theirs
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.wording import count
from approval_bot.gateway.views.card import decision_buttons

_EXAMPLE = "“Always use pnpm, never npm”"
_MEND = "old words → new words"
HOW_TO_TEACH = Message(
    (f"What should your agents do? Reply with one sentence, such as {_EXAMPLE}.",),
    silent=True,
    on_reply="rule",
)
IN_A_GROUP = Message(
    ("To teach your agents here, send /rule and a sentence. /help has the rest.",), silent=True
)


def hint(*, is_question: bool, held: str = "") -> Message:
    """With words that were `held`, they can still be made a rule."""
    lines = (
        "I can't answer questions. " * is_question
        + f"To teach your agents, send me a sentence such as {_EXAMPLE}.",
        "/pending shows what waits, and /help the rest.",
    )
    anyway = ((Button("Make my words a rule", f"meant rule {held}"),),) if held else ()
    return Message(lines, anyway, silent=True)


def what_is_meant(
    proposal: Proposal, text: str, held: str, others: Sequence[Button], *, as_wording: bool
) -> Message:
    """`others` are the further things that can be done with the proposal."""
    wording = Button("Use as its wording", f"meant wording {held} {proposal.id}")
    rows: list[Sequence[Button]] = [[wording] * as_wording, others]
    if proposal.status is Status.PENDING:
        reason = Button("Reject with this reason", f"meant reason {held} {proposal.id}")
        rows = [decision_buttons(proposal), *rows, [reason]]
    else:
        rows.append([Button("Undo it", f"undo {proposal.id}")])
    lines = (
        ("You replied “", Theirs(text, 120), "”. What shall I do with this?"),
        Quote(proposal.name, 200),
        "Nothing was changed yet.",
    )
    return Message(lines, tuple(tuple(row) for row in rows if row), silent=True)


def ask_for_wording(subject: str, name: str, *, is_short: bool, has_condition: bool) -> Message:
    """`subject` is what `/edit` knows it by."""
    if not is_short:
        how = f"Reply with the few words to change, as: {_MEND}"
    elif has_condition:
        how = "Reply with what the agent should do. To change when too, write: when → what to do"
    else:
        how = "Reply with its new wording."
    lines = (Quote(name), how, "You get a new card to approve.")
    return Message(lines, silent=True, on_reply=f"newwords {subject}")


def installed_text(
    name: str, targets: Sequence[str], text: str, files: int, proposal_id: str | None
) -> Message:
    lines: list[Line] = [
        (Bold("Installed: "), Theirs(name, 120), " for ", Theirs(", ".join(targets), 120)),
        Excerpt(text),
        *[f"It has {count(files, 'file')}, all attached."] * (files > 1),
        f"To mend it, reply: {_MEND}",
    ]
    if proposal_id:
        lines.append(("Its card: ", Link(f"show {proposal_id}")))
    return Message(tuple(lines), silent=True, on_reply=f"newwords {name}")


def bring_back(original: Proposal) -> Message:
    return Message((), ((Button("Bring this wording back", f"reopen {original.id}"),),))
