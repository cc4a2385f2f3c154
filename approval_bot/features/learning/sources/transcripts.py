"""The events in a transcript's steps: failed calls, what fixed them, and the user's feedback."""

from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ValidationError

from approval_bot.capture import calls
from approval_bot.capture.hook import feedback
from approval_bot.capture.projects import project_of
from approval_bot.core.evidence.event import Call, Event, ToolUse, call_identity, feedback_identity
from approval_bot.core.evidence.reading import Reading
from approval_bot.features.learning.sources.fixes import Unfixed
from approval_bot.hosts.transcripts.passage import Passage
from approval_bot.hosts.transcripts.steps import UNKNOWN_CALL, Called, Origin, Returned, Said, Step
from approval_bot.text.scrub import scrub

_MOST_UNFIXED = 8


class _SoFar(BaseModel):
    """What earlier steps of the agent session mean for later ones. Cursors store these names."""

    session: str = ""
    folder: str = ""
    project: str = ""
    calls_made: int = 0
    last_call: Call = UNKNOWN_CALL
    unfixed: list[Unfixed] = []


def read(passage: Passage) -> Reading:
    cursor = passage.cursor
    # A cursor with nothing `kept` is of the first release, which had it all in `state`.
    finder = _EventFinder(cursor.kept or cursor.state)
    for step in passage.steps:
        finder.take(step)
    if passage.problem:
        return Reading(source=passage.source, problem=passage.problem)
    cursor.kept = finder.so_far.model_dump_json(exclude_defaults=True)
    return Reading(
        source=passage.source,
        cursor=cursor.dump(),
        events=list(finder.events.values()),
        uses=list(finder.uses.values()),
        bad_lines=passage.bad_lines,
        failed_calls=finder.failed_calls,
    )


class _EventFinder:
    def __init__(self, kept: str) -> None:
        try:
            self.so_far = _SoFar.model_validate_json(kept)
        except ValidationError:
            self.so_far = _SoFar()
        self.events: dict[str, Event] = {}
        self.uses: dict[tuple[str, str], ToolUse] = {}
        self.failed_calls = 0

    def take(self, step: Step) -> None:
        self._enter(step.origin)
        match step:
            case Called():
                self._called(step)
            case Returned() if step.failed:
                self._failed(step)
            case Returned():
                self._succeeded(step)
            case Said() if step.speaker == "user":
                self._user_said(step)

    def _enter(self, origin: Origin) -> None:
        old = self.so_far
        if origin.session != old.session:
            self.so_far = _SoFar(session=origin.session, folder=old.folder, project=old.project)
        if origin.folder != old.folder:
            self.so_far.folder, self.so_far.project = origin.folder, project_of(origin.folder)

    def _called(self, step: Called) -> None:
        self.so_far.calls_made, self.so_far.last_call = step.number, step.call
        session, tool = step.origin.session, step.call.tool
        use = self.uses.get((session, tool)) or ToolUse(
            session=session,
            tool=tool,
            agent=step.origin.agent,
            project=self.so_far.project,
            first=step.at,
            last=step.at,
        )
        self.uses[session, tool] = replace(use, last=max(use.last, step.at))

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
        identity = call_identity(step.origin.session, step.call_id, fields["signal"])
        event = self._add(step, identity, call_id=step.call_id, **fields)
        self.failed_calls += 1
        if not event.set_aside:
            for unfixed in so_far.unfixed:
                unfixed.failed_again(call, so_far.calls_made)
            so_far.unfixed.append(Unfixed(event, so_far.calls_made))
        self._forget_old_failures()

    def _user_said(self, step: Said) -> None:
        fields = _correction(step.text) if step.stopped else feedback(step.text)
        if not fields:
            return
        about = step.stopped or self.so_far.last_call
        self._add(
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
