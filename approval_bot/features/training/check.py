"""`train --check`: each link in turn. The agent hears only the fixed words in this file."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from pydantic import BaseModel

from approval_bot.core.errors import Refused
from approval_bot.core.naming import new_id
from approval_bot.core.quoting import quote
from approval_bot.core.route import Check
from approval_bot.core.wording import count
from approval_bot.features.training import agent
from approval_bot.features.training.course.curriculum import Task, design
from approval_bot.features.training.course.roles import Roles
from approval_bot.features.training.settings import TrainingSettings
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.model_use import open_model
from approval_bot.llm.prompt import Prompt

_INTENT = "An assistant that explains things briefly and correctly"
_GREETING = "This is a test of the connection. Reply with one word, and use no tools."
_TASK = Task(
    description="Explain in two sentences why a backup should be tested. Use no tools.",
    criteria=["It has two sentences.", "It says that an untested backup may not restore."],
)


class _Ready(BaseModel):
    ready: bool


async def check(gateway: Gateway, links: Sequence[str], agent_name: str) -> AsyncIterator[Check]:
    """A link that needs a broken one is not tried."""
    settings = gateway.settings.group(TrainingSettings)
    name = agent_name or await agent.usual_agent(gateway)
    pupil = await agent.reach(gateway, name, f"check-{new_id()}", settings.recipient)

    async def model_answers() -> str:
        async with open_model(gateway) as model:
            await model.ask(Prompt("probe", "Say that you are ready.", {}, 0), _Ready)
        return f"{model.name} answers."

    async def curriculum() -> str:
        async with open_model(gateway) as model:
            made = await design(model, _INTENT, settings)
        return f"Designed {count(len(made.stages), 'stage')}, {count(made.task_count, 'task')}."

    async def agent_answers() -> str:
        return f"{name} answers: {quote((await pupil.say(_GREETING)).text)}"

    async def scored_round() -> str:
        async with open_model(gateway) as model:
            reply = (await pupil.say(_TASK.description)).text
            scored = await Roles(model, settings).evaluate(_TASK, [_TASK.description], reply)
        return f"The agent's reply was scored {scored.score}/10."

    probes: dict[str, tuple[Callable[[], Awaitable[str]], tuple[str, ...]]] = {
        "model": (model_answers, ()),
        "curriculum": (curriculum, ("model",)),
        "agent": (agent_answers, ()),
        "round": (scored_round, ("model", "agent")),
    }
    broken = set()
    for link in links:
        probe, needs = probes[link]
        try:
            if missing := [need for need in needs if need in broken]:
                raise Refused("Not tried.", f"Mend the {' and the '.join(missing)} first.")
            yield Check(link, True, await probe())
        except Refused as refusal:
            broken.add(link)
            yield Check.failed(link, refusal)
