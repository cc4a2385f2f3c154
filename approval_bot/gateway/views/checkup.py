"""What `doctor` prints."""

from collections.abc import Sequence

from approval_bot.core.review.visible import visible
from approval_bot.core.route import Check
from approval_bot.core.target import DEFAULT

_SPOKEN = {"route": "phone", f"target {DEFAULT}": "default folders for skills and rules"}
_NO_PHONE = "none phone: It is optional, and `approval-bot setup` adds one."
_ALL_ELSE_IS_WELL = (
    "All else is well. The exit code is 1 only to tell scripts that no card reaches a phone.",
    "Next, run `approval-bot pending` to see what waits for you.",
)
_OTHERS_FAIL = "Mend what is marked FAIL. You can go on without a phone."


def report(checks: Sequence[Check], *, wants_phone: bool) -> str:
    """Someone who went on without a phone has nothing to mend, and needs no running bot."""
    if wants_phone:
        return visible("\n".join(line for check in checks for line in _lines(check)))
    rest = [each for each in checks if each.check not in ("route", "bot")]
    verdict = _ALL_ELSE_IS_WELL if all(each.ok for each in rest) else (_OTHERS_FAIL,)
    lines = (line for check in rest for line in _lines(check))
    return visible("\n".join([_NO_PHONE, *lines, "", *verdict]))


def _lines(check: Check) -> list[str]:
    """One that passes and still has something to do is a note."""
    mark = "FAIL" if not check.ok else "note" if check.remedy else "ok"
    name = _SPOKEN.get(check.check, check.check.replace("target ", "folders of ", 1))
    head = f"{mark:<4} {name}{f': {check.cause}' if check.cause else ''}"
    return [head, f"     {check.remedy}"] if check.remedy else [head]
