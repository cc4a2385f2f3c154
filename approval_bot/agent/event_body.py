"""An event as the API takes it. A remote agent's queue sends only those that fit."""

from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from approval_bot.capture import calls
from approval_bot.core.times.clock import stamp
from approval_bot.text.scrub import scrub

MAX_EVENTS = 200
MAX_ARGUMENTS = 20_000

Short = Annotated[str, Field(max_length=400)]
Long = Annotated[str, Field(max_length=calls.SIGNAL_LIMIT)]


class EventBody(BaseModel):
    """A failure or a piece of feedback. Other fields, `agent` among them, are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    type: Literal["error", "correction", "positive", "requery", "pattern"] | None = None
    signal: Long = Field("", description="The error, or the user's words.")
    source: Long = ""
    context: Long = ""
    hint: Long = ""
    session: Long = ""
    tool: Long = ""
    category: Long = ""
    project: Long = ""
    ts: AwareDatetime | None = Field(None, description="Give it, and a repeat counts once.")
    uid: Short = Field("", description="Tells apart events that are otherwise the same.")
    record: Literal["call", "feedback", "use", "stop", "retry"] | None = Field(
        None, description="This and the fields after it come from `approval-bot hook`."
    )
    call_id: Short = ""
    arguments: str = ""
    exit_code: int | None = Field(None, gt=-(2**40), lt=2**40)
    set_aside: Short = ""
    author: Short = ""
    guard: Short = ""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.record not in ("use", "stop", "retry") and not (self.type and self.signal.strip()):
            raise ValueError("give a type and a signal")
        return self

    def as_record(self, agent: str) -> dict[str, Any]:
        """For the journal. A caller other than our own commands has removed no secrets."""
        fields = self.model_dump(exclude={"ts", "arguments"})
        for name, value in fields.items():
            fields[name] = scrub(value, calls.SIGNAL_LIMIT) if isinstance(value, str) else value
        arguments = (
            calls.describe(self.arguments) if 0 < len(self.arguments) <= MAX_ARGUMENTS else ""
        )
        return {**fields, "arguments": arguments, "agent": agent, "ts": self.ts and stamp(self.ts)}
