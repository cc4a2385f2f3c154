"""The models that learning may ask, and whose evidence each may see."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from approval_bot import hosts
from approval_bot.core.errors import Refused
from approval_bot.core.target import Target
from approval_bot.features.learning.consulting import consent
from approval_bot.gateway.context import Gateway
from approval_bot.llm.client import Model
from approval_bot.llm.prompt import Prompt, tokens_in
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import consents, model_calls
from approval_bot.store.model_calls import Spent


@dataclass(frozen=True)
class Adviser(ABC):
    name: str
    gets_words: bool
    """It may see typed messages and agents' prose."""

    @abstractmethod
    def serves(self, agent: str) -> bool: ...

    @abstractmethod
    async def ask(self, gateway: Gateway, prompt: Prompt, schema: Mapping[str, Any]) -> str: ...


@dataclass(frozen=True)
class Borrowed(Adviser):
    """A host's own model, which has seen its agents' words already."""

    target: Target
    agents: frozenset[str]

    def serves(self, agent: str) -> bool:
        return agent in self.agents

    async def ask(self, gateway: Gateway, prompt: Prompt, schema: Mapping[str, Any]) -> str:
        question = prompt.as_one_message(schema)
        try:
            reply = await gateway.features.ask_host(gateway, self.target, question)
        except Refused as refusal:
            failed = Spent(prompt.purpose, self.name, error=refusal.cause)
            await model_calls.record(gateway.db, failed, gateway.now())
            raise
        spent = Spent(prompt.purpose, self.name, tokens_in(question), tokens_in(reply))
        await model_calls.record(gateway.db, spent, gateway.now())
        return reply


@dataclass(frozen=True)
class Endpoint(Adviser):
    """The model of the LLM_ settings, for the agents whose host lends none."""

    settings: ModelSettings
    but: frozenset[str]

    def serves(self, agent: str) -> bool:
        return agent not in self.but

    async def ask(self, gateway: Gateway, prompt: Prompt, schema: Mapping[str, Any]) -> str:
        async with Model(self.settings, gateway.db, gateway.clock) as model:
            return await model.say(prompt, schema)


async def available(gateway: Gateway, settings: ModelSettings) -> list[Adviser]:
    targets, lending = await gateway.hosted_targets(), await consents.lending_targets(gateway.db)
    found: list[Adviser] = []
    served: set[str] = set()
    for host in hosts.ALL:
        if its := [one for one in targets if one.host == host.name and one.name in lending]:
            # An event names only its agent, so a name that another target shares proves nothing.
            shared = {agent for one in targets if one not in its for agent in one.agents}
            agents = {agent for one in its for agent in one.agents} - shared
            found.append(Borrowed(f"the one in {host.title}", True, its[0], frozenset(agents)))
            served |= agents
    if settings.enabled:
        gets_words = await consent.is_given(gateway, settings)
        found.append(Endpoint(settings.model, gets_words, settings, frozenset(served)))
    return found
