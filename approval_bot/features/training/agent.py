"""Which OpenClaw agent is trained, and how it is reached."""

import os

from approval_bot.core.evidence.event import TRAINING_SESSION
from approval_bot.core.target import DEFAULT, Target
from approval_bot.features.training.settings import TrainingSettings
from approval_bot.gateway.context import Gateway
from approval_bot.hosts import openclaw
from approval_bot.hosts.openclaw.agent import OpenClawAgent
from approval_bot.hosts.process import clean

_USUAL = "main"


async def _connected(gateway: Gateway) -> dict[str, Target]:
    hosted = [target for target in await gateway.targets() if target.host == openclaw.HOST.name]
    return {agent: target for target in hosted for agent in target.agents}


async def usual_agent(gateway: Gateway) -> str:
    connected = await _connected(gateway)
    return _USUAL if _USUAL in connected else next(iter(connected), _USUAL)


async def target_of(gateway: Gateway, agent: str) -> Target:
    """Where its rules go. An agent that is not connected must not borrow another's target."""
    return (await _connected(gateway)).get(agent) or await gateway.target(DEFAULT)


async def reach(gateway: Gateway, agent: str, run_id: str, recipient: str) -> OpenClawAgent:
    settings = gateway.settings.group(TrainingSettings)
    # `connect` noted the program and its environment, which a service's own may lack.
    site = (await target_of(gateway, agent)).runnable_site
    return OpenClawAgent(
        command=settings.openclaw_command or [(site and site.program) or "openclaw"],
        environment=clean(site.env if site else os.environ),
        agent=agent,
        session=TRAINING_SESSION + run_id,
        recipient=recipient,
        timeout=settings.agent_timeout,
    )
