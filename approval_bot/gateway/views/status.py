"""What /status and `status` say."""

from collections.abc import Sequence
from dataclasses import dataclass

from approval_bot import __version__
from approval_bot.core.message import Bold, Line, Message, Theirs
from approval_bot.core.route import Trouble
from approval_bot.core.target import Target


@dataclass(frozen=True)
class State:
    running: bool
    troubles: Sequence[Trouble]
    pending: int
    overdue: int
    held: int
    not_installed: int
    installed: int
    targets: Sequence[Target]
    digest_at: str


def status(state: State) -> Message:
    route: list[Line] = [("⚠️ ", Theirs(f"{t.cause} {t.remedy}", 400)) for t in state.troubles]
    if state.running and not route:
        route = ["The route works."]
    stuck = f", {state.not_installed:,} approved but not installed" if state.not_installed else ""
    lines = (
        Bold(f"approval-bot {__version__} is {'running' if state.running else 'not running'}"),
        *route,
        f"Pending: {state.pending:,} ({state.overdue:,} overdue, {state.held:,} with no card yet)",
        f"Installed: {state.installed:,}{stuck}",
        ("Targets: ", Theirs(", ".join(target.name for target in state.targets), 400)),
        ("Digest: daily at ", Theirs(state.digest_at)),
    )
    return Message(lines, silent=True)
