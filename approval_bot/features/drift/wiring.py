"""Watching for changes made outside the gate, and the chat commands that settle them."""

from approval_bot.config import Settings
from approval_bot.features.drift import watching
from approval_bot.gateway.features import Command, Features, Named, Section, Worker


def wire(features: Features, settings: Settings) -> None:
    features.workers.append(Worker("drift", watching.Watcher().step, watching.LEAST_PAUSE))
    features.sections.append(Section(Named("features.drift.digest:undecided"), trouble=True))
    features.sections.append(Section(Named("features.drift.digest:noted")))
    features.on_targets_changed.append(watching.follow_targets)
    features.recipes["drift"] = Named("features.drift.notices:page")
    show = Named("features.drift.notices:show_command")
    features.commands |= {
        "drift": Command(show, "changes made without your approval"),
        "keep": Command(Named("features.drift.decisions:keep_command")),
        "revert": Command(Named("features.drift.decisions:revert_command")),
        "switchon": Command(Named("features.drift.decisions:switch_on_command")),
        "trust": Command(Named("features.drift.decisions:trust_command")),
        "distrust": Command(Named("features.drift.decisions:distrust_command")),
        "makerule": Command(Named("features.drift.decisions:make_rule_command")),
    }
