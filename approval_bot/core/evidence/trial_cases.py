"""A gene's trial cases: their file, and how a call is scored."""

import json
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from approval_bot.core.errors import Refused
from approval_bot.core.quoting import faults

MAX_CASES = 10
MAX_DRAFTED = 2

HOW_TO_DRAFT = f"""\
A trial case tests whether a rule changes an agent's first tool call. \
Give a rule at most {MAX_DRAFTED}. \
Each has a request that a user might make, which tempts the mistake and does not hint at the rule; \
the tool's definition, which does not give the rule away either; and what the right arguments \
look like. Accept every right call and no wrong one. Give none if the rule cannot be seen in the \
arguments of a single call."""

_Piece = Annotated[str, Field(min_length=1)]
_REMEDY = 'Write a list of {"request", "tool", "expect"} objects; docs/models.md has an example.'


class Tool(BaseModel):
    name: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    description: str = ""
    parameters: dict[str, Any] = Field(description="A JSON schema of type object.")

    @model_validator(mode="before")
    @classmethod
    def _as_pasted_from_an_api_request(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        inner = value.get("function")
        tool = inner if isinstance(inner, dict) else value
        schema = tool.get("parameters") or tool.get("input_schema") or tool.get("inputSchema")
        return tool | {"parameters": schema or {}, "description": tool.get("description") or ""}


class Match(BaseModel):
    """What one argument must look like. Every test that is given must hold."""

    model_config = ConfigDict(extra="forbid")

    equals: Any = None
    contains: _Piece | list[_Piece] = []
    lacks: _Piece | list[_Piece] = []
    # A glob, because a regular expression from an agent could run for ever.
    like: _Piece = Field("*", description="A shell-style pattern for the whole value.")
    absent: Literal[True] | None = None

    @model_validator(mode="before")
    @classmethod
    def _a_plain_value_is_an_exact_match(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"equals": value}

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("give equals, contains, lacks, like or absent")
        if self.absent and len(self.model_fields_set) > 1:
            raise ValueError("an absent argument can meet no other test")
        return self

    def holds(self, arguments: Mapping[str, Any], name: str) -> bool:
        if self.absent or name not in arguments:
            return bool(self.absent) and arguments.get(name) is None
        value = arguments[name]
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        return (
            ("equals" not in self.model_fields_set or _same(value, self.equals))
            and all(piece in text for piece in _listed(self.contains))
            and not any(piece in text for piece in _listed(self.lacks))
            and fnmatchcase(text, self.like)
        )


class Case(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    request: str = Field(min_length=1, max_length=4000)
    tool: Tool
    expect: dict[str, Match] = Field(min_length=1, description="By the name of the argument.")

    @model_validator(mode="after")
    def _expects_arguments_of_its_tool(self) -> Self:
        known = self.tool.parameters.get("properties")
        if not isinstance(known, dict):
            raise ValueError("the tool's parameters must be a JSON schema with properties")
        for name, match in self.expect.items():
            if name not in known and not match.absent:
                raise ValueError(f"{name!r} is expected, but is not a parameter of the tool")
        return self

    def accepts(self, arguments: Mapping[str, Any]) -> bool:
        return all(match.holds(arguments, name) for name, match in self.expect.items())


_CASES = TypeAdapter[list[Case]](Annotated[list[Case], Field(min_length=1, max_length=MAX_CASES)])


def read_cases(data: bytes) -> list[Case]:
    try:
        found = json.loads(data)
        json.dumps(found, ensure_ascii=False).encode()  # An escape can spell half a character.
    except (ValueError, RecursionError) as error:
        raise Refused(f"The trial cases are not JSON in UTF-8 ({error}).", _REMEDY) from None
    try:
        return _CASES.validate_python([found] if isinstance(found, dict) else found)
    except ValidationError as error:
        raise Refused(f"The trial cases cannot be used: {faults(error)}.", _REMEDY) from None


def write_cases(cases: Sequence[Case]) -> bytes:
    return _CASES.dump_json(list(cases), exclude_unset=True, indent=2) + b"\n"


def _listed(pieces: str | list[str]) -> list[str]:
    return [pieces] if isinstance(pieces, str) else pieces


def _same(value: Any, wanted: Any) -> bool:
    # In Python True equals 1; to a tool it does not.
    return bool(value == wanted) and isinstance(value, bool) == isinstance(wanted, bool)
