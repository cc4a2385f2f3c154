"""Messages as JSON, so that they can wait in the database."""

import base64
import json
from collections.abc import Sequence
from dataclasses import asdict, astuple
from typing import Any

from approval_bot.core.message import (
    Attachment,
    Bold,
    Button,
    Excerpt,
    Fold,
    Line,
    Link,
    Message,
    Quote,
    Theirs,
)

_PARTS = {part.__name__.lower(): part for part in (Bold, Theirs, Quote, Excerpt, Link)}


def _plain(part: Any) -> Any:
    if isinstance(part, str):
        return part
    if isinstance(part, tuple):
        return [_plain(inner) for inner in part]
    if isinstance(part, Fold):
        return {"is": "fold", "title": part.title, "lines": _plain(tuple(part.lines))}
    return {"is": type(part).__name__.lower(), **asdict(part)}


def _part(plain: Any) -> Any:
    if isinstance(plain, str):
        return plain
    if isinstance(plain, list):
        return tuple(_part(inner) for inner in plain)
    if plain["is"] == "fold":
        return Fold(plain["title"], _part(plain["lines"]))
    return _PARTS[plain.pop("is")](**plain)


def dump_lines(lines: Sequence[Line]) -> str:
    return json.dumps(_plain(tuple(lines)))


def load_lines(text: str) -> tuple[Line, ...]:
    return tuple(_part(json.loads(text)))


def dump(message: Message) -> str:
    files = [[a.name, base64.b64encode(a.data).decode(), a.picture] for a in message.attachments]
    return json.dumps(
        {
            "lines": _plain(tuple(message.lines)),
            "buttons": [[astuple(button) for button in row] for row in message.buttons],
            "attachments": files,
            "silent": message.silent,
            "on_reply": message.on_reply,
        }
    )


def load(text: str) -> Message:
    plain = json.loads(text)
    files = plain["attachments"]
    return Message(
        _part(plain["lines"]),
        tuple(tuple(Button(*button) for button in row) for row in plain["buttons"]),
        tuple(Attachment(name, base64.b64decode(data), picture) for name, data, picture in files),
        plain["silent"],
        plain["on_reply"],
    )
