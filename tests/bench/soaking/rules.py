"""Rules that agents propose, that the approver teaches, and that the approver rewords."""

import json
import subprocess

from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft
from tests.bench.soaking.decisions import Proposing


class Rules(Proposing):
    proposing = None

    def stir(self):
        action = self.rig.words(3)
        self.send(Draft("gene", Rule.of(self.rig.words(2), action).bundle()), action)
        if (
            len(self.sent) % 6 == 3 and not self.proposing
        ):  # The real command, which may outlive the bot.
            action = self.rig.words(3)
            gene = ("propose", "gene", "--when", self.rig.words(2), "--do", action, "--json")
            self.proposing = action, self.rig.product.spawn(*gene, stdout=subprocess.PIPE)

    def look(self):
        """That command installs too when no bot runs, so the other parts look after this one."""
        self.collect()

    def collect(self):
        if self.proposing:
            (action, process), self.proposing = self.proposing, None
            self.expect(json.loads(process.communicate()[0])["id"], action)


class Teaching(Proposing):
    LOST = MISSED = TWICE = "taught rules lost or doubled"

    def stir(self):
        sentence = f"Always {self.rig.words(4)}"
        self.rig.type(self.random.choice((sentence, f"/rule {sentence}")))
        self.expect(None, sentence)
        self.rig.seen["rules taught"] += 1

    def audit(self):
        failures = super().audit()
        failures[self.TWICE] += sum(len(self.worded_as(each)) > 1 for each in self.sent)
        return failures


class Rewording(Proposing):
    """The old wording must never be installed, and the new one gets a plan of its own."""

    LOST = MISSED = TWICE = "rewordings lost or doubled"

    def stir(self):
        before, after = self.rig.words(3), self.rig.words(3)
        old = self.send(Draft("gene", Rule.of(self.rig.words(2), before).bundle()), before)
        old.moves, old.record, old.status = [f"edit {after}"], (), "superseded"
        self.expect(None, after)
        self.rig.seen["rewordings"] += 1

    def audit(self):
        failures = super().audit()
        sql = "SELECT 1 FROM history WHERE action = 'reworded' GROUP BY detail HAVING count(*) > 1"
        failures[self.TWICE] += len(self.rig.rows(sql))
        return failures
