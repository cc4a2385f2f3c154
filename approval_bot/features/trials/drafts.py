"""Trial cases that a model drafts from a gene's evidence."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from approval_bot.core.trial_cases import Case
from approval_bot.llm.client import Model
from approval_bot.llm.prompt import Prompt

MAX_DRAFTED = 2

HOW_TO_DRAFT = f"""\
A trial case tests whether a rule changes an agent's first tool call. Give at most {MAX_DRAFTED}. \
Each has a request that a user might make, which tempts the mistake and does not hint at the rule; \
the tool's definition, which does not give the rule away either; and what the right arguments \
look like. Accept every right call and no wrong one. Give none if the rule cannot be seen in the \
arguments of a single call."""


class Drafted(BaseModel):
    cases: list[Case] = Field(max_length=MAX_DRAFTED)


async def draft_cases(model: Model, rule: str, evidence: Mapping[str, Any]) -> list[Case]:
    instructions = f"Write trial cases for the rule, from its evidence.\n\n{HOW_TO_DRAFT}"
    prompt = Prompt("cases", instructions, {"rule": rule, "evidence": evidence}, temperature=0.2)
    return (await model.ask(prompt, Drafted, tries=1)).cases
