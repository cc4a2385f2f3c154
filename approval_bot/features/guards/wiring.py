"""The guard's kinds, its background work, and what it adds to cards and receipts."""

from approval_bot.capture.approved.guarding import PART
from approval_bot.config import Settings
from approval_bot.core.guard import KIND, RETIREMENT
from approval_bot.features.guards import backtests, cards, kinds, upkeep
from approval_bot.gateway.features import Command, Features, Named, Worker
from approval_bot.gateway.install import hook_view


def wire(features: Features, settings: Settings) -> None:
    features.kinds |= {KIND: kinds.GuardKind(), RETIREMENT: kinds.GuardRetirement()}
    features.hook_view[PART] = kinds.for_hooks
    features.gene_views.append(hook_view.write)
    features.workers += [
        Worker("backtests", backtests.step),
        Worker("guards' stops", upkeep.count_stops, every=10, timer_from=1),
    ]
    features.on_replayed.append(upkeep.review)
    features.on_targets_changed.append(upkeep.redraw_cards)
    features.on_installed.append(upkeep.redraw_subject)
    features.catch_up.append(upkeep.catch_up)
    features.card_extras.append(cards.extra)
    features.receipt_extras.append(cards.receipt_fields)
    features.commands |= {
        "enforce": Command(
            Named("features.guards.enforcing:enforce_command"),
            "stop a rule's mistake before it runs",
        ),
        "ruleonly": Command(Named("features.guards.enforcing:rule_only_command"), is_internal=True),
    }
