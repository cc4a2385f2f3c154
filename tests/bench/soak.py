"""Kill the real bot again and again amid proposals, taps, 429s, 5xx and lost replies.

No proposal is sent again and no tap is repeated to make up for a lost one, so whatever a crash
drops shows in the counts. Exits non-zero unless all are zero.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft
from approval_bot.disk.inbox import Inbox
from tests.faults import world
from tests.support.botapi import BotApi
from tests.support.desk import skill_bundle
from tests.support.letters import seal
from tests.support.process import COMMAND, Product, wait_until

# What the approver does with a card, what the record must then hold, and the final status.
# A snooze could take effect twice, where a second approval would be turned down anyway.
PLANS = (
    (("snooze", "approve"), ("snoozed", "approved"), "installed"),
    (("approve",), ("approved",), "installed"),
    (("approve", "approve"), ("approved",), "installed"),
    (("reject", "approve"), ("rejected",), "rejected"),
    (("approve", "undo"), ("approved", "undone"), "undone"),
)
DECISIONS = {action for _, actions, _ in PLANS for action in actions}
METHODS = ("sendMessage", "editMessageText", "answerCallbackQuery", "sendDocument", "getUpdates")
CHECKS = (
    "proposals lost",
    "decisions lost",
    "decisions applied twice",
    "half-written skills",
    "exits that nobody asked for",
)


@dataclass
class Sent:
    id: str
    name: str
    files: dict | None
    """None for a gene, whose name is its action."""
    moves: list
    record: tuple
    status: str
    card: object = None


class Soak:
    def __init__(self, api, product, seed):
        self.api, self.product, self.random = api, product, random.Random(seed)
        self.inbox, self.plans = Inbox(product.home / "inbox"), cycle(PLANS)
        self.sent, self.faults, self.proposing = [], [], None
        self.torn, self.exits, self.seen = set(), 0, Counter()

    def round(self):
        calls = len(self.api.calls)
        self.product.start()
        if self.random.random() < 0.1:
            time.sleep(self.random.uniform(0, 1.5))  # While it starts and recovers.
        else:
            wait_until(lambda: len(self.api.calls) > calls + 3 or not self.product.running)
            self.disturb()
            for _ in range(self.random.randint(1, 3)):
                self.propose()
            end = time.monotonic() + self.random.uniform(0.1, 1.2)
            while time.monotonic() < end:
                time.sleep(self.random.uniform(0, 0.15))
                self.decide()
            self.wait_for_a_tender_moment()
        self.kill()

    def wait_for_a_tender_moment(self):
        """An install takes milliseconds, so chance alone would seldom hit one."""
        end = time.monotonic() + self.random.choice((0.01, 0.05, 0.5))
        while time.monotonic() < end and not self.staging():
            time.sleep(0.001)
        time.sleep(self.random.uniform(0, 0.02))

    def staging(self):
        return any(self.product.home.glob("staging/*"))

    def kill(self):
        if self.product.running:
            self.product.kill()
        else:
            self.exits += 1
        self.seen["kills during an install or undo"] += self.staging()
        self.seen["kills with an update unconfirmed"] += bool(self.api.updates.queue)
        self.seen["kills with a letter in the inbox"] += bool(self.inbox.waiting())
        self.collect()  # A command installs too, and must not do so while we look.
        for name, files in world.skills_in(self.product.skills).items():
            if files not in [each.files for each in self.sent if each.name == name]:
                self.torn.add(name)

    def disturb(self):
        self.calm()
        stage = self.random.choice((self.api.rate_limit, self.api.fail, self.api.drop_reply))
        self.faults = [stage(method) for method in self.random.sample(METHODS, 2)]
        self.kind_of_fault = stage.__name__

    def calm(self):
        names = {"rate_limit": "429s", "fail": "5xx", "drop_reply": "lost replies"}
        for fault in self.faults:
            self.seen[names[self.kind_of_fault]] += not fault.times
            fault.end()
        self.faults = []

    def propose(self):
        number = len(self.sent)
        if number % 12 == 7 and not self.proposing:
            action = f"note item {number} by command"
            gene = ("propose", "gene", "--when", "asked", "--do", action, "--json")
            self.proposing = action, self.product.spawn(*gene, stdout=subprocess.PIPE)
        if number % 4 == 3:
            name = f"note item {number} down"
            draft, files = Draft("gene", Rule.of("asked", name).bundle()), None
        else:
            name = self.name_to_update() or f"task-{number}"
            parts = {
                f"parts/{n}.md": f"Part {n} of version {number}.\n".encode() for n in range(20)
            }
            bundle = skill_bundle(name, parts, body=f"Do the task with care.\nVersion {number}.")
            draft, files = Draft("skill", bundle), world.files_of(bundle)
        self.inbox.send(letter := seal(draft))  # What `propose` does before it acknowledges.
        self.acknowledged(letter.id, name, files)

    def collect(self):
        if self.proposing:
            (action, process), self.proposing = self.proposing, None
            self.acknowledged(json.loads(process.communicate()[0])["id"], action, None)

    def acknowledged(self, proposal, name, files):
        moves, record, status = next(self.plans)
        self.sent.append(Sent(proposal, name, files, list(moves), record, status))

    def name_to_update(self):
        latest = {each.name: each for each in self.sent if each.files}.values()
        settled = [each for each in latest if each.status == "installed" and self.is_done(each)]
        return self.random.choice(settled).name if settled and self.random.random() < 0.6 else ""

    def is_done(self, sent):
        return not sent.moves and (self.inbox.receipt(sent.id) or {}).get("status") == sent.status

    def decide(self):
        """Makes the next move on one card. False if there is none to make."""
        cards = {
            button.get("callback_data"): message
            for message in self.api.phone.messages
            for row in message.keyboard
            for button in row
        }
        for sent in self.sent:
            sent.card = sent.card or cards.get(f"approve {sent.id}")
            if sent.card and sent.moves:
                command = f"{sent.moves.pop(0)} {sent.id}"
                if self.random.random() < 0.8:
                    self.api.phone.tap_data(sent.card, command)
                else:
                    self.api.phone.send(f"/{command}")
                self.seen["taps and commands"] += 1
                return True
        return False

    def finish(self, patience):
        """Leaves the bot in peace until all is done, or nothing has moved for `patience`."""
        self.calm()
        self.product.start()
        last, progress = time.monotonic(), None
        while not all(map(self.is_done, self.sent)) or self.api.updates.queue or self.unfinished():
            if not self.product.running:
                self.kill()
                self.product.start()
            self.decide()
            if progress != (progress := len(self.api.calls) - len(self.api.called("getUpdates"))):
                last = time.monotonic()
            if time.monotonic() - last > patience:
                break
            time.sleep(0.02)
        self.product.stop()

    def unfinished(self):
        sql = "SELECT 1 FROM installs WHERE step IN ('waiting', 'undoing')"
        return world.rows(self.product.home, sql)

    def audit(self):
        home = self.product.home
        statuses = dict(world.rows(home, "SELECT id, status FROM proposals"))
        record = Counter(world.rows(home, "SELECT proposal, action FROM history"))
        skills, rules = world.skills_in(self.product.skills), world.text_of(home / "GENES.md")
        wanted = {each.name: each.files for each in self.sent if each.status == "installed"}
        lost = [each for each in self.sent if each.id not in statuses or not each.card]
        missed = twice = 0
        for each in (each for each in self.sent if each not in lost):
            times = [record[each.id, action] - (action in each.record) for action in DECISIONS]
            copies = rules.count(f": {each.name}\n")
            if each.files:
                in_effect = skills.get(each.name) == wanted.get(each.name)
            else:
                in_effect = bool(copies) == (each.name in wanted)
            missed += min(times) < 0 or statuses[each.id] != each.status or not in_effect
            twice += max(times) > 0 or record[each.id, "installed"] > 1 or copies > 1
        assert world.rows(home, "PRAGMA integrity_check") == [("ok",)]
        return dict(
            zip(CHECKS, (len(lost), missed, twice, len(self.torn), self.exits), strict=True)
        )


def soak(folder, kills, seed=1, command=COMMAND, patience=90):
    """The failures by check, and what the bot was put through."""
    limits = {"CARDS_PER_DAY": "0", "MESSAGES_PER_MINUTE": "60000", "BOOT_BUDGET": "1000000"}
    settings = {f"APPROVAL_BOT_{name}": value for name, value in limits.items()}
    with BotApi() as api:
        run = Soak(api, product := Product(folder, api.env | settings, command), seed)
        try:
            for _ in range(kills):
                run.round()
            run.propose()
            run.finish(patience)
        finally:
            if product.running:
                product.kill()
        return run.audit(), {"kills": kills, "proposals": len(run.sent), **run.seen}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not needed here")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work there, and leave it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        failures, seen = soak(arguments.keep or scratch, arguments.kills, arguments.seed)
    for name, number in (seen | failures).items():
        print(f"{number:6}  {name}")
    return int(any(failures.values()))


if __name__ == "__main__":
    sys.exit(main())
