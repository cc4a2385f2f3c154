"""A call whose arguments are redacted only if something looks at them."""

from functools import cached_property

from approval_bot.capture import calls
from approval_bot.core.evidence.event import Call
from approval_bot.hosts.transcripts.lines import MISSHAPEN


class LateCall(Call):
    """Most calls succeed and are forgotten, and redacting them costs as much as parsing them.

    It is stored, copied and compared as the `Call` that it stands for.
    """

    _raw: object

    def __init__(self, tool: str, arguments: object) -> None:
        object.__setattr__(self, "tool", tool)
        object.__setattr__(self, "_raw", arguments)

    @cached_property
    def arguments(self) -> str:
        try:
            return calls.describe(vars(self).pop("_raw"))
        except MISSHAPEN:
            return "{}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Call):
            return NotImplemented
        return self.tool == other.tool and self.arguments == other.arguments

    __hash__ = Call.__hash__
