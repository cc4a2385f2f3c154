"""Reads what an endpoint sent back, trusting none of it."""

import json
import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationError

from approval_bot.core.quoting import faults, quote
from approval_bot.llm.errors import BadReply, ModelError
from approval_bot.text.redact import redact

Shape = TypeVar("Shape", bound=BaseModel)

Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(redact)
]
Sentence = Annotated[Text, AfterValidator(lambda text: " ".join(text.split()))]
"""Text on one line, so that it cannot pose as the next heading or rule of a file."""


class Function(BaseModel):
    name: str = ""
    arguments: Any = ""


class ToolCall(BaseModel):
    function: Function = Function()


class Said(BaseModel):
    content: str | list[dict[str, Any]] | None = None
    refusal: str | None = None
    tool_calls: list[ToolCall] | None = None


class Choice(BaseModel):
    message: Said
    finish_reason: str | None = None

    @property
    def text(self) -> str:
        content = self.message.content or ""
        if isinstance(content, list):
            content = "".join(str(part.get("text", "")) for part in content)
        return re.sub(r"\A\s*<think>.*?</think>", "", content, flags=re.DOTALL).strip()

    @property
    def needed_more_room(self) -> bool:
        """It was cut off while thinking or calling a tool, rather than while talking."""
        talking = self.text and not self.message.tool_calls and self.text[0] not in "{<`"
        return self.finish_reason == "length" and not talking

    def whole_text(self) -> str:
        if self.message.refusal or self.finish_reason == "content_filter":
            why = quote(self.message.refusal or "its content filter stopped the reply")
            raise BadReply(f"The model refused to answer ({why}).", "Reword it, or change model.")
        if self.finish_reason == "length":
            raise BadReply(
                "The model's reply was cut off at its length limit.",
                "Use a model with a larger context, or one that reasons less.",
            )
        return self.text


class Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, lt=2**31)
    completion_tokens: int | None = Field(None, ge=0, lt=2**31)


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None


def read_completion(body: bytes) -> Completion:
    try:
        return Completion.model_validate_json(body)
    except ValidationError:
        said = quote(body.decode(errors="replace"))
        raise ModelError(
            f"The endpoint's answer is not a chat completion ({said}).",
            "Check that LLM_BASE_URL is an OpenAI-compatible API; most end in /v1.",
        ) from None


def json_object(text: str) -> dict[str, Any] | None:
    """The object that starts at the first brace, ignoring a code fence or chatter around it."""
    try:
        found: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        return None
    return found


def read_shape(text: str, shape: type[Shape], context: object = None) -> Shape:
    """Raises ValueError, in words that let the model mend its reply."""
    found = json_object(text)
    if found is None:
        raise ValueError("it is not a JSON object")
    try:
        return shape.model_validate(found, context=context)
    except ValidationError as error:
        raise ValueError(faults(error)) from None
