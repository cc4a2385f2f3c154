"""How many repeats the rules have prevented."""

from dataclasses import dataclass
from datetime import datetime

from approval_bot.core.wording import count
from approval_bot.gateway.context import Gateway
from approval_bot.store import effects, guard_stops, guards


@dataclass(frozen=True)
class Prevented:
    stopped: int
    """Calls that a guard stopped, and that the agent did not insist on."""
    estimated: int
    """Mistakes that would have been made at the rate from before their rules."""

    @property
    def total(self) -> int:
        return self.stopped + self.estimated

    def __str__(self) -> str:
        if not self.total:
            return "There is no sign yet that your rules prevented a repeat this week."
        about = "about " * bool(self.estimated)
        return f"This week your rules prevented {about}{count(self.total, 'repeat')}."

    @property
    def basis(self) -> str:
        calls = count(self.stopped, "call")
        stopped = f"Guards stopped {calls} that no agent insisted on." * bool(self.stopped)
        estimated = f"Mistakes fell {self.estimated:,} short of their old rates."
        return f"{stopped} {estimated * bool(self.estimated)}".strip()


async def since(gateway: Gateway, start: datetime) -> Prevented:
    """A repeat that a rule's guard stopped is not counted again in that rule's estimate."""
    db = gateway.db
    tallies, avoided = await guard_stops.tallies(db, start), await effects.avoided(db, start)
    for guard in await guards.standing(db):
        if guard.rule in avoided:
            avoided[guard.rule] -= tallies[guard.id].prevented
    stopped = sum(tally.prevented for tally in tallies.values())
    return Prevented(stopped, sum(max(0, repeats) for repeats in avoided.values()))
