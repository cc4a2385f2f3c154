"""Trial cases that a model drafts from a gene's evidence."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from approval_bot.core.evidence.trial_cases import HOW_TO_DRAFT, MAX_DRAFTED, Case
from approval_bot.llm.client import Model
from approval_bot.llm.prompt import Prompt


class Drafted(BaseModel):
    cases: list[Case] = Field(max_length=MAX_DRAFTED)


async def draft_cases(model: Model, rule: str, evidence: Mapping[str, Any]) -> list[Case]:
    instructions = f"Write trial cases for the rule, from its evidence.\n\n{HOW_TO_DRAFT}"
    prompt = Prompt("cases", instructions, {"rule": rule, "evidence": evidence}, temperature=0.2)
    return (await model.ask(prompt, Drafted, tries=1)).cases
