"""The lines of `doctor` that are about this machine."""

import os
from pathlib import Path

from approval_bot.core.route import Check
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import alerts, route_health


async def checks(gateway: Gateway) -> list[Check]:
    found = [Check("database", True)]
    if (verdict := await gateway.db.integrity()) != "ok":
        found = [Check("database", False, f"It is damaged: {verdict}", "Restore a backup.")]
    found += [Check.failed("settings", fault) for fault in gateway.settings.faults()]
    found += alerts.checks(gateway.settings)
    for name, meant in gateway.settings.misspelt().items():
        found.append(Check("settings", True, f"{name} is no setting.", f"Did you mean {meant}?"))
    for target in await gateway.targets():
        places = (target.skills_dir, target.boot_file.parent)
        found.append(_writable(f"target {target.name}", places))
    running = route_health.bot_is_running(gateway)
    if running and (held := await route_health.held_up(gateway)):
        found.append(Check("delivery", False, held.cause, held.remedy))
    idle = ("It is not running, so no cards go out.", "Start it with `approval-bot run`.")
    # Not a failure: `doctor` is what one runs before the first start.
    return [*found, Check("bot", True, *(() if running else idle))]


async def on_record(gateway: Gateway, checked: list[Check]) -> list[Check]:
    """The troubles that no check has named. They fail nothing, since they were not tried again."""
    named = [f"{each.cause} {each.remedy}" for each in checked]
    return [
        Check(trouble.title, True, f"It last failed: {trouble.cause}", trouble.remedy)
        for trouble in await gateway.troubles.apart_from_route()
        if not any(trouble.cause in text for text in named)
    ]


def _writable(name: str, folders: tuple[Path, ...]) -> Check:
    for folder in folders:
        nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            remedy = "Let the bot's account write there, or choose another place."
            return Check(name, False, f"{nearest} is not a folder that can be written.", remedy)
    return Check(name, True)
