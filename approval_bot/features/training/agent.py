"""Which agent is trained, and how it is reached."""

import os

from approval_bot import hosts
from approval_bot.core.evidence.event import TRAINING_SESSION
from approval_bot.core.target import DEFAULT, Target
from approval_bot.features.training.settings import TrainingSettings
from approval_bot.gateway.context import Gateway
from approval_bot.hosts.host import Training
from approval_bot.hosts.process import clean
from approval_bot.hosts.pupil import Pupil


def _trainable() -> dict[str, Training]:
    """By host. An agent that is not connected is taken to be the first one's."""
    return {host.name: host.training for host in hosts.ALL if host.training}


async def _connected(gateway: Gateway) -> dict[str, Target]:
    hosted = [target for target in await gateway.targets() if target.host in _trainable()]
    return {agent: target for target in hosted for agent in target.agents}


async def usual_agent(gateway: Gateway) -> str:
    connected = await _connected(gateway)
    usual = [training.usual_agent for training in _trainable().values()]
    return next((agent for agent in (*usual, *connected) if agent in connected), usual[0])


async def target_of(gateway: Gateway, agent: str) -> Target:
    """Where its rules go. An agent that is not connected must not borrow another's target."""
    return (await _connected(gateway)).get(agent) or await gateway.target(DEFAULT)


async def reach(gateway: Gateway, agent: str, run_id: str, recipient: str) -> Pupil:
    settings, trainable = gateway.settings.group(TrainingSettings), _trainable()
    target = await target_of(gateway, agent)
    host = target.host if target.host in trainable else next(iter(trainable))
    training = trainable[host]
    # `connect` noted the program and its environment, which a service's own may lack.
    site = target.runnable_site if target.host == host else None
    return training.pupil_class(
        command=settings.command_for(host) or [(site and site.program) or training.program],
        environment=clean(site.env if site else os.environ),
        agent=agent,
        session=TRAINING_SESSION + run_id,
        recipient=recipient,
        timeout=settings.agent_timeout,
    )
