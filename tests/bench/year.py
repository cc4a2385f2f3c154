"""A simulated year of a 20-agent fleet: the bot's memory over time, and the disk that it uses.

The gateway, its workers and jobs, SQLite and the files are real. The clock moves a day at a time,
and a route that forgets stands in for Telegram. Learning runs in one other process, not a new one
each night, so its peak is the most that any night needed. `--trace` says where memory has risen.
"""

import argparse
import asyncio
import gc
import multiprocessing
import random
import resource
import string
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import psutil

from approval_bot.capture import journal
from approval_bot.capture.match import Match
from approval_bot.core.gene import Rule
from approval_bot.core.guard import Guard
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Draft, Status
from approval_bot.core.times.clock import stamp
from approval_bot.disk.inbox import Letter
from approval_bot.features.learning import runner
from approval_bot.gateway.runtime.memory import keep_small
from approval_bot.routes.chat.answer import Incoming, answer
from approval_bot.store import drifts, proposals
from tests.support import guards
from tests.support.desk import APPROVER, MovableClock, RecordingRoute, open_desk, skill_bundle
from tests.support.letters import seal
from tests.support.process import write_skill

AGENTS = [f"agent-{number}" for number in range(20)]
SESSIONS_A_DAY, FAILURES_A_SESSION = 2, 4
TOOLS = ("exec", "read", "edit", "browser")
MIB = 1024 * 1024
MOST_GROWTH = 1.05
"""Of the bot's memory, from the end of the first third to the end."""


class Forgetful(RecordingRoute):
    async def send(self, message, place):
        return new_id()

    async def edit(self, address, message):
        pass

    async def attach(self, address, attachment):
        pass


class Fleet:
    """Forty mistakes recur at any time, and one gives way to a new one every few days."""

    def __init__(self):
        self.random = random.Random(1)
        letters = string.ascii_lowercase
        self.words = ["".join(self.random.choices(letters, k=6)) for _ in range(3000)]
        self.mistakes = [self.mistake() for _ in range(40)]
        self.skills, self.forbidden = [], []
        self.events = 0

    def say(self, words):
        return " ".join(self.random.sample(self.words, words))

    def mistake(self):
        hint = {"hint": f"run {self.say(3)} first"} if self.random.random() < 0.5 else {}
        return {"context": self.say(6), "signal": f"error: {self.say(8)}", "tool": "exec", **hint}

    def work(self, desk):
        inbox, now = desk.gateway.inbox, desk.clock()
        if self.random.random() < 0.3:
            self.mistakes = [*self.mistakes[1:], self.mistake()]
        records = [r for agent in AGENTS * SESSIONS_A_DAY for r in self.session(agent, now)]
        with patch.object(time, "gmtime", now.utctimetuple):
            journal.append(str(inbox.folder), *records)
            for program in self.forbidden[-3:]:
                guards.refusal(desk, f"{program} --now", session=new_id())
        if now.day == 1:
            self.forbidden.append(program := self.say(1))
            guard = Guard.of(Match(f"{program} *"), f"Run {self.say(2)} instead.")
            inbox.send(seal(Draft("guard", guard.bundle())))
        if now.day == 15:
            write_skill(desk.skills, self.say(2).replace(" ", "-"), self.say(30))
        for _ in range(3):
            inbox.send(seal(self.draft()))
        dated = f"nightly-notes-{now:%Y-%m-%d}"
        inbox.send(seal(Draft("skill", skill_bundle(dated), agent=AGENTS[0])))
        inbox.send(Letter("checkin", {"name": "harvester"}))

    def session(self, agent, now):
        began = now - timedelta(minutes=self.random.randrange(10, 1400))
        common = {"agent": agent, "session": new_id(), "ts": stamp(began)}
        for tool in self.random.sample(TOOLS, 3):
            yield {**common, "record": "use", "tool": tool}
        for _ in range(FAILURES_A_SESSION):
            self.events += 1
            chance, event = self.random.random(), {"type": "error", "source": "exec_fail"}
            event |= self.mistake() if chance < 0.05 else self.random.choice(self.mistakes)
            if chance > 0.98:
                event = {"type": "correction", "source": "user_nlp", "signal": f"no, {self.say(5)}"}
            yield {**common, "uid": str(self.events), **event}

    def draft(self):
        agent, chance = self.random.choice(AGENTS), self.random.random()
        if chance < 0.2:
            return Draft("gene", Rule.of(self.say(5), self.say(8)).bundle(), agent=agent)
        if chance < 0.6 or not self.skills:
            self.skills.append((self.say(2).replace(" ", "-"), self.say(15)))
        name, description = self.skills[-1] if chance < 0.6 else self.random.choice(self.skills)
        body = "\n".join(self.say(10) for _ in range(80))
        files = {"notes.md": self.say(1000).encode()}
        bundle = skill_bundle(name, files, body=body, description=description)
        return Draft("skill", bundle, agent=agent)


