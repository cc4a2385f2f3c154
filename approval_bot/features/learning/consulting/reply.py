"""The form of the model's reply, which is read one lesson at a time."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field, ValidationError, field_validator
from pydantic_core.core_schema import ValidatorFunctionWrapHandler

from approval_bot.core.evidence.trial_cases import MAX_DRAFTED, Case
from approval_bot.llm.replies import Sentence, Text, json_object

_OPENING = re.compile(r'\{\s*"(?:about|rule|everywhere|skill|cases)"')
_LONGEST = 100_000


class WrittenSkill(BaseModel):
    name: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=64)
    description: Sentence = Field(max_length=1024)
    body: Text


class Written(BaseModel):
    about: list[int] = Field(min_length=1)
    rule: Sentence | None = None
    everywhere: bool = False
    skill: WrittenSkill | None = None
    cases: list[Case] = []

    @field_validator("cases", mode="wrap")
    @classmethod
    def _are_optional(cls, value: Any, read: ValidatorFunctionWrapHandler) -> Any:
        """Bad cases must not cost a good lesson: the budget allows no second call."""
        try:
            return read(value)[:MAX_DRAFTED]
        except ValidationError:
            return []


class Reply(BaseModel):
    lessons: list[Written]


SCHEMA = Reply.model_json_schema()


def lessons_in(text: str) -> Iterator[Written]:
    """Each counts though its neighbour is unsound, or the reply breaks off after it."""
    for opening in _OPENING.finditer(text, 0, _LONGEST):
        with suppress(ValueError, RecursionError):
            yield _read(json.JSONDecoder().raw_decode(text, opening.start())[0])


def _read(fields: dict[str, Any]) -> Written:
    """One that is unsound keeps only its topics, which are then known to have got no rule."""
    try:
        return Written.model_validate(fields)
    except ValidationError:
        return Written.model_validate({"about": fields.get("about")})


def is_whole(text: str) -> bool:
    """Only then does a topic that it leaves out mean that there is nothing to learn."""
    start = re.search(r'\{\s*"lessons"', text)
    found = json_object(text[start.start() :]) if start else None
    return found is not None and isinstance(found["lessons"], list)
