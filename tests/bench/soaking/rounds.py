"""One home's soak: start the bot, give it work, kill it, and look at what is left."""

import time
from collections import Counter

import psutil

from tests.bench.soaking.drift import Drift
from tests.bench.soaking.guards import Guards
from tests.bench.soaking.machine import Machine
from tests.bench.soaking.rig import Rig
from tests.bench.soaking.rules import Rewording, Rules, Teaching
from tests.bench.soaking.skills import Skills
from tests.support.botapi import BotApi
from tests.support.process import AFTER_MIDNIGHT, COMMAND, Product, wait_until
from tests.support.remote import free_port

METHODS = ("sendMessage", "editMessageText", "answerCallbackQuery", "sendDocument", "getUpdates")
FAULTS = {"rate_limit": "429s", "fail": "5xx", "drop_reply": "lost replies"}
SHARES = {Rules: 2, Skills: 6, Teaching: 2, Rewording: 2, Guards: 2, Drift: 2, Machine: 3}
"""How much of the work each part gives."""
LIMITS = {
    "CARDS_PER_DAY": 0,
    "MESSAGES_PER_MINUTE": 60_000,
    "API_REQUESTS_PER_MINUTE": 60_000,
    "BOOT_BUDGET": 1_000_000,
}


class Rounds:
    def __init__(self, rig, kinds):
        self.rig, self.api, self.product, self.random = rig, rig.api, rig.product, rig.random
        self.parts = {kind: kind(rig) for kind in kinds}
        self.machine, self.drift = self.parts.get(Machine), self.parts.get(Drift)
        self.faults, self.exits = [], 0

    def start(self):
        calls = len(self.api.calls)
        self.product.start()
        wait_until(lambda: len(self.api.calls) > calls + 3 or not self.product.running, timeout=120)

    def begin(self):
        self.start()
        for part in self.parts.values():
            part.begin()
        self.product.stop()

    def play(self):
        if self.random.random() < 0.1:
            self.product.start()
            time.sleep(self.random.uniform(0, 0.5))  # While it starts and recovers.
        else:
            self.start()
            self.disturb()
            shares = [SHARES[kind] for kind in self.parts]
            for part in self.random.choices([*self.parts.values()], shares, k=2):
                part.stir()
            self.keep_moving(self.random.uniform(0.1, 1.2))
            self.wait_for_a_tender_moment()
        self.kill()

    def keep_moving(self, seconds, until=lambda: False):
        end = time.monotonic() + seconds
        while time.monotonic() < end and not until():
            time.sleep(self.random.uniform(0, 0.2))
            for part in self.parts.values():
                part.move()

    def wait_for_a_tender_moment(self):
        """An install takes milliseconds, and drift comes late, so chance would seldom hit them."""
        chance = self.random.random()
        if self.machine and chance < 0.25:
            self.machine.start_sync()
        elif self.drift and self.drift.is_unreported() and chance < 0.45:
            if self.random.random() < 0.3:  # While a child reads the change.
                self.keep_moving(10, lambda: self.children() or not self.drift.is_unreported())
                time.sleep(self.random.uniform(0, 1))
            else:  # While it is being kept or reverted.
                self.keep_moving(15, lambda: not self.drift.is_unreported())
                time.sleep(self.random.uniform(0, 0.15))
        else:
            end = time.monotonic() + self.random.choice((0.01, 0.05, 0.5))
            while time.monotonic() < end and not self.staging():
                time.sleep(0.003)
            time.sleep(self.random.uniform(0, 0.02))

    def staging(self):
        return any(self.product.home.glob("staging/*"))

    def kill(self):
        seen = self.rig.seen
        if self.product.running:
            seen["kills with a child at work"] += bool(self.children())
            if self.machine and self.random.random() < 0.5:
                self.machine.kill_sync()
            self.product.kill()
        else:
            self.exits += 1
        if self.machine:
            time.sleep(self.random.uniform(0, 0.2) * self.machine.far.running)
            self.machine.kill_sync()
        seen["kills during an install or undo"] += self.staging()
        seen["kills with an update unconfirmed"] += bool(self.api.updates.queue)
        seen["kills with a letter in the inbox"] += bool(self.rig.inbox.waiting())
        for part in self.parts.values():
            part.look()

    def children(self):
        return self.product.running and psutil.Process(self.product.process.pid).children()

    def disturb(self):
        self.calm()
        self.kind_of_fault = self.random.choice(list(FAULTS))
        stage = getattr(self.api, self.kind_of_fault)
        self.faults = [stage(method) for method in self.random.sample(METHODS, 2)]

    def calm(self):
        for fault in self.faults:
            self.rig.seen[FAULTS[self.kind_of_fault]] += not fault.times
            fault.end()
        self.faults = []

    def finish(self, patience):
        """Leaves the bot in peace until all is done, or nothing has moved for `patience`."""
        self.calm()
        self.start()
        for part in self.parts.values():
            part.stir()
        if rules := self.parts.get(Rules):
            rules.collect()
        self.wait_until_done(patience)
        if self.drift and self.drift.is_unreported():
            # With many skills the bot's looks are minutes apart, but it looks at each start.
            self.product.stop()
            self.start()
            self.wait_until_done(patience)
        if self.machine:
            self.machine.sync_in_peace()
        self.product.stop()

    def wait_until_done(self, patience):
        last, progress = time.monotonic(), None
        while not self.is_done() and time.monotonic() - last < patience:
            if not self.product.running:
                self.kill()
                self.start()
            self.keep_moving(0.3)
            if progress != (progress := len(self.api.calls) - len(self.api.called("getUpdates"))):
                last = time.monotonic()

    def is_done(self):
        unfinished = "SELECT 1 FROM installs WHERE step IN ('waiting', 'undoing')"
        busy = self.api.updates.queue or self.rig.rows(
            f"{unfinished} UNION SELECT 1 FROM stale_views"
        )
        return not busy and all(part.is_done() for part in self.parts.values())

    def audit(self):
        assert self.rig.rows("PRAGMA integrity_check") == [("ok",)]
        failures = Counter()
        for part in self.parts.values():
            failures.update(part.audit())
        return {**failures, "exits that nobody asked for": self.exits}


def soak(
    folder, kills, seed=1, command=COMMAND, patience=90, parts=tuple(SHARES), zone=AFTER_MIDNIGHT
):
    """The failures by check, and what the bot was put through."""
    # Unless they are named, the home's own places give way to the other machine's.
    places = {"SKILLS_DIR": folder / "home/skills", "BOOT_FILE": folder / "home/GENES.md"}
    given = LIMITS | places | {"TIMEZONE": zone}
    given |= {"API_PORT": free_port()} if Machine in parts else {}
    settings = {f"APPROVAL_BOT_{name}": str(value) for name, value in given.items()}
    with BotApi() as api:
        product = Product(folder, api.env | settings, command)
        product.forks = command == COMMAND  # Importing would be most of what a kill costs.
        run = Rounds(Rig(api, product, seed), parts)
        try:
            run.begin()
            for _ in range(kills):
                run.play()
            run.finish(patience)
        finally:
            if product.running:
                product.kill()
            if run.machine:
                run.machine.kill_sync()
        return run.audit(), {"kills": kills, **run.rig.seen}