def learn(home, now, step):
    """In the learner's process. Gives the step's result, and the peak memory so far."""
    from approval_bot.features.learning import steps

    async def perform():
        async with open_desk(home, MovableClock(now)) as desk:
            return await steps.perform(desk.gateway, step)

    unit = 1 if sys.platform == "darwin" else 1024
    return asyncio.run(perform()), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def size(*paths):
    files = (file for path in paths for file in (path, *path.rglob("*")))
    return sum(file.lstat().st_blocks * 512 for file in files) / MIB


async def live(home, learner, days, learn_every, trace):
    """Prints a row each month, and gives the bot's memory after each day."""
    fleet, memory, peak, results = Fleet(), [], 0, {}

    async def elsewhere(gateway, step):
        nonlocal peak
        if step not in results or day % learn_every == 0:
            running = learner.submit(learn, home, gateway.now(), step)
            results[step], peak = await asyncio.wrap_future(running)
        return results[step]

    async with open_desk(home, route=Forgetful()) as desk:
        await keep_small(desk.gateway)
        features, nightly = desk.gateway.features, {j.name: j for j in runner.nightly(elsewhere)}
        features.jobs[:] = [nightly.get(job.name, job) for job in features.jobs]
        print("day   events    kept  proposals  bot MiB  learner MiB  database MiB  all MiB  day s")
        for day in range(1, days + 1):
            desk.clock.advance(days=1)
            if trace and day == days // 2:
                tracemalloc.start()
            fleet.work(desk)
            began = time.monotonic()
            await desk.tick()
            if day % 7 == 0:
                await say(desk, f"rule Always {fleet.say(8)}")
            await decide(desk, fleet)
            await desk.work()
            for worker in features.workers:
                await worker.step(desk.gateway)
            memory.append(psutil.Process().memory_info().rss / MIB)
            if day % 30 == 0 or day == days:
                counts = "SELECT (SELECT count(*) FROM events), count(*) FROM proposals"
                kept, proposed = await desk.db.one(counts)
                print(
                    f"{day:3}{fleet.events:9}{kept:8}{proposed:11}"
                    f"{memory[-1]:9.1f}{peak / MIB:13.1f}"
                    f"{size(*home.glob('*.db*')):14.1f}{size(home):9.1f}"
                    f"{time.monotonic() - began:7.1f}",
                    flush=True,
                )
        failed = [line for line in (home / "work.log").open() if " · failed" in line]
        assert not failed, failed[0]
        if trace:
            gc.collect()
            print(*tracemalloc.take_snapshot().statistics("lineno")[:15], sep="\n")
    return memory


async def say(desk, command):
    """The workers catch up once, after the day's last command."""
    await answer(desk.gateway, Incoming(new_id(), APPROVER, command))


async def decide(desk, fleet):
    chance = fleet.random
    for change in await drifts.waiting(desk.db):
        await say(desk, f"{chance.choice(('keep', 'revert'))} {change.id}")
    for proposal in await proposals.with_status(desk.db, Status.PENDING):
        if proposal.kind == "gene" and chance.random() < 0.1:
            await say(desk, f"edit {proposal.id} {fleet.say(8)}")
        elif not proposal.name.startswith("nightly") and chance.random() < 0.7:
            for word in ("approve", "confirm") if chance.random() < 0.7 else ("reject",):
                await say(desk, f"{word} {proposal.id}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not needed here")
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--learn-every", type=int, default=7, metavar="NIGHTS")
    parser.add_argument("--trace", action="store_true", help="what the second half left in memory")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work there, and leave it")
    arguments = parser.parse_args()
    learner = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with learner, tempfile.TemporaryDirectory() as scratch:
        home = Path(arguments.keep or scratch) / "home"
        how = (arguments.days, arguments.learn_every, arguments.trace)
        memory = asyncio.run(live(home, learner, *how))
    third = len(memory) // 3
    growth = max(memory[third:]) / memory[third]
    print(f"The bot's memory after day {third + 1}: at most {growth:.2f}x (limit {MOST_GROWTH}x)")
    return int(growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
