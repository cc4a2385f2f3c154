import asyncio
from contextlib import ExitStack

import pytest

from approval_bot.api import tokens
from tests.support.desk import APPROVER, open_desk
from tests.support.remote import RemoteAgent, free_port, serving, url_of


class Far(RemoteAgent):
    """Another machine's commands, run while the gateway in this process goes on answering."""

    async def do(self, *arguments, expect=0):
        return await asyncio.to_thread(self.run, *arguments, expect=expect)

    async def sync(self, expect=0):
        return await asyncio.to_thread(self.json, "sync", expect=expect)

    async def connect(self, host, folder):
        """The host is only its files, so nothing can be proved but guards."""
        state = self.folder / "user" / folder
        state.mkdir(parents=True, exist_ok=True)
        await self.do("connect", host, "--yes")
        return state


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path / "home", api_port=free_port()) as desk, serving(desk):
        yield desk


@pytest.fixture
def machine_of(desk, tmp_path):
    with ExitStack() as running:

        async def make(agent):
            token = await tokens.issue(desk.gateway, agent, APPROVER)
            return running.enter_context(Far(tmp_path / agent, url_of(desk), token))

        yield make


@pytest.fixture
async def far(machine_of):
    return await machine_of("scout")
