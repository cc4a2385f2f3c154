"""A host's format tells a timeline what each record means, and the timeline makes the steps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from pydantic import TypeAdapter, ValidationError

from approval_bot.capture import calls
from approval_bot.capture.projects import is_excluded
from approval_bot.capture.wrappings import own_words
from approval_bot.core.evidence.event import Call, is_unique
from approval_bot.core.times.moments import parse_moment
from approval_bot.hosts.transcripts.late_call import LateCall
from approval_bot.hosts.transcripts.steps import UNKNOWN_CALL, Called, Origin, Returned, Said, Step
from approval_bot.text.scrub import label

_REMEMBERED = 64


class ExcludedProject(Exception):
    """The agent session is in a project that the user keeps out. Read no further."""


@dataclass
class _OpenCall:
    call: Call
    order: int
    alias: str = ""


@dataclass(slots=True)
class Bookmark:
    """All that is needed to go on from the middle of a transcript. Cursors store these names."""

    session: str = ""
    folder: str = ""
    repository: str = ""
    at: datetime | None = None
    calls_made: int = 0
    waiting: dict[str, _OpenCall] = field(default_factory=dict)
    finished: list[str] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    """For the host's format."""


_BOOKMARK = TypeAdapter(Bookmark)


class Timeline:
    def __init__(self, bookmark: str, host: str, agent: str, exclude: Sequence[str]) -> None:
        try:
            self.bookmark = _BOOKMARK.validate_json(bookmark)
        except ValidationError:
            self.bookmark = Bookmark()
        self._host, self._agent, self._exclude = host, agent, exclude
        self._origin = self._locate()
        self._steps: list[Step] = []
        self._unknown: Counter[str] = Counter()
        self._allowed: set[tuple[str, str]] = set()

    def enter(
        self,
        session: object = None,
        folder: object = None,
        time: object = None,
        repository: str = "",
    ) -> None:
        """Say where and when the next step happens. What is not given stays as it was."""
        old = self.bookmark
        if (
            self._exclude
            and (place := (str(folder or old.folder), repository)) not in self._allowed
        ):
            if is_excluded(place[0], self._exclude, repository or old.repository):
                raise ExcludedProject
            self._allowed.add(place)
        if session and session != old.session and label(session) != old.session:
            self.bookmark = Bookmark(session=label(session), folder=old.folder, at=old.at)
            self._origin = self._locate()
        if folder and folder != old.folder:
            self.bookmark.folder, self.bookmark.repository = label(folder), label(repository)
            self._origin = self._locate()
        if time:
            self.bookmark.at = parse_moment(time)

    def knows(self, call_id: object) -> bool:
        return label(call_id) in self.bookmark.waiting or label(call_id) in self.bookmark.finished

    def waiting_call(self, call_id: object) -> Call:
        waiting = self.bookmark.waiting.get(label(call_id))
        return waiting.call if waiting else UNKNOWN_CALL

    def user_said(self, text: str, author: object = "", stopped: Call | None = None) -> None:
        """`text` is the message as the host recorded it, in whatever wrapping."""
        if words := own_words(text):
            self._steps.append(
                Said(self._origin, self._now(), "user", words, label(author), stopped)
            )
        elif text:
            self._steps.append(Said(self._origin, self._now(), "host", text))

    def agent_said(self, text: str) -> None:
        if text:
            self._steps.append(Said(self._origin, self._now(), "agent", text))

    def called(self, call_id: object, tool: object, arguments: object) -> None:
        mark, key, now = self.bookmark, label(call_id), self._now()
        if key in mark.finished:
            if is_unique(key):
                return
            mark.finished.remove(key)
        call = LateCall(label(tool), arguments)
        mark.calls_made += 1
        mark.waiting[key] = _OpenCall(call, mark.calls_made)
        if len(mark.waiting) > _REMEMBERED:
            del mark.waiting[next(iter(mark.waiting))]
        self._steps.append(Called(self._origin, now, key, mark.calls_made, call, arguments))

    def reported_as(self, call_id: object, other_id: object) -> None:
        if waiting := self.bookmark.waiting.get(label(call_id)):
            waiting.alias = label(other_id)

    def not_understood(self, kind: object) -> None:
        self._unknown[f"{self._host} {label(kind)[:60] or 'record with no type'}"] += 1

    def take_not_understood(self) -> Counter[str]:
        unknown, self._unknown = self._unknown, Counter()
        return unknown

    def forget(self, call_id: object) -> None:
        """The call only asked how another was doing, and has no outcome of its own."""
        self._finish(label(call_id))

    def succeeded(self, call_id: object, output: str) -> None:
        key, now = label(call_id), self._now()
        if ended := self._finish(key):
            step = Returned(
                *(self._origin, now, key, ended.order, ended.call, output),
                failed=False,
                reported_as=ended.alias,
            )
            self._steps.append(step)

    def failed(
        self,
        call_id: object,
        output: str,
        code: object = None,
        *,
        timed_out: bool = False,
        harmless: bool = False,
    ) -> None:
        key, now = label(call_id), self._now()
        if ended := self._finish(key):
            step = Returned(
                *(self._origin, now, key, ended.order, ended.call, output),
                failed=True,
                exit_code=calls.exit_code_of(code),
                timed_out=timed_out,
                harmless=harmless,
                reported_as=ended.alias,
            )
            self._steps.append(step)

    def take_steps(self) -> list[Step]:
        steps, self._steps = self._steps, []
        return steps

    def save(self) -> str:
        return _BOOKMARK.dump_json(self.bookmark, exclude_defaults=True).decode()

    def _locate(self) -> Origin:
        mark = self.bookmark
        return Origin(self._host, self._agent, mark.session, mark.folder, mark.repository)

    def _now(self) -> datetime:
        return self.bookmark.at or parse_moment(None)

    def _finish(self, key: str) -> _OpenCall | None:
        """The call that ends here, unless it has ended before: hosts report some results twice."""
        mark = self.bookmark
        if key in mark.finished:
            return None
        mark.finished.append(key)
        del mark.finished[: -_REMEMBERED - 1]
        return mark.waiting.pop(key, None) or _OpenCall(UNKNOWN_CALL, 0)


def text_of(content: object) -> str:
    """The words of a message, which is a string or a list of blocks."""
    if isinstance(content, list):
        texts = [block.get("text") if isinstance(block, dict) else block for block in content]
        return "\n".join([text for text in texts if isinstance(text, str)])
    return content if isinstance(content, str) else ""
