"""The learning loop on a `Desk`, run in this process."""

from datetime import timedelta

from approval_bot.core.evidence.event import ToolUse
from approval_bot.core.proposal import Status
from approval_bot.features.learning import runner
from approval_bot.gateway.runtime import jobs
from approval_bot.store import events, genes, patterns, proposals
from tests.support.events import failure

ERROR, HINT = "Invalid date '14/03'", "Write dates as YYYY-MM-DD"


class Loop:
    def __init__(self, desk):
        self.desk, self.gateway, self.db, self.clock = desk, desk.gateway, desk.db, desk.clock

    async def see(self, signal=ERROR, times=1, make=failure, apart=1.0, **fields):
        """`times` events, `apart` hours from each other, the last of them now."""
        made = [make(signal, now=self.clock(), ago=n * apart, **fields) for n in range(times)]
        await events.add(self.db, made, self.clock())
        return made

    async def use(self, sessions, tool="book", agent="main", project=""):
        at = self.clock() - timedelta(hours=12)
        place = {"tool": tool, "agent": agent, "project": project, "first": at, "last": at}
        await events.add_uses(self.db, [ToolUse(session=name, **place) for name in sessions])

    async def learn(self):
        """The two jobs' lines."""
        lines = [await jobs.run(self.gateway, job) for job in runner.nightly(runner.here)]
        assert not any(line.startswith("failed") for line in lines), lines
        await self.desk.work()
        return lines

    async def pending(self):
        return await proposals.with_status(self.db, Status.PENDING)

    async def patterns(self):
        return await patterns.every(self.db)

    async def outcomes(self):
        return sorted(each.outcome for each in (await patterns.resolutions(self.db)).values())

    async def installed_gene(self, times=2, **fields):
        """A gene learned from `ERROR` and approved. Gives its proposal."""
        made = await self.see(times=times, tool="book", hint=HINT, **fields)
        await self.use([event.session for event in made])
        await self.learn()
        (proposal,) = await self.pending()
        return await self.desk.approve(proposal)

    async def status(self, proposal):
        return (await genes.get(self.db, proposal.id)).status
