"""Proposals, and a plan of decisions for each. The parts that propose something build on this."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle

from tests.bench.soaking.rig import Part
from tests.faults import world
from tests.support.letters import seal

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


@dataclass
class Sent:
    id: str | None
    """None until it is stored, for one that the approver typed."""
    name: str
    """A skill's name, or words that only this rule or guard has."""
    moves: list
    record: tuple
    status: str
    files: dict = field(default_factory=dict)
    card: object = None
    approved: bool = False
    """The approver has tapped Approve, and had not rejected it."""


class Proposing(Part):
    LOST, MISSED, TWICE = "proposals lost", "decisions lost", "decisions applied twice"

    def __init__(self, rig):
        super().__init__(rig)
        self.sent, self.plans = [], cycle(PLANS)

    def send(self, draft, name, files=()):
        self.rig.inbox.send(letter := seal(draft))  # What `propose` does before it acknowledges.
        return self.expect(letter.id, name, files)

    def expect(self, proposal, name, files=()):
        moves, record, status = next(self.plans)
        self.sent.append(Sent(proposal, name, list(moves), record, status, dict(files)))
        self.rig.seen["proposals"] += 1
        return self.sent[-1]

    def move(self):
        for sent in (each for each in self.sent if each.moves):
            if not sent.id:
                sent.id = next(iter(self.worded_as(sent)), None)
            if card := sent.card or self.rig.cards().get(sent.id):
                sent.card, (verb, *words) = card, sent.moves.pop(0).split()
                sent.approved |= verb == "approve" and sent.status != "rejected"
                if words:
                    self.rig.type(" ".join((f"/{verb}", sent.id, *words)))
                else:
                    self.rig.press(card, f"{verb} {sent.id}")
                return

    def worded_as(self, sent):
        sql = "SELECT id FROM proposals WHERE instr(summary, ?)"
        return [proposal for (proposal,) in self.rig.rows(sql, sent.name)]

    def is_settled(self, sent):
        receipt = not sent.moves and self.rig.inbox.receipt(sent.id)
        return bool(receipt) and receipt["status"] == sent.status

    def is_done(self):
        return all(map(self.is_settled, self.sent))

    def effect(self, sent):
        """How often it is in effect, and how often it should be. This is for a rule."""
        copies = world.text_of(self.rig.home / "GENES.md").count(sent.name)
        return copies, int(sent.status == "installed")

    def audit(self):
        statuses = dict(self.rig.rows("SELECT id, status FROM proposals"))
        record = Counter(self.rig.rows("SELECT proposal, action FROM history"))
        installs = Counter(
            self.rig.rows("SELECT proposal, detail FROM history WHERE action = 'installed'")
        )
        installed_again = {proposal for (proposal, _), times in installs.items() if times > 1}
        failures = Counter(dict.fromkeys((self.LOST, self.MISSED, self.TWICE), 0))
        for each in self.sent:
            if each.id not in statuses or not each.card:
                failures[self.LOST] += 1
                continue
            times = [record[each.id, action] - (action in each.record) for action in DECISIONS]
            copies, wanted = self.effect(each)
            is_missed = min(times) < 0 or statuses[each.id] != each.status
            failures[self.MISSED] += is_missed or bool(copies) != bool(wanted)
            failures[self.TWICE] += max(times) > 0 or each.id in installed_again or copies > 1
        return failures
