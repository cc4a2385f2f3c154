"""What an agent already remembers of its user's wishes can be a rule for every agent."""

from collections.abc import Iterator, Sequence

from approval_bot import hosts
from approval_bot.capture.projects import is_excluded
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft, Provenance
from approval_bot.core.target import Target
from approval_bot.features.learning.lessons.habit import MAX_LESSON_CHARS
from approval_bot.features.learning.names import ROUTE
from approval_bot.hosts.surroundings import Remembered, surroundings_of
from approval_bot.text.redact import redact


def wishes(target: Target) -> list[Remembered]:
    """None where we may not read its transcripts either, or cannot."""
    if not target.transcripts:
        return []
    surroundings = surroundings_of(target)
    every = list(surroundings.memories(target))
    templates = {one.file for one in every if one.memory.text == surroundings.memory_placeholder}
    return [one for one in every if one.memory.is_preference and one.file not in templates]


def drafts(target: Target, agents: Sequence[str], exclude: Sequence[str]) -> Iterator[Draft]:
    """Those that hold in every project come first. One that holds a secret is left where it is."""
    (agent,), title = target.agents, hosts.named(target.host).title
    for one in sorted(wishes(target), key=lambda one: bool(one.project)):
        gist = one.memory.gist
        kept_out = any(is_excluded(path, exclude) for path in (one.project, one.file) if path)
        if kept_out or len(gist) > MAX_LESSON_CHARS or redact(gist) != gist:
            continue
        try:
            rule = Rule.sentence(gist)
        except Refused:
            continue
        yield Draft(
            "gene",
            rule.bundle(),
            agent=agent,
            other_agents=tuple(other for other in agents if other != agent),
            project=one.project,
            route=ROUTE,
            reason=f"{title} has this in its own memory, where no other agent sees it.",
            provenance=Provenance(origin=gist),
        )
