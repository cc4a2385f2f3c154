"""A remote agent's queue: an inbox of its own, which is emptied into the API.

The gateway takes a repeated letter or event once, so two processes may empty it at the same time.
"""

import json
import os
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from approval_bot.agent import letters
from approval_bot.agent.connection import Connection, TokenRefused, Unreachable
from approval_bot.agent.event_body import MAX_EVENTS, EventBody
from approval_bot.agent.letters import Proposing
from approval_bot.agent.settings import Remote
from approval_bot.capture import journal, outgoing
from approval_bot.capture.calls import json_object
from approval_bot.config import Settings
from approval_bot.core import gene
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.guard import Guard
from approval_bot.disk.files import write_whole
from approval_bot.disk.inbox import Inbox, Letter
from approval_bot.text.decoding import decode

BATCH_BYTES = 1 << 20
KEEP_SENT_EVENTS = 2 * 86400


@dataclass(frozen=True)
class Batch:
    file: str
    end: int
    events: list[dict[str, Any]]


@dataclass(frozen=True)
class Queue:
    inbox: Inbox

    @classmethod
    def of(cls, settings: Settings) -> "Queue":
        token = settings.group(Remote).api_token.get_secret_value()
        try:
            folder = Path(outgoing.folder_for(str(settings.inbox), token))
        except OSError as error:
            raise Refused(f"{error}.", "Set the token, or leave out the address.") from None
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return cls(Inbox(folder))

    def is_empty(self) -> bool:
        return not self.inbox.waiting() and next(self._batches(), None) is None

    def send_letters(self, connection: Connection) -> tuple[int, int]:
        """Oldest first, so that revisions keep their order. Counts those taken and refused."""
        taken = []
        for path in self.inbox.waiting():
            with suppress(FileNotFoundError):  # The other process has sent it.
                taken.append(self._send(connection, path))
        return taken.count(True), taken.count(False)

    def _send(self, connection: Connection, path: Path) -> bool:
        letter = None
        try:
            letter = self.inbox.read(path)
            self.inbox.write_receipt(*_post(connection, letter))
        except (Unreachable, TokenRefused):
            raise
        except Refused as refusal:
            if letter:
                self.inbox.write_receipt(letter.id, letters.refusal_receipt(letter, refusal))
            self.inbox.set_aside(path, str(refusal))
            return False
        path.unlink(missing_ok=True)
        return True

    def send_events(self, connection: Connection) -> int:
        sent = 0
        for batch in self._batches():
            if batch.events:
                sent += connection.post("/v1/events", "accepted", {"events": batch.events})[
                    "accepted"
                ]
            self._save_places({**self._places(), batch.file: batch.end})
        self._forget_old_events()
        return sent

    def _batches(self) -> Iterator[Batch]:
        folder = str(self.inbox.folder)
        for name in journal.names(folder):
            with suppress(FileNotFoundError), journal.open_file(folder, name) as file:
                end = file.seek(self._places().get(name, 0))
                while lines := _whole(file.readlines(BATCH_BYTES)[:MAX_EVENTS]):
                    end = file.seek(end + sum(map(len, lines)))
                    yield Batch(name, end, [*filter(None, map(_event, lines))])

    def _places(self) -> dict[str, int]:
        """How far each file of the journal has been sent."""
        with suppress(FileNotFoundError):
            return json_object((self.inbox.folder / ".sent").read_text(errors="replace"))
        return {}

    def _save_places(self, places: dict[str, int]) -> None:
        write_whole(self.inbox.folder / ".sent", json.dumps(places).encode())

    def _forget_old_events(self) -> None:
        places = self._places()
        for name, end in list(places.items()):
            path = self.inbox.folder / journal.FOLDER / name
            with suppress(FileNotFoundError):
                status = os.stat(path)
                if status.st_size > end or time.time() - status.st_mtime < KEEP_SENT_EVENTS:
                    continue
            del places[name]
            self._save_places(places)  # First, or a new file of that name would be skipped.
            path.unlink(missing_ok=True)


def _post(connection: Connection, letter: Letter) -> tuple[str, dict[str, Any]]:
    """The receipt's name and content."""
    if letter.type == letters.CHECKIN:
        return letters.ROUTE, connection.post("/v1/checkins", "route_ok", letter.fields)
    asked = Proposing.read(letter)
    if asked.kind not in _CONTENT:
        raise Refused(f"A {asked.kind[:40]!r} cannot be sent to a gateway.", "Propose it there.")
    body = {"id": letter.id, "kind": asked.kind, "reason": asked.reason, "targets": asked.targets}
    content = _CONTENT[asked.kind](asked, letter.bundle)
    return letter.id, connection.post("/v1/proposals", "hash", body | content)


def _skill_content(asked: Proposing, bundle: Bundle) -> dict[str, Any]:
    files = [
        {"path": file.path, "base64": b64encode(file.data).decode(), "executable": file.executable}
        for file in bundle
    ]
    return {"name": asked.name, "files": files}


def _gene_content(asked: Proposing, bundle: Bundle) -> dict[str, Any]:
    rule, file = gene.Rule.read(bundle), bundle.get(gene.TRIALS)
    parts = {"when": rule.when, "do": rule.do, "check": rule.check}
    return parts | {"project": asked.project, "trials": decode(file.data) if file else None}


def _guard_content(asked: Proposing, bundle: Bundle) -> dict[str, Any]:
    guard = Guard.read(bundle)
    return guard.match.fields() | {
        "say": guard.say,
        "always": guard.always,
        "project": asked.project,
    }


_CONTENT = {"skill": _skill_content, "gene": _gene_content, "guard": _guard_content}
"""The part of a request's body that differs by kind."""


def _whole(lines: list[bytes]) -> list[bytes]:
    return lines if not lines or lines[-1].endswith(b"\n") else lines[:-1]


def _event(line: bytes) -> dict[str, Any] | None:
    """None for a blank line, one that a crash cut short, and a record that is of no use there."""
    try:
        event = EventBody.model_validate_json(line)
    except ValidationError:
        return None
    return event.model_dump(mode="json", exclude_defaults=True)
