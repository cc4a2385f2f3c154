"""What the API's requests and answers hold."""

from base64 import b64decode
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from approval_bot.agent.event_body import MAX_EVENTS, EventBody, Long, Short
from approval_bot.agent.letters import MAX_HOURS, Proposing
from approval_bot.capture.match import Match
from approval_bot.core import bundle as bundles
from approval_bot.core import gene
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.guard import MOST_PATTERNS, Guard
from approval_bot.core.naming import ID_PATTERN, new_id
from approval_bot.disk.inbox import Letter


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

    def letter(self, agent: str) -> Letter:
        bundle = Bundle.of(each.file() for each in self.files)
        bundles.check(bundle)
        return Proposing("skill", self.name, agent, self.reason, "", tuple(self.targets)).letter(
            bundle
        )


class GeneBody(_Proposed):
    kind: Literal["gene"]
    when: Long
    do: Long
    check: Long = ""
    project: Short = Field("", description="Apply the rule only in this folder.")
    trials: str | None = Field(None, max_length=1_000_000, description="A trials file's text.")

    def letter(self, agent: str) -> Letter:
        trials = None if self.trials is None else self.trials.encode()
        bundle = gene.Rule.of(self.when, self.do, self.check).bundle(trials)
        targets = tuple(self.targets)
        return Proposing("gene", "", agent, self.reason, self.project, targets).letter(bundle)


class GuardBody(_Proposed):
    """Give `command` or `tool`. Patterns are shell-style."""

    kind: Literal["guard"]
    say: Long
    command: Short = Field("", examples=["npm install *"])
    unquoted: Short = ""
    tool: Short = ""
    arguments: list[Short] = Field([], max_length=MOST_PATTERNS, examples=[["path=*.lock"]])
    unless: list[Short] = Field([], max_length=MOST_PATTERNS)
    always: bool = False
    project: Short = Field("", description="Apply the guard only in this folder.")

    def letter(self, agent: str) -> Letter:
        match = Match(**self.model_dump(include=set(Match.__slots__)))
        bundle = Guard.of(match, self.say, always=self.always).bundle()
        targets = tuple(self.targets)
        return Proposing("guard", "", agent, self.reason, self.project, targets).letter(bundle)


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
