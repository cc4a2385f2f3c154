"""An agent on another machine. Its `sync` is killed too, and loses its gateway midway."""

import json
import time
from contextlib import suppress

from approval_bot.core.times.clock import stamp, system_clock
from tests.bench.soaking.skills import Skills
from tests.faults import world
from tests.support.process import Product, wait_until
from tests.support.remote import answers


class Machine(Skills):
    PREFIX, AGENT, TORN = "errand", "scout", "half-written skills after sync"
    LOST = MISSED = TWICE = "skills out of step after sync"

    def __init__(self, rig):
        super().__init__(rig)
        gateway = rig.product
        self.url = f"http://127.0.0.1:{gateway.env['APPROVAL_BOT_API_PORT']}"
        self.log, self.events = gateway.folder / "far/events.jsonl", 0
        settings = {"APPROVAL_BOT_API_URL": self.url, "APPROVAL_BOT_LEARN_FROM": str(self.log)}
        self.far = Product(gateway.folder / "far", settings, gateway.command)
        self.far.forks, self.folder = gateway.forks, self.far.skills
        self.log.touch()

    def begin(self):
        issued = self.rig.product.json("token", "issue", self.AGENT)
        self.far.env["APPROVAL_BOT_API_TOKEN"] = issued["token"]
        self.sync_in_peace()

    def sync_in_peace(self):
        wait_until(lambda: answers(self.url), "the API", 120, every=0.2)
        self.far.run("sync", expect=None, timeout=300)

    def stir(self):
        super().stir()
        self.events += 1
        event = {"type": "error", "signal": f"bolt {self.events} is loose", "session": "far"}
        with self.log.open("a") as file:
            print(json.dumps(event | {"ts": stamp(system_clock())}), file=file)

    def start_sync(self):
        """Gives time for it to reach the gateway, or until it is installing."""
        end = time.monotonic() + 5
        while time.monotonic() < end and not answers(self.url):
            time.sleep(0.1)
        self.far.start("sync")
        self.rig.seen["syncs"] += 1
        end = time.monotonic() + self.random.choice((0.3, 1, 4)) * self.random.random()
        is_aimed = self.random.random() < 0.5
        while time.monotonic() < end and self.far.running and not (is_aimed and self.staging()):
            time.sleep(0.004)

    def staging(self):
        return any(self.far.home.glob("staging/*"))

    def kill_sync(self):
        if self.far.running:
            with suppress(ProcessLookupError):  # It has just ended.
                self.far.kill()
            self.rig.seen["kills of sync"] += 1
            self.rig.seen["kills of sync during an install"] += self.staging()

    def audit(self):
        [(stored,)] = self.rig.rows("SELECT count(*) FROM events WHERE signal GLOB 'bolt *'")
        here = world.text_of(self.far.home / "GENES.md")
        there = "".join(map(world.text_of, self.rig.home.glob("machines/*/*/GENES.md")))
        return {
            **super().audit(),
            "rules out of step after sync": len(_rules(here) ^ _rules(there)),
            "events lost or doubled by sync": abs(stored - self.events),
        }


def _rules(boot_file):
    return {line for line in boot_file.splitlines() if line.startswith("- ")}
