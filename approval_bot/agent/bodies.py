"""What requests and answers hold. The server checks with these, and the client writes with them."""

from base64 import b64decode, b64encode
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from approval_bot.capture import calls
from approval_bot.core import bundle as bundles
from approval_bot.core import gene
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.naming import ID_PATTERN, new_id
from approval_bot.core.proposal import Draft
from approval_bot.core.times.clock import stamp
from approval_bot.gateway.intake.checkins import MAX_HOURS
from approval_bot.text.decoding import decode
from approval_bot.text.scrub import scrub

MAX_EVENTS = 200
MAX_ARGUMENTS = 20_000

Short = Annotated[str, Field(max_length=400)]
Long = Annotated[str, Field(max_length=calls.SIGNAL_LIMIT)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class FileBody(_Strict):
    """Give `text` or `base64`."""

    path: str = Field(max_length=4096, examples=["SKILL.md"])
    text: str | None = Field(None, max_length=bundles.MAX_BYTES)
    base64: str | None = None
    executable: bool = False

    @model_validator(mode="after")
    def _one_content(self) -> Self:
        if (self.text is None) == (self.base64 is None):
            raise ValueError("give either text or base64")
        return self

    def file(self) -> File:
        if self.text is not None:
            return File(self.path, self.text.encode(), self.executable)
        try:
            data = b64decode("".join((self.base64 or "").split()), validate=True)
        except ValueError:
            raise Refused(f"{self.path[:200]!r}: it is not base64.", "Encode it again.") from None
        return File(self.path, data, self.executable)


class _Proposed(_Strict):
    id: str = Field(
        default_factory=new_id,
        pattern=f"^{ID_PATTERN}$",
        description="Optional. A random id of your own, so that the request is safe to repeat.",
    )
    reason: Long = ""
    targets: list[Short] = Field([], max_length=100)


class SkillBody(_Proposed):
    kind: Literal["skill"]
    name: Short = Field("", description="Used if SKILL.md gives none.")
    files: list[FileBody] = Field(max_length=bundles.MAX_FILES)

    def draft(self) -> Draft:
        bundle = Bundle.of(each.file() for each in self.files)
        bundles.check(bundle)
        return Draft("skill", bundle, self.name, reason=self.reason, targets=tuple(self.targets))


class GeneBody(_Proposed):
    kind: Literal["gene"]
    when: Long
    do: Long
    check: Long = ""
    project: Short = Field("", description="Apply the rule only in this folder.")
    trials: str | None = Field(None, max_length=1_000_000, description="A trials file's text.")

    def draft(self) -> Draft:
        trials = None if self.trials is None else self.trials.encode()
        bundle = gene.Rule.of(self.when, self.do, self.check).bundle(trials)
        targets = tuple(self.targets)
        return Draft("gene", bundle, reason=self.reason, targets=targets, project=self.project)


def proposal_body(draft: Draft, proposal_id: str) -> dict[str, Any]:
    body = {"id": proposal_id, "kind": draft.kind, "reason": draft.reason, "targets": draft.targets}
    if draft.kind == "skill":
        files = [
            {
                "path": file.path,
                "base64": b64encode(file.data).decode(),
                "executable": file.executable,
            }
            for file in draft.bundle
        ]
        return {**body, "name": draft.name, "files": files}
    rule, file = gene.Rule.read(draft.bundle), draft.bundle.get(gene.TRIALS)
    trials = decode(file.data) if file else None
    parts = {"when": rule.when, "do": rule.do, "check": rule.check}
    return {**body, **parts, "project": draft.project, "trials": trials}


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
    record: Literal["call", "feedback", "use"] | None = Field(
        None, description="This and the fields after it come from `approval-bot hook`."
    )
    call_id: Short = ""
    arguments: str = ""
    exit_code: int | None = Field(None, gt=-(2**40), lt=2**40)
    set_aside: Short = ""
    author: Short = ""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.record != "use" and not (self.type and self.signal.strip()):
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


class EventsBody(_Strict):
    events: list[EventBody] = Field(max_length=MAX_EVENTS)


class CheckinBody(_Strict):
    name: str = Field(min_length=1, max_length=64)
    note: Long = ""
    every: float = Field(24, ge=0, le=MAX_HOURS, description="Hours until the next; 0 to stop.")


class Receipt(BaseModel):
    """What `approval-bot show --json` prints. Fields and statuses may be added."""

    model_config = ConfigDict(extra="allow")

    id: str
    kind: str
    name: str
    agent: str
    status: str = Field(examples=["pending", "installed", "rejected", "superseded"])
    created_at: str
    overdue: bool
    warnings: list[dict[str, Any]]
    loaded: bool | None
    targets: list[str]
    replaced_by: str | None
    decision_reason: str | None


class Accepted(BaseModel):
    accepted: int


class RouteState(BaseModel):
    route_ok: bool
    cause: str
    remedy: str
    pending: int
    as_of: str


class Health(BaseModel):
    ok: bool
    route_ok: bool = Field(description="Whether cards reach the approver.")


class Problem(BaseModel):
    cause: str
    remedy: str
