"""Which waiting cards go out today."""

from collections import Counter, deque
from collections.abc import Sequence

CARDS_WITH_SOUND = 3


def take_turns(waiting: Sequence[tuple[str, str]], sent: Counter[str], room: int) -> list[str]:
    """Up to `room` of the (id, agent) pairs: the agent with the fewest cards so far goes next."""
    queues: dict[str, deque[str]] = {}
    for proposal, agent in waiting:
        queues.setdefault(agent, deque()).append(proposal)
    counts = Counter(sent)
    chosen: list[str] = []
    while queues and len(chosen) < room:
        agent = min(queues, key=counts.__getitem__)
        chosen.append(queues[agent].popleft())
        counts[agent] += 1
        if not queues[agent]:
            del queues[agent]
    return chosen


def release(waiting: Sequence[tuple[str, str]], sent: Counter[str], limit: int) -> list[str]:
    """The cards that the flood limit lets out, given those that each agent has had today."""
    if not limit:
        return take_turns(waiting, sent, len(waiting))
    if sent.total() < limit:
        return take_turns(waiting, sent, limit - sent.total())
    if max(sent.values()) * 2 <= limit:
        return []
    # One agent took most of the day, so a few others still get their first card.
    firsts = {agent: proposal for proposal, agent in reversed(waiting) if not sent[agent]}
    spare = max(0, limit + max(2, limit // 5) - sent.total())
    return [proposal for proposal, agent in waiting if firsts.get(agent) == proposal][:spare]
