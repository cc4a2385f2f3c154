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


def _plain_file(file: Attachment) -> list[object]:
    return [file.name, base64.b64encode(file.data).decode(), file.picture, file.bundle, file.recipe]


def _file(name: str, data: str, picture: bool, bundle: str = "", recipe: str = "") -> Attachment:
    return Attachment(name, base64.b64decode(data), picture, bundle=bundle, recipe=recipe)


def dump_lines(lines: Sequence[Line]) -> str:
    return json.dumps(_plain(tuple(lines)))


def load_lines(text: str) -> tuple[Line, ...]:
    return tuple(_part(json.loads(text)))


def dump(message: Message) -> str:
    return json.dumps(
        {
            "lines": _plain(tuple(message.lines)),
            "buttons": [[astuple(button) for button in row] for row in message.buttons],
            "attachments": list(map(_plain_file, message.attachments)),
            "silent": message.silent,
            "on_reply": message.on_reply,
        }
    )


def load(text: str) -> Message:
    plain = json.loads(text)
    return Message(
        _part(plain["lines"]),
        tuple(tuple(Button(*button) for button in row) for row in plain["buttons"]),
        tuple(_file(*file) for file in plain["attachments"]),
        plain["silent"],
        plain["on_reply"],
    )
