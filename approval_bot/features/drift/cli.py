"""`drift`: list, keep or revert the changes made outside the gate."""

from approval_bot.cli.command import Arguments, Commands, ask, emit, opened
from approval_bot.config import Settings
from approval_bot.core.review.visible import visible
from approval_bot.features.drift import decisions, views, watching
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.store import watched


def declare(commands: Commands) -> None:
    parser = commands.add("drift", drifts, "changes made outside the gate", reports=True, asks=True)
    parser.add_argument("id", metavar="ID", nargs="?", help="show this one's diff")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--keep", metavar="ID", help="accept it as it is")
    choice.add_argument("--revert", metavar="ID", help="put back what was there")


async def drifts(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        await watching.look(gateway)
        name = arguments.keep or arguments.revert or arguments.id
        found = (
            await watching.named(gateway, name) if name else await watched.open_drifts(gateway.db)
        )
        if arguments.keep or arguments.revert:
            names = visible(", ".join(f"{views.how(one)} {one.path}" for one in found))
            ask(arguments, f"{'Keep' if arguments.keep else 'Revert'} this: {names}?")
            text = await decisions.settle(gateway, name, operator(), keep=bool(arguments.keep))
            found = await watching.named(gateway, name)
        else:
            changes = await watching.changes_in(gateway, found) if name else []
            text = views.in_terminal(found, changes)
    emit(arguments, [views.as_json(one) for one in found], text)
