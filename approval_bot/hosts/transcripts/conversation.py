"""One agent session, told step by step by a host's module, and the events that come of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ValidationError

from approval_bot.capture import calls
from approval_bot.capture.hook import feedback
from approval_bot.capture.projects import is_excluded, project_of
from approval_bot.core.evidence.event import (
    Call,
    Event,
    ToolUse,
    call_identity,
    feedback_identity,
    is_unique,
)
from approval_bot.core.evidence.reading import Reading
from approval_bot.core.times.moments import parse_moment
from approval_bot.hosts.transcripts.fixes import Unfixed
from approval_bot.text.scrub import label, scrub

_REMEMBERED = 64
_UNKNOWN = Call("", "{}")


class ExcludedProject(Exception):
    """The agent session is in a project that the user keeps out. Read no further."""


@dataclass
class _Waiting:
    call: Call
    order: int


class State(BaseModel):
    """All that has to be remembered to go on from the middle of a transcript."""

    session: str = ""
    folder: str = ""
    project: str = ""
    at: datetime | None = None
    calls_made: int = 0
    last_call: Call = _UNKNOWN
    waiting: dict[str, _Waiting] = {}
    finished: list[str] = []
    unfixed: list[Unfixed] = []
    notes: dict[str, str] = {}
    """For the host's module."""


class Conversation:
    def __init__(self, state: str, agent: str, exclude: Sequence[str]) -> None:
        try:
            self.state = State.model_validate_json(state)
        except ValidationError:
            self.state = State()
        self._agent = agent
        self._exclude = exclude
        self._events: dict[str, Event] = {}
        self._uses: dict[tuple[str, str], ToolUse] = {}
        self._failed_calls = 0

    def enter(self, session: object = None, folder: object = None, time: object = None) -> None:
        """Say where and when the next step happens. What is not given stays as it was."""
        if is_excluded(str(folder or self.state.folder), self._exclude):
            raise ExcludedProject
        if session and session != self.state.session and label(session) != self.state.session:
            old = self.state
            self.state = State(
                session=label(session), folder=old.folder, project=old.project, at=old.at
            )
        if folder and folder != self.state.folder:
            self.state.folder = label(folder)
            self.state.project = project_of(self.state.folder)
        if time:
            self.state.at = parse_moment(time)

    def knows(self, call_id: object) -> bool:
        return label(call_id) in self.state.waiting or label(call_id) in self.state.finished

    def waiting_call(self, call_id: object) -> Call:
        waiting = self.state.waiting.get(label(call_id))
        return waiting.call if waiting else _UNKNOWN

    def call(self, call_id: object, tool: object, arguments: object) -> None:
        state, key, now = self.state, label(call_id), self._now()
        if key in state.finished:
            if is_unique(key):
                return
            state.finished.remove(key)
        state.calls_made += 1
        state.last_call = call = Call(label(tool), calls.describe(arguments))
        state.waiting[key] = _Waiting(call, state.calls_made)
        if len(state.waiting) > _REMEMBERED:
            del state.waiting[next(iter(state.waiting))]
        use = self._uses.get((state.session, call.tool)) or ToolUse(
            session=state.session,
            tool=call.tool,
            agent=self._agent,
            project=state.project,
            first=now,
            last=now,
        )
        self._uses[state.session, call.tool] = replace(use, last=max(use.last, now))

    def forget(self, call_id: object) -> None:
        """The call only asked how another was doing, and has no outcome of its own."""
        self._finish(label(call_id))

    def succeeded(self, call_id: object) -> None:
        if waiting := self._finish(label(call_id)):
            for unfixed in self.state.unfixed:
                if event := unfixed.offer(waiting.call, waiting.order):
                    self._events[event.identity] = event
            self._forget_old_failures()

    def failed(self, call_id: object, output: str, code: object = None, reason: str = "") -> None:
        """`reason` is the host's own mark that the call should be set aside."""
        call = self.waiting_call(call_id)
        fields = calls.failure(call.tool, call.arguments, output, code)
        self.record_failure(call_id, fields | {"set_aside": reason or fields["set_aside"]})

    def record_failure(self, call_id: object, fields: dict[str, Any]) -> None:
        state, key = self.state, label(call_id)
        identity = call_identity(state.session, key, fields["signal"])
        event = self._event(identity, call_id=key, **fields)
        if not self._finish(key):
            return
        self._failed_calls += 1
        self._events[identity] = event
        if not event.set_aside:
            for unfixed in state.unfixed:
                unfixed.failed_again(Call(event.tool, event.arguments), state.calls_made)
            state.unfixed.append(Unfixed(event, state.calls_made))
        self._forget_old_failures()

    def user(self, text: str, author: object = "") -> None:
        if fields := feedback(text):
            self._feedback(fields, self.state.last_call, author)

    def objection(self, text: str, stopped: Call) -> None:
        """What the user said on stopping a call corrects it, whatever the words."""
        signal = scrub(" ".join(text.split()), calls.CONTEXT_LIMIT)
        self._feedback({"type": "correction", "source": "user_nlp", "signal": signal}, stopped, "")

    def reading(self, source: str) -> Reading:
        """Hand over what was found since the last reading."""
        reading = Reading(
            source=source,
            events=list(self._events.values()),
            uses=list(self._uses.values()),
            failed_calls=self._failed_calls,
        )
        self._events, self._uses, self._failed_calls = {}, {}, 0
        return reading

    def save(self) -> str:
        return self.state.model_dump_json(exclude_defaults=True)

    def _feedback(self, fields: dict[str, Any], about: Call, author: object) -> None:
        identity = feedback_identity(self.state.session, self._now(), fields["signal"])
        self._events[identity] = self._event(
            identity,
            context=calls.subject(about.tool, about.arguments),
            tool=about.tool,
            arguments=about.arguments if about.tool else "",
            author=label(author),
            **fields,
        )

    def _event(self, identity: str, **fields: Any) -> Event:
        return Event(
            identity=identity,
            at=self._now(),
            agent=self._agent,
            session=self.state.session,
            project=self.state.project,
            **fields,
        )

    def _now(self) -> datetime:
        return self.state.at or parse_moment(None)

    def _finish(self, key: str) -> _Waiting | None:
        """The call that ends here, unless it has ended before: hosts report some results twice."""
        if key in self.state.finished:
            return None
        self.state.finished = [*self.state.finished[-_REMEMBERED:], key]
        return self.state.waiting.pop(key, _Waiting(_UNKNOWN, 0))

    def _forget_old_failures(self) -> None:
        state = self.state
        state.unfixed = [u for u in state.unfixed[-8:] if u.is_open(state.calls_made)]


def text_of(content: object) -> str:
    """The words of a message, which is a string or a list of blocks."""
    if isinstance(content, list):
        texts = (block.get("text") if isinstance(block, dict) else block for block in content)
        return "\n".join(text for text in texts if isinstance(text, str))
    return content if isinstance(content, str) else ""
