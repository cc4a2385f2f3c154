"""Calls the model, with a deadline and bounded retries, and records every call."""

import asyncio
import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from approval_bot.core.quoting import quote
from approval_bot.core.times.clock import Clock
from approval_bot.llm import errors
from approval_bot.llm.errors import BadReply, ModelError
from approval_bot.llm.prompt import Prompt, scrub
from approval_bot.llm.replies import (
    Choice,
    Completion,
    Function,
    Said,
    Shape,
    Usage,
    json_object,
    read_completion,
    read_shape,
)
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_calls
from approval_bot.store.database import Database
from approval_bot.store.model_calls import Spent
from approval_bot.text.redact import REDACTED

if TYPE_CHECKING:
    from openai import APIStatusError, AsyncOpenAI

_LONGEST_PAUSE = 30
_RUN = re.compile(r"(\W)\1+")
# Tokens for a tool call. A small model that talks instead would take minutes to fill ample room.
_LITTLE_ROOM, _AMPLE_ROOM = 128, 4096


class Model:
    """Use it as an async context manager."""

    def __init__(self, settings: ModelSettings, db: Database, clock: Clock) -> None:
        settings.require()
        self.name = settings.model
        self._settings = settings
        self._db = db
        self._clock = clock
        self._client: AsyncOpenAI | None = None
        self._refused: set[str] = set()
        self._room_for_a_call = _LITTLE_ROOM

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._client:
            await self._client.close()

    async def ask(
        self, prompt: Prompt, shape: type[Shape], *, tries: int = 2, context: object = None
    ) -> Shape:
        """A validated reply. While `tries` last, the model is told what was wrong with its last."""
        schema = shape.model_json_schema()
        messages = prompt.messages(schema)
        for _ in range(tries):
            choice = await self._reply(prompt, schema, messages)
            try:
                return read_shape(choice.whole_text(), shape, context)
            except ValueError as error:
                fault = str(error)
            messages = [
                *messages,
                {"role": "assistant", "content": scrub(choice.text) or "(nothing)"},
                {"role": "user", "content": f"That reply cannot be used: {fault}. Send it anew."},
            ]
        raise BadReply(
            f"The model's reply cannot be used ({fault}).", "Try again, or use a stronger model."
        )

    async def say(self, prompt: Prompt, schema: Mapping[str, Any]) -> str:
        """One reply, unchecked. What was said before it was cut off is given too."""
        choice = await self._reply(prompt, schema, prompt.messages(schema))
        return choice.text or choice.whole_text()

    async def _reply(
        self, prompt: Prompt, schema: Mapping[str, Any], messages: list[dict[str, str]]
    ) -> Choice:
        return await self._complete(
            prompt.purpose,
            messages=messages,
            temperature=prompt.temperature,
            max_tokens=prompt.max_tokens,
            response_format=_format(prompt.purpose, _unbounded(schema)),
        )

    async def first_call(
        self, system: str, request: str, tool: Mapping[str, Any], *, native: bool
    ) -> dict[str, Any] | None:
        """The arguments with which the model would first call `tool`; None if it made no call.

        A model without `native` tool calling is shown the definition and asked for the arguments.
        Nothing is executed.
        """
        tool = scrub(tool)
        options: dict[str, Any]
        if native:
            options = {"tools": [{"type": "function", "function": tool}], "tool_choice": "required"}
        else:
            options = {"response_format": _format("arguments", tool["parameters"])}
            system = (
                f"You have this tool: {json.dumps(tool, ensure_ascii=False)}\n"
                f"Reply with the JSON arguments of your call to it.\n\n{system}"
            )
        messages = [{"role": "system", "content": system}, {"role": "user", "content": request}]
        options["messages"] = scrub(messages)
        choice = await self._complete("trial", max_tokens=self._room_for_a_call, **options)
        if choice.needed_more_room and self._room_for_a_call == _LITTLE_ROOM:
            self._room_for_a_call = _AMPLE_ROOM
            choice = await self._complete("trial", max_tokens=_AMPLE_ROOM, **options)
        if not native:
            return json_object(choice.text)
        first = choice.message.tool_calls[0].function if choice.message.tool_calls else Function()
        if first.name != tool["name"]:
            return None
        if isinstance(first.arguments, dict):
            return first.arguments
        return json_object(str(first.arguments or "{}"))

    async def _complete(self, purpose: str, **request: Any) -> Choice:
        tokens = 0, 0
        try:
            completion = await self._send(request)
            usage = completion.usage or Usage()
            tokens = usage.prompt_tokens or 0, usage.completion_tokens or 0
            # Indentation and rules of dashes take few tokens, so a run counts as one character.
            sent = (_RUN.sub(r"\1", message["content"]) for message in request["messages"])
            errors.check_read_whole(sum(map(len, sent)), tokens[0])
        except ModelError as error:
            await self._record(Spent(purpose, self.name, *tokens, error=error.cause))
            raise
        await self._record(Spent(purpose, self.name, *tokens))
        return completion.choices[0]

    async def _record(self, spent: Spent) -> None:
        await model_calls.record(self._db, spent, self._clock())

    async def _send(self, request: dict[str, Any]) -> Completion:
        import openai

        settings = self._settings
        self._client = self._client or openai.AsyncOpenAI(
            api_key=settings.key or "none",
            base_url=settings.url,
            timeout=settings.timeout,
            max_retries=settings.retries,
        )
        create = self._client.chat.completions.with_raw_response.create
        # The library's timeout is for each read, which a trickling reply never trips.
        deadline = settings.timeout + (settings.timeout + _LONGEST_PAUSE) * settings.retries
        while True:
            sent = _without(request, self._refused)
            try:
                async with asyncio.timeout(deadline):
                    return read_completion((await create(model=self.name, **sent)).content)
            except openai.APIStatusError as error:
                if errors.ran_out_of_tokens(error.status_code, error.message):
                    return Completion(choices=[Choice(message=Said(), finish_reason="length")])
                if not self._learn_refusal(error, sent):
                    raise self._explain(error) from None
            except (openai.APITimeoutError, TimeoutError):
                raise ModelError(
                    f"The model did not answer within {settings.timeout:g} seconds.",
                    "Try again later, or raise LLM_TIMEOUT.",
                ) from None
            except openai.APIError:
                raise ModelError(
                    f"The model's endpoint at {settings.host} cannot be reached, or hung up.",
                    "Check LLM_BASE_URL and the network.",
                ) from None

    def _learn_refusal(self, error: "APIStatusError", sent: Mapping[str, Any]) -> bool:
        """Endpoints differ in the options that they take, and name the one that they do not."""
        if not errors.names_an_option(error.status_code, error.message):
            return False
        words = error.message.lower()
        if "response_format" in sent and ("response_format" in words or "json_schema" in words):
            option = sent["response_format"]["type"]
        else:
            option = next((name for name in _OPTIONAL if name in sent and name in words), "")
        if option:
            self._refused.add(option)
        return bool(option)

    def _explain(self, error: "APIStatusError") -> ModelError:
        body = error.body
        said = str((body.get("message", body) if isinstance(body, dict) else body) or "")
        if len(self._settings.key) >= 8:
            said = said.replace(self._settings.key, REDACTED)
        return errors.for_status(error.status_code, str(error.code or ""), quote(said), self.name)


_OPTIONAL = ("max_tokens", "max_completion_tokens", "temperature", "tool_choice")


def _format(name: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "json_schema", "json_schema": {"name": name, "schema": schema}}


def _unbounded(schema: Any) -> Any:
    """llama.cpp drops a whole schema for one large `maxLength`. We check lengths ourselves."""
    if isinstance(schema, list):
        return [_unbounded(item) for item in schema]
    if isinstance(schema, dict):
        return {name: _unbounded(item) for name, item in schema.items() if name != "maxLength"}
    return schema


def _without(request: Mapping[str, Any], refused: set[str]) -> dict[str, Any]:
    """The request with each refused option replaced by the next best, or left out."""
    sent = dict(request)
    if "max_tokens" in refused:
        # Reasoning models ask for this name, and spend most of it on thought.
        sent["max_completion_tokens"] = 4 * sent["max_tokens"]
    if "json_schema" in refused and "response_format" in sent:
        sent["response_format"] = {"type": "json_object"}
        if "json_object" in refused:
            del sent["response_format"]
    return {name: value for name, value in sent.items() if name not in refused}
