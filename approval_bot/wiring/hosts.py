"""Load proofs, hosts' own queues, and drift."""

from approval_bot.config import Settings
from approval_bot.gateway.features import Command, Features, Section, Worker
from approval_bot.loading import drift, drift_decisions, orders, proofs, queues, rounds, verify


def wire(features: Features, settings: Settings) -> None:
    features.kinds[queues.MEMORY] = queues.HostMemory()
    features.letters |= {orders.REPORT: rounds.take_report, orders.IMPORT: queues.take}
    features.workers += [
        Worker("hosts", rounds.Scheduler().step, rounds.LOOK_EVERY),
        Worker("drift", drift.Watcher().step, drift.LEAST_PAUSE),
    ]
    trouble = (proofs.section, drift.section, rounds.section)
    features.sections += [Section(draw, trouble=True) for draw in trouble]
    features.commands |= {
        "verify": Command(verify.verify_command, "ask the hosts what loads"),
        "try": Command(verify.try_command, "see in a real turn if a skill is read"),
        "drift": Command(drift.show_command, "changes made outside the gate"),
        "keep": Command(drift_decisions.keep_command),
        "revert": Command(drift_decisions.revert_command),
    }
    features.checks.append(verify.checks)
    features.card_extras.append(proofs.card_extra)
