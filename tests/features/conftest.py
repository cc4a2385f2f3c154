from dataclasses import replace

import pytest

from approval_bot import hosts
from approval_bot.features.connect import targets
from approval_bot.features.proofs import visits
from approval_bot.features.proofs.worker import OrderWatcher
from approval_bot.gateway.runtime.settling import settle
from approval_bot.hosts.connection import Connection
from approval_bot.store.visits import request_proof


class Hosted:
    """A host's files, with no program, served by a worker as under the agent's own account."""

    def __init__(self, desk, site, watch):
        self.desk, self.site, self.watch = desk, site, watch
        self.target = replace(targets.of_site(site), connected_by=None)

    async def round(self):
        """Order, work and report until nothing more is due. Gives the messages that are new."""
        before = len(self.desk.chat)
        for _ in range(3):
            await settle(self.desk.gateway)
            await visits.visit(self.desk.gateway, self.target)
            self.watch.step()
        await self.desk.work()
        return self.desk.chat[before:]

    async def verify(self):
        await request_proof(self.desk.db, self.target.name)
        return await self.round()


def _hosted(name, folder):
    @pytest.fixture
    async def hosted(desk, tmp_path, monkeypatch):
        user = tmp_path / "agent"
        (user / folder).mkdir(parents=True)
        monkeypatch.setattr("os.environ", {"HOME": str(user), "PATH": str(user)})
        [site] = hosts.named(name).driver.discover({"HOME": str(user), "PATH": str(user)})
        connection = Connection.of(user / "data", name)
        settings = hosts.named(name).driver.hooks(site, "true")
        connection.apply(connection.plan(settings, {user / "note": b"Connected."}))
        made = Hosted(desk, site, OrderWatcher(user / "data", desk.gateway.inbox, name))
        await targets.add(desk.gateway, made.target)
        return made

    return hosted


hermes = _hosted("hermes", ".hermes")
claude = _hosted("claude-code", ".claude/projects/-work")
openclaw = _hosted("openclaw", ".openclaw")
