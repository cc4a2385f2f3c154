"""Skills and their updates, each of many files, so that one could be left half-written."""

from approval_bot.core.proposal import Draft
from tests.bench.soaking.decisions import Proposing
from tests.faults import world
from tests.support.desk import skill_bundle


class Skills(Proposing):
    PREFIX, AGENT, TORN = "task", "", "half-written skills"

    def __init__(self, rig):
        super().__init__(rig)
        self.folder, self.torn = rig.product.skills, set()

    def stir(self):
        number = len(self.sent)
        name = self.name_to_update() or f"{self.PREFIX}-{number}"
        parts = {f"parts/{n}.md": f"Part {n} of version {number}.\n".encode() for n in range(20)}
        bundle = skill_bundle(name, parts, body=f"Do the task with care.\nVersion {number}.")
        self.send(Draft("skill", bundle, agent=self.AGENT), name, world.files_of(bundle))

    def name_to_update(self):
        latest = {each.name: each for each in self.sent}.values()
        settled = [one for one in latest if one.status == "installed" and self.is_settled(one)]
        return self.random.choice(settled).name if settled and self.random.random() < 0.6 else ""

    def look(self):
        """Every folder must hold, whole, a version that was approved."""
        for path in self.folder.glob("*"):
            approved = [one.files for one in self.sent if one.name == path.name and one.approved]
            if not path.name.startswith("outside") and world.files_in(path) not in approved:
                self.torn.add(path.name)

    def effect(self, sent):
        wanted = {each.name: each.files for each in self.sent if each.status == "installed"}
        return int(world.files_in(self.folder / sent.name) == wanted.get(sent.name, {})), 1

    def audit(self):
        self.look()
        return {**super().audit(), self.TORN: len(self.torn)}
