"""The routes for other machines, and the watch on whether they still come."""

from approval_bot.config import Settings
from approval_bot.features.sync import health
from approval_bot.gateway.features import Features, Named, Section


def wire(features: Features, settings: Settings) -> None:
    features.api_routers.append(Named("features.sync.routes:ROUTER"))
    features.sections.append(Section(health.section, trouble=True))
    features.checks.append(health.checks)
    features.on_target_removed.append(health.forget)
