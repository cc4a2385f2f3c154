"""What only Telegram adds to the gateway. Nothing here imports its library."""

from approval_bot.config import Settings
from approval_bot.gateway.features import Command, Features, Named, Worker


def wire(features: Features, settings: Settings) -> None:
    team = Named("routes.telegram.team.commands:team")
    features.commands["team"] = Command(
        team, "add or remove an approver", turns_page=True, decides=True
    )
    if (settings.chat_id or 0) < 0:
        features.workers.append(Worker("group", Named("routes.telegram.team.broken_group:step")))
