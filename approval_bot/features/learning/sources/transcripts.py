"""The events in a transcript's steps: failed calls, what fixed them, and the user's feedback."""

import os
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter, ValidationError

from approval_bot.capture import calls
from approval_bot.capture.hook import feedback
from approval_bot.capture.projects import lies_in, project_of
from approval_bot.core.evidence.event import (
    Call,
    Event,
    ToolUse,
    Typed,
    call_identity,
    feedback_identity,
    identity_of,
)
from approval_bot.core.evidence.reading import Reading
from approval_bot.features.learning.sources.fixes import Unfixed
from approval_bot.features.learning.sources.unmarked import hidden_failure
from approval_bot.hosts.transcripts.passage import Passage
from approval_bot.hosts.transcripts.steps import UNKNOWN_CALL, Called, Origin, Returned, Said, Step
from approval_bot.text.scrub import scrub

_MOST_UNFIXED = 8
_LONGEST_MESSAGE = 1500
_LONGEST_REMARK = 300


@dataclass(slots=True)
class _SoFar:
    """What earlier steps of the agent session mean for later ones. Cursors store these names."""

    session: str = ""
    folder: str = ""
    project: str = ""
    begun: bool = False
    calls_made: int = 0
    last_call: Call = UNKNOWN_CALL
    unfixed: list[Unfixed] = field(default_factory=list)


_SO_FAR = TypeAdapter(_SoFar)


def read(passage: Passage) -> Reading:
    cursor = passage.cursor
    # A cursor with nothing `kept` is of the first release, which had it all in `state`.
    finder = _EventFinder(cursor.kept or cursor.state)
    for step in passage.steps:
        finder.take(step)
    if passage.problem:
        return Reading(source=passage.source, problem=passage.problem)
    cursor.kept = _SO_FAR.dump_json(finder.so_far, exclude_defaults=True).decode()
    return Reading(
        source=passage.source,
        cursor=cursor.dump(),
        events=list(finder.events.values()),
        uses=finder.uses(),
        typed=finder.typed,
        heard=finder.heard,
        repositories=finder.repositories,
        bad_lines=passage.bad_lines,
        not_understood=passage.not_understood,
        failed_calls=finder.failed_calls,
        unmarked_failures=finder.unmarked_failures,
    )


