"""Set the bot up, run it, check it and remove it. Each loads Telegram only when it is run."""

from dataclasses import asdict

from approval_bot import app
from approval_bot.api.settings import Listening
from approval_bot.cli.command import Arguments, Commands, emit, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.route import Check
from approval_bot.gateway import machine_checks, status
from approval_bot.gateway.views import checkup


def declare(commands: Commands) -> None:
    commands.add("demo", demo, "see the whole job in a scratch folder, with no phone")
    commands.add("setup", setup, "pair your phone, connect your agents and start the bot")
    commands.add("run", run, "run the bot")
    commands.add("doctor", doctor, "check every link, and say how to mend it", reports=True)
    parser = commands.add("uninstall", uninstall, "leave every host, remove the service", asks=True)
    parser.add_argument(
        "--keep-rules", action="store_true", help="leave the approved rules there as plain text"
    )
    parser.add_argument(
        "--delete-data", action="store_true", help="also delete the database, settings and backups"
    )


async def run(arguments: Arguments, settings: Settings) -> None:
    from approval_bot import service

    if not settings.has_token:
        settings.group(Listening)  # No digest could tell anyone that remote agents are cut off.
    async with app.open_gateway(settings) as gateway:
        with service.only_instance(settings):
            service.remember(settings)
            await service.serve(gateway)


async def demo(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.cli.demo import play

    await play()


async def setup(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.cli.setting_up import guide

    await guide(settings, arguments.env_file)


async def uninstall(arguments: Arguments, settings: Settings) -> int:
    from approval_bot.cli import uninstalling

    return await uninstalling.uninstall(arguments, settings)


async def doctor(arguments: Arguments, settings: Settings) -> int:
    from approval_bot.routes.telegram.doctor import checks as route_checks

    found: list[Check] = []
    async with opened(settings) as gateway:
        for checks in (route_checks, machine_checks.checks, *gateway.features.checks):
            try:
                found += await checks(gateway)
            except Refused as refusal:
                if not any(refusal.cause in each.cause for each in found):
                    found.append(Check.failed("settings", refusal))
        found += await machine_checks.on_record(gateway, found)
        state = await status.gather(gateway)
    emit(
        arguments,
        [asdict(each) for each in found],
        checkup.report(found, state, wants_phone=settings.has_token or bool(settings.chat_id)),
    )
    return int(not all(each.ok for each in found))
