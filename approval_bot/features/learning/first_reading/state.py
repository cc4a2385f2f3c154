"""What a first reading has to read, and what it found. It is kept as its task's progress."""

import json
from dataclasses import asdict, dataclass, field

from approval_bot.store import tasks
from approval_bot.store.database import Database
from approval_bot.store.tasks import State

TASK = "first-reading"


@dataclass
class FirstReading:
    targets: list[str]
    earlier: list[str]
    """The proposals that were waiting before it. Its own cards are the others."""
    share: float = 0
    """How much of it is done, from 0 to 1."""
    sessions: int = 0
    mistakes: int = 0
    summary: str = ""
    """For the terminal, as `messages.dump_lines` gives it."""
    problems: list[str] = field(default_factory=list)

    def dump(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def load(cls, progress: str) -> "FirstReading":
        return cls(**json.loads(progress))


async def in_state(db: Database, state: State) -> list[FirstReading]:
    found = await tasks.in_state(db, state)
    return [FirstReading.load(task.progress) for task in found if task.kind == TASK]
