"""The most that one gateway takes through its API, and what that does to a tap.

The load comes from this process, on the same machine, with the rate limit lifted.
"""

import argparse
import asyncio
import statistics
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path

import httpx
import psutil

from approval_bot.agent.event_body import MAX_EVENTS
from tests.bench.capture import CASES, ROUNDS, install
from tests.bench.gateway import tap_to_answer
from tests.bench.intake import skill_text, texts_from
from tests.support.botapi import BotApi
from tests.support.process import NOWHERE, Product, wait_until
from tests.support.remote import RemoteAgent, answers, free_port

AGENTS, SECONDS, TAPS, WAITERS = 8, 20, 15, 400


class Load:
    def __init__(self, api, product, clients, texts):
        self.api, self.clients, self.texts = api, clients, texts
        self.bot, self.numbers = psutil.Process(product.process.pid), count()
        self.own, self.plain = {}, []

    async def ask(self, client, method, path, **given):
        return (await client.request(method, path, **given)).raise_for_status().json()

    async def propose(self, client):
        number = next(self.numbers)
        text = skill_text(f"task-{number}", *self.texts[number % len(self.texts)])
        body = {"kind": "skill", "files": [{"path": "SKILL.md", "text": text}]}
        await self.ask(client, "POST", "/v1/proposals", json=body)
        return 1

    async def log(self, client):
        error = {"type": "error", "context": "make test", "signal": "no rule for target\n" * 10}
        events = [{**error, "uid": str(next(self.numbers))} for _ in range(MAX_EVENTS)]
        return (await self.ask(client, "POST", "/v1/events", json={"events": events}))["accepted"]

    async def read(self, client):
        await self.ask(client, "GET", f"/v1/proposals/{self.own[client]}")
        return 1

    async def gene(self, client):
        """One that raises no warning, so that one tap approves it."""
        body = {"kind": "gene", "when": f"on step {next(self.numbers)}", "do": "check the log"}
        return (await self.ask(client, "POST", "/v1/proposals", json=body))["id"]

    async def prepare(self):
        self.own = {client: await self.gene(client) for client in self.clients}
        self.plain = [await self.gene(self.clients[0]) for _ in range(5 * TAPS)]

    def taps(self):
        ids = [self.plain.pop() for _ in range(TAPS)]
        times = [tap_to_answer(self.api, f"/show {each}", "Installed") for each in ids]
        return f"a tap takes {statistics.median(times):.0f} ms (slowest {max(times):.0f})"

    async def flat_out(self, what, one):
        """Every agent repeats `one` for some seconds, and until the taps are done."""
        tapping = asyncio.create_task(asyncio.to_thread(self.taps))
        started, cpu = time.monotonic(), sum(self.bot.cpu_times()[:2])

        async def agent(client):
            done = 0
            while time.monotonic() - started < SECONDS or not tapping.done():
                done += await one(client)
            return done

        done = sum(await asyncio.gather(*map(agent, self.clients)))
        rate, cost = done / (time.monotonic() - started), sum(self.bot.cpu_times()[:2]) - cpu
        figure = f"{rate:,.0f} a second ({done:,} in all, {1000 * cost / done:.2f} ms of CPU each)"
        self.report(what, f"{figure}; {await tapping}")

    async def crowd(self):
        client, path = self.clients[0], f"/v1/proposals/{self.own[self.clients[0]]}"
        asked = (self.ask(client, "GET", path, params={"wait": 300}) for _ in range(WAITERS))
        waiting = asyncio.gather(*asked)
        await asyncio.sleep(5)
        taps = await asyncio.to_thread(self.taps)
        self.api.phone.send(f"/approve {self.own[client]}")
        started = time.monotonic()
        assert {receipt["status"] for receipt in await waiting} == {"installed"}
        heard = f"all hear the outcome in {time.monotonic() - started:.1f} s"
        self.report(f"{WAITERS} waiting", f"{heard}; {taps}")

    def report(self, what, figure):
        print(f"{what:<14}{figure}; {self.bot.memory_info().rss >> 20} MiB", flush=True)


async def press(api, product, url, texts):
    async with AsyncExitStack() as stack:
        clients = []
        for number in range(AGENTS):
            token = product.json("token", "issue", f"agent-{number}")["token"]
            client = httpx.AsyncClient(
                base_url=url,
                headers={"Authorization": f"Bearer {token}"},
                timeout=400,
                limits=httpx.Limits(max_connections=None, max_keepalive_connections=1),
                trust_env=False,
            )
            clients.append(await stack.enter_async_context(client))
        load = Load(api, product, clients, texts)
        await load.prepare()
        load.report("at rest", await asyncio.to_thread(load.taps))
        await load.crowd()
        await load.flat_out("reads", load.read)
        await load.flat_out("events", load.log)
        await load.flat_out("proposals", load.propose)


def remote_log(folder):
    python, script = install(folder / "venv")
    with RemoteAgent(folder / "agent", NOWHERE, "abt_0_scout") as agent:

        def seconds(*arguments):
            start = time.perf_counter()
            subprocess.run([python, *arguments], env=agent.env, check=True, capture_output=True)
            return time.perf_counter() - start

        # The bare environment's sender lacks its libraries, but holds the lock like a real one.
        for case, before in (("a sender runs", list), ("it starts one", agent.stop_senders)):
            ratios = []
            for _ in range(ROUNDS):
                before()
                floor = seconds("-c", "pass")
                ratios.append(seconds(script, *CASES["log"][0]) / floor)
            ratio = statistics.median(ratios)
            print(
                f"remote `log`, when {case}: {ratio:.2f}× `python -c pass` (target 3)", flush=True
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="propose the real skills in its skills/")
    texts = texts_from(parser.parse_args().data)
    port = free_port()
    env = {
        "APPROVAL_BOT_API_PORT": str(port),
        "APPROVAL_BOT_API_REQUESTS_PER_MINUTE": "10000000",
        "APPROVAL_BOT_MESSAGES_PER_MINUTE": "6000",
    }
    with tempfile.TemporaryDirectory() as scratch, BotApi() as api:
        remote_log(Path(scratch))
        with Product(Path(scratch, "bot"), {**api.env, **env}) as product:
            product.start()
            wait_until(lambda: answers(f"http://127.0.0.1:{port}"), "the API")
            asyncio.run(press(api, product, f"http://127.0.0.1:{port}", texts))


if __name__ == "__main__":
    main()
