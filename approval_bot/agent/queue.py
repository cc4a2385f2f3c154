"""A remote agent's queue: an inbox of its own, which is emptied into the API.

The gateway takes a repeated letter or event once, so two processes may empty it at the same time.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from approval_bot.agent import bodies
from approval_bot.agent.http import Client, TokenRefused, Unreachable
from approval_bot.agent.settings import Remote
from approval_bot.capture import journal, outgoing
from approval_bot.capture.calls import json_object
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.disk.files import write_whole
from approval_bot.disk.inbox import Inbox, Letter
from approval_bot.gateway.intake import checkins, letters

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

    def send_letters(self, client: Client) -> tuple[int, int]:
        """Oldest first, so that revisions keep their order. Counts those taken and refused."""
        taken = []
        for path in self.inbox.waiting():
            with suppress(FileNotFoundError):  # The other process has sent it.
                taken.append(self._send(client, path))
        return taken.count(True), taken.count(False)

    def _send(self, client: Client, path: Path) -> bool:
        letter = None
        try:
            letter = self.inbox.read(path)
            self.inbox.write_receipt(*_post(client, letter))
        except (Unreachable, TokenRefused):
            raise
        except Refused as refusal:
            if letter:
                self.inbox.write_receipt(letter.id, letters.refusal_receipt(letter, refusal))
            self.inbox.set_aside(path, str(refusal))
            return False
        path.unlink(missing_ok=True)
        return True

    def send_events(self, client: Client) -> int:
        sent = 0
        for batch in self._batches():
            if batch.events:
                sent += client.post("/v1/events", "accepted", {"events": batch.events})["accepted"]
            self._save_places({**self._places(), batch.file: batch.end})
        self._forget_old_events()
        return sent

    def _batches(self) -> Iterator[Batch]:
        folder = str(self.inbox.folder)
        for name in journal.names(folder):
            with suppress(FileNotFoundError), journal.open_file(folder, name) as file:
                end = file.seek(self._places().get(name, 0))
                while lines := _whole(file.readlines(BATCH_BYTES)[: bodies.MAX_EVENTS]):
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


def _post(client: Client, letter: Letter) -> tuple[str, dict[str, Any]]:
    """The receipt's name and content."""
    if letter.type == checkins.LETTER:
        return checkins.ROUTE, client.post("/v1/checkins", "route_ok", letter.fields)
    body = bodies.proposal_body(letters.unseal(letter), letter.id)
    return letter.id, client.post("/v1/proposals", "hash", body)


def _whole(lines: list[bytes]) -> list[bytes]:
    return lines if not lines or lines[-1].endswith(b"\n") else lines[:-1]


def _event(line: bytes) -> dict[str, Any] | None:
    """None for a blank line, one that a crash cut short, and a record that is of no use there."""
    try:
        event = bodies.EventBody.model_validate_json(line)
    except ValidationError:
        return None
    return event.model_dump(mode="json", exclude_defaults=True)
