"""What /status and `status` say."""

from collections.abc import Sequence
from dataclasses import dataclass

from approval_bot import __version__
from approval_bot.core.message import Bold, Line, Link, Message, Theirs
from approval_bot.core.target import DEFAULT, Target
from approval_bot.core.trouble import Trouble
from approval_bot.gateway.views.card_places import audience

NO_HOST = "No host is connected. `approval-bot setup` connects the ones that you use."
NO_BOT = (
    "Without `approval-bot run`, no digest comes, and only `approval-bot learn` finds mistakes."
)


@dataclass(frozen=True)
class Overview:
    running: bool
    route_troubles: Sequence[Trouble]
    warnings: Sequence[Message]
    pending: int
    overdue: int
    held: int
    not_installed: int
    installed: int
    not_in_use: int
    targets: Sequence[Target]
    digest_at: str


def status(overview: Overview) -> Message:
    trouble: list[Line] = [("⚠️ ", Theirs(str(t), 400)) for t in overview.route_troubles]
    trouble += [line for section in overview.warnings for line in section.lines]
    counts = {"overdue": overview.overdue, "with no card yet": overview.held}
    waits = ", ".join(f"{number:,} {state}" for state, number in counts.items() if number)
    named = [target for target in overview.targets if target.name != DEFAULT]
    left = overview.not_installed
    stuck = f", {left:,} approved but not installed" if left else ""
    idle = f", and {overview.not_in_use:,} not in use" if overview.not_in_use else ""
    lines = (
        Bold(f"approval-bot {__version__} is {'running' if overview.running else 'not running'}"),
        *(
            ["The route works: my messages reach you."]
            if overview.running and not overview.route_troubles
            else []
        ),
        (f"Pending: {overview.pending:,}{f' ({waits})' if waits else ''} ", Link("pending")),
        (f"Installed: {overview.installed:,}{stuck}{idle} ", Link("installed")),
        ("It serves ", *audience(named or overview.targets), ".") if overview.targets else NO_HOST,
        ("The digest comes daily at ", Theirs(overview.digest_at), ".")
        if overview.running
        else NO_BOT,
        *(["", *trouble] if trouble else []),
    )
    buttons = tuple(row for section in overview.warnings for row in section.buttons)
    return Message(lines, buttons, silent=True)
