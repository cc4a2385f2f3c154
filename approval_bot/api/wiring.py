"""The API, which is served only when it has a port."""

from approval_bot.api.settings import TROUBLE, Listening
from approval_bot.config import Settings
from approval_bot.core.route import Check
from approval_bot.core.trouble import Area
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.features import Features, Worker


def wire(features: Features, settings: Settings) -> None:
    if (listening := settings.usable(Listening)) and listening.api_port:
        features.workers.append(Worker("API", _serve_api, 10))
        features.checks.append(_check_api)


async def _serve_api(gateway: Gateway) -> bool:
    from approval_bot.api import server  # FastAPI is large, and most bots never need it.

    return await server.serve(gateway)


async def _check_api(gateway: Gateway) -> list[Check]:
    trouble = await gateway.troubles.of(Area.OTHER, TROUBLE)
    cause = trouble.cause if trouble and route_health.bot_is_running(gateway) else ""
    remedy = "Free the port, or change APPROVAL_BOT_API_PORT or APPROVAL_BOT_API_HOST."
    return [Check("API", False, cause, remedy) if cause else Check("API", True)]
