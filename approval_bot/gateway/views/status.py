"""What /status and `status` say."""

from collections.abc import Sequence
from dataclasses import dataclass

from approval_bot import __version__
from approval_bot.core.message import Bold, Line, Message, Theirs
from approval_bot.core.target import Target
from approval_bot.core.trouble import Trouble
from approval_bot.gateway.views.digest import failures


@dataclass(frozen=True)
class Overview:
    running: bool
    route_troubles: Sequence[Trouble]
    other_troubles: Sequence[Trouble]
    pending: int
    overdue: int
    held: int
    not_installed: int
    installed: int
    targets: Sequence[Target]
    digest_at: str


def status(overview: Overview) -> Message:
    route: list[Line] = [("⚠️ ", Theirs(str(t), 400)) for t in overview.route_troubles]
    if overview.running and not route:
        route = ["The route works."]
    waits = f"{overview.overdue:,} overdue, {overview.held:,} with no card yet"
    left = overview.not_installed
    stuck = f", {left:,} approved but not installed" if left else ""
    lines = (
        Bold(f"approval-bot {__version__} is {'running' if overview.running else 'not running'}"),
        *route,
        *failures(overview.other_troubles).lines,
        f"Pending: {overview.pending:,} ({waits})",
        f"Installed: {overview.installed:,}{stuck}",
        ("Targets: ", Theirs(", ".join(target.name for target in overview.targets), 400)),
        ("Digest: daily at ", Theirs(overview.digest_at)),
    )
    return Message(lines, silent=True)
