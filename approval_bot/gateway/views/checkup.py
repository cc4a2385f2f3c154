"""What `doctor` prints."""

from collections.abc import Sequence

from approval_bot.core.review.visible import visible
from approval_bot.core.route import Check
from approval_bot.core.target import DEFAULT
from approval_bot.gateway.views.notices import WHERE_TO_APPROVE

_SPOKEN = {"route": "phone", f"target {DEFAULT}": "default folders for skills and rules"}
_ONLY_THE_PHONE = (
    "Only the phone is missing. That counts as a failure (exit code 1), because nothing tells\n"
    "you when a proposal waits. All else works without one:\n"
    f"{WHERE_TO_APPROVE}."
)


def report(checks: Sequence[Check], *, has_phone: bool) -> str:
    lines = [line for check in checks for line in _lines(check)]
    if not has_phone and [each.check for each in checks if not each.ok] == ["route"]:
        lines += ["", _ONLY_THE_PHONE]
    return visible("\n".join(lines))


def _lines(check: Check) -> list[str]:
    """One that passes and still has something to do is a note."""
    mark = "FAIL" if not check.ok else "note" if check.remedy else "ok"
    name = _SPOKEN.get(check.check, check.check.replace("target ", "folders of ", 1))
    head = f"{mark:<4} {name}{f': {check.cause}' if check.cause else ''}"
    return [head, f"     {check.remedy}"] if check.remedy else [head]
