"""Watching for changes made outside the gate, and the chat commands that settle them."""

from approval_bot.config import Settings
from approval_bot.features.drift import decisions, watching
from approval_bot.gateway.features import Command, Features, Section, Worker


def wire(features: Features, settings: Settings) -> None:
    features.workers.append(Worker("drift", watching.Watcher().step, watching.LEAST_PAUSE))
    features.sections.append(Section(watching.section, trouble=True))
    features.on_targets_changed.append(watching.follow_targets)
    features.commands |= {
        "drift": Command(watching.show_command, "changes made outside the gate"),
        "keep": Command(decisions.keep_command),
        "revert": Command(decisions.revert_command),
    }
