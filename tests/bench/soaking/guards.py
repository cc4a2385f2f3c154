"""Guards, as the hook sees them whether or not a bot is running, and the count of their stops."""

from approval_bot.capture.approved import guarding
from approval_bot.capture.match import Match
from approval_bot.capture.places import Places
from approval_bot.core.guard import Guard
from approval_bot.core.proposal import Draft
from tests.bench.soaking.decisions import Proposing
from tests.support.guards import before


class Guards(Proposing):
    LOST = MISSED = TWICE = "guards out of step with their decision"

    def __init__(self, rig):
        super().__init__(rig)
        self.places, self.stops, self.wrong, self.standing = Places(), 0, set(), set()
        self.places.inbox = str(rig.inbox.folder)

    def stir(self):
        name = self.rig.words(1)
        guard = Guard.of(Match(f"{name} *"), f"Run {self.rig.words(3)}.", always=True)
        self.send(Draft("guard", guard.bundle()), name)
        self.rig.seen["guards"] += 1

    def stops_a_call(self, sent):
        call = before(f"{sent.name} --now")
        stopped = bool(guarding.answer(self.places, call, "claude-code", "builder"))
        self.stops += stopped
        self.rig.seen["calls stopped"] += stopped
        return stopped

    def look(self):
        """None may stop a call before its approval, and one that has begun must not lapse."""
        for sent in self.sent[-5:]:
            if self.stops_a_call(sent):
                self.standing.add(sent.id)
                self.wrong |= set() if sent.approved else {sent.id}
            elif sent.id in self.standing and sent.status == "installed":
                self.wrong.add(sent.id)

    def counted(self):
        return self.rig.rows("SELECT count(*) FROM guard_stops")[0][0]

    def is_done(self):
        if not super().is_done():
            return False
        if not self.stops:  # However short the soak, there is then a stop to count.
            self.look()
        return self.counted() >= self.stops

    def effect(self, sent):
        return int(self.stops_a_call(sent)), int(sent.status == "installed")

    def audit(self):
        miscounted = abs(self.counted() - self.stops)
        failures = super().audit()
        failures[self.MISSED] += len(self.wrong)
        return {**failures, "guards' stops miscounted": miscounted}
