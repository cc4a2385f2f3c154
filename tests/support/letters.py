"""Letters that no client has checked, as any program may put them in the inbox."""

from approval_bot.agent.letters import Proposing


def seal(draft):
    return Proposing(*(getattr(draft, name) for name in Proposing._fields)).letter(draft.bundle)
