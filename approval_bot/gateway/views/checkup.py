"""What `doctor` prints."""

import re
from collections.abc import Sequence

from approval_bot.core.review.visible import visible
from approval_bot.core.route import Check
from approval_bot.core.target import DEFAULT
from approval_bot.gateway.views.status import NO_BOT, NO_HOST, Overview

_SPOKEN = {
    "route": "phone",
    f"target {DEFAULT}": "default folders for skills and rules",
    "target (.+)": r"folders of \1",
    r"(\S+) worker": r"contact with \1",
    r"(\S+) queue": r"last look at \1",
}
"""JSON keeps the names on the left."""
_NO_PHONE = "note phone: None is paired. It is optional, and `approval-bot setup` pairs one."
_ALL_ELSE_IS_WELL = (
    "All else is well. The exit code is 1 only to tell scripts that no card reaches a phone."
)
_PENDING = "Next, run `approval-bot pending` to see what waits for you."
_OTHERS_FAIL = "Mend what is marked FAIL. You can go on without a phone."


def report(checks: Sequence[Check], state: Overview, *, wants_phone: bool) -> str:
    """Someone who went on without a phone has nothing to mend, and needs no running bot."""
    shown = [each for each in checks if wants_phone or each.check not in ("route", "bot")]
    lines = [line for check in shown for line in _lines(check)]
    lines += [] if state.targets else [f"note agents: {NO_HOST}"]
    if wants_phone:
        return visible("\n".join(lines))
    lines += [] if state.running else [f"note bot: {NO_BOT}"]
    is_well = all(each.ok for each in shown)
    verdict = [_ALL_ELSE_IS_WELL, *[_PENDING] * bool(state.pending)] if is_well else [_OTHERS_FAIL]
    return visible("\n".join([_NO_PHONE, *lines, "", *verdict]))


def _spoken(name: str) -> str:
    found = ((re.fullmatch(pattern, name), words) for pattern, words in _SPOKEN.items())
    return next((match.expand(words) for match, words in found if match), name)


def _lines(check: Check) -> list[str]:
    """One that passes and still has something to do is a note."""
    mark = "FAIL" if not check.ok else "note" if check.remedy else "ok"
    name = _spoken(check.check)
    head = f"{mark:<4} {name}{f': {check.cause}' if check.cause else ''}"
    return [head, f"     {check.remedy}"] if check.remedy else [head]
