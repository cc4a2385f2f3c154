import pytest

from approval_bot import hosts
from approval_bot.features.connect import targets
from approval_bot.features.connect.connection import Connection
from approval_bot.features.proofs import visits
from approval_bot.features.proofs.worker import Watch
from approval_bot.gateway.runtime.settling import settle


class Hosted:
    """A host's files, with no program, served by a worker as under the agent's own account."""

    def __init__(self, desk, site, watch):
        self.desk, self.site, self.watch = desk, site, watch
        self.target = targets.of_site(site)
        del self.target.options["uid"]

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
        await visits.ask(self.desk.gateway, self.target)
        return await self.round()


def _hosted(name, folder):
    @pytest.fixture
    async def hosted(desk, tmp_path, monkeypatch):
        user = tmp_path / "agent"
        (user / folder).mkdir(parents=True)
        monkeypatch.setattr("os.environ", {"HOME": str(user), "PATH": str(user)})
        [site] = hosts.named(name).discover({"HOME": str(user), "PATH": str(user)})
        connection = Connection.of(user / "data", name)
        settings = hosts.named(name).hooks(site, "true")
        connection.apply(connection.plan(settings, {user / "note": b"Connected."}))
        made = Hosted(desk, site, Watch(user / "data", desk.gateway.inbox))
        await targets.add(desk.gateway, made.target)
        return made

    return hosted


hermes = _hosted("hermes", ".hermes")
claude = _hosted("claude-code", ".claude/projects/-work")
openclaw = _hosted("openclaw", ".openclaw")