class _EventFinder:
    def __init__(self, kept: str) -> None:
        try:
            self.so_far = _SO_FAR.validate_json(kept)
        except ValidationError:
            self.so_far = _SoFar()
        self.events: dict[str, Event] = {}
        self.typed: list[Typed] = []
        self.heard: list[tuple[str, datetime]] = []
        self.repositories: dict[str, str] = {}
        self.failed_calls = 0
        self.unmarked_failures = 0
        self._first_uses: dict[tuple[str, str], ToolUse] = {}
        self._last_used: dict[tuple[str, str], datetime] = {}

    def uses(self) -> list[ToolUse]:
        return [replace(use, last=self._last_used[key]) for key, use in self._first_uses.items()]

    def take(self, step: Step) -> None:
        self._enter(step.origin)
        match step:
            case Called():
                self._called(step)
            case Returned() if step.failed:
                self.failed_calls += 1
                self._failed(step)
            case Returned() if error := hidden_failure(step.call, step.output):
                self.unmarked_failures += 1
                self._failed(replace(step, output=error))
            case Returned():
                self._succeeded(step)
            case Said() if step.speaker == "user":
                self._user_said(step)
            case Said() if step.speaker == "agent":
                self._agent_said(step)
            case Said() if step.speaker == "host":
                self.heard.append((step.origin.session, step.at))
                return
        if not self.so_far.begun:
            self.so_far.begun = True

    def _enter(self, origin: Origin) -> None:
        old = self.so_far
        if origin.session != old.session:
            self.so_far = _SoFar(session=origin.session, folder=old.folder, project=old.project)
        if origin.folder != old.folder:
            # A subfolder that is gone has no repository above it to be found.
            gone_into = self.so_far.begun and old.project and lies_in(origin.folder, old.project)
            if not gone_into or os.path.exists(origin.folder):
                self.so_far.project = project_of(origin.folder)
            self.so_far.folder = origin.folder
            if origin.repository:
                self.repositories[self.so_far.project] = origin.repository

    def _called(self, step: Called) -> None:
        self.so_far.calls_made, self.so_far.last_call = step.number, step.call
        key = session, tool = step.origin.session, step.call.tool
        if key not in self._first_uses:
            self._first_uses[key] = ToolUse(
                session=session,
                tool=tool,
                agent=step.origin.agent,
                project=self.so_far.project,
                first=step.at,
                last=step.at,
            )
        if step.at > self._last_used.setdefault(key, step.at):
            self._last_used[key] = step.at

    def _succeeded(self, step: Returned) -> None:
        for unfixed in self.so_far.unfixed:
            if event := unfixed.offer(step.call, step.number):
                self.events[event.identity] = event
        self._forget_old_failures()

    def _failed(self, step: Returned) -> None:
        call, so_far = step.call, self.so_far
        fields = calls.failure(
            call.tool, call.arguments, step.output, step.exit_code, harmless=step.harmless
        )
        if step.timed_out:
            fields["set_aside"] = "timeout"
        identity = call_identity(
            step.origin.session, step.reported_as or step.call_id, fields["signal"]
        )
        event = self._add(step, identity, call_id=step.call_id, **fields)
        if not event.set_aside:
            for unfixed in so_far.unfixed:
                unfixed.failed_again(call, so_far.calls_made)
            so_far.unfixed.append(Unfixed(event, so_far.calls_made))
        self._forget_old_failures()

    def _agent_said(self, step: Said) -> None:
        """Its first words after a failure often give the cause."""
        for unfixed in self.so_far.unfixed:
            if not unfixed.event.next_words and self.so_far.calls_made - unfixed.order <= 1:
                unfixed.event = replace(unfixed.event, next_words=scrub(step.text, _LONGEST_REMARK))
                self.events[unfixed.event.identity] = unfixed.event

    def _user_said(self, step: Said) -> None:
        fields = _correction(step.text) if step.stopped else feedback(step.text)
        event = self._feedback(step, fields).identity if fields else ""
        session, text = step.origin.session, scrub(step.text, _LONGEST_MESSAGE)
        # A resumed agent session repeats its parent's messages, to the millisecond.
        identity = identity_of("" if step.at.microsecond else session, step.at, text)
        where = (step.origin.agent, session, self.so_far.project)
        self.typed.append(Typed(identity, step.at, *where, text, not self.so_far.begun, event))
        self.heard.append((session, step.at))

    def _feedback(self, step: Said, fields: dict[str, Any]) -> Event:
        about = step.stopped or self.so_far.last_call
        return self._add(
            step,
            feedback_identity(step.origin.session, step.at, fields["signal"]),
            context=calls.subject(about.tool, about.arguments),
            tool=about.tool,
            arguments=about.arguments if about.tool else "",
            author=step.author,
            **fields,
        )

    def _add(self, step: Step, identity: str, **fields: Any) -> Event:
        self.events[identity] = Event(
            identity=identity,
            at=step.at,
            agent=step.origin.agent,
            session=step.origin.session,
            project=self.so_far.project,
            **fields,
        )
        return self.events[identity]

    def _forget_old_failures(self) -> None:
        so_far = self.so_far
        if so_far.unfixed:
            latest = so_far.unfixed[-_MOST_UNFIXED:]
            so_far.unfixed = [one for one in latest if one.is_open(so_far.calls_made)]


def _correction(text: str) -> dict[str, Any]:
    """What the user said on stopping a call corrects it, whatever the words."""
    signal = scrub(" ".join(text.split()), calls.CONTEXT_LIMIT)
    return {"type": "correction", "source": "user_nlp", "signal": signal}
