"""Load proofs, hosts' own queues, and drift."""

from approval_bot.config import Settings
from approval_bot.features.drift import decisions, watching
from approval_bot.features.proofs import orders, proofs, queues, verify, visits
from approval_bot.gateway.features import Command, Features, Section, Worker


def wire(features: Features, settings: Settings) -> None:
    features.kinds[queues.MEMORY] = queues.HostMemory()
    features.letters |= {orders.REPORT: visits.take_report, orders.IMPORT: queues.take}
    features.workers += [
        Worker("hosts", visits.Scheduler().step, visits.LOOK_EVERY),
        Worker("drift", watching.Watcher().step, watching.LEAST_PAUSE),
    ]
    trouble = (proofs.section, watching.section, visits.section)
    features.sections += [Section(draw, trouble=True) for draw in trouble]
    features.commands |= {
        "verify": Command(verify.verify_command, "ask the hosts what loads"),
        "try": Command(verify.try_command, "see in a real turn if a skill is read"),
        "drift": Command(watching.show_command, "changes made outside the gate"),
        "keep": Command(decisions.keep_command),
        "revert": Command(decisions.revert_command),
    }
    features.checks.append(verify.checks)
    features.card_extras.append(proofs.card_extra)
