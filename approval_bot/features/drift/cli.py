"""`drift`: list the changes made outside the gate, and decide on them."""

from approval_bot.cli.command import Arguments, Commands, ask, emit, opened
from approval_bot.config import Settings
from approval_bot.core.message import Message
from approval_bot.core.review.visible import visible
from approval_bot.features.drift import notices, views, watching
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.store import drifts


def declare(commands: Commands) -> None:
    parser = commands.add("drift", run, "changes made outside the gate", reports=True, asks=True)
    parser.add_argument("id", metavar="ID", nargs="?", help="show this one's diff")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--keep", metavar="ID", help="accept it as it is, or switch it on again")
    choice.add_argument("--revert", metavar="ID", help="put back what was there, or switch it off")
    choice.add_argument("--trust", metavar="ID", help="keep it, and trust where it came from")
    choice.add_argument("--distrust", metavar="ID", help="stop trusting a source")


async def run(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        await watching.look(gateway)
        name = arguments.keep or arguments.revert or arguments.trust or arguments.id
        deciding = arguments.keep or arguments.revert or arguments.trust or arguments.distrust
        text = await _decide(gateway, arguments, name) if deciding else None
        found = await notices.named(gateway, name) if name else await drifts.waiting(gateway.db)
        if text is None:
            changes = await notices.changes_in(gateway, found if name else [])
            text = views.in_terminal(
                found, changes, {} if name else await drifts.trusted(gateway.db)
            )
    emit(arguments, [views.as_json(one) for one in found], text)


async def _decide(gateway: Gateway, arguments: Arguments, name: str) -> Message:
    from approval_bot.features.drift import decisions, remedies

    if arguments.distrust:
        return await decisions.distrust(gateway, arguments.distrust, operator())
    found = await notices.named(gateway, name)
    act: decisions.Act
    if arguments.revert:
        verb, act = "Revert", remedies.take_back
    elif arguments.trust:
        verb, act = "Keep, and trust the source of,", decisions.trust
    elif all(one.is_off for one in found):
        verb, act = "Switch on", decisions.switch_on
    else:
        verb, act = "Keep", decisions.keep
    names = visible(", ".join(f"{views.how(one)} {one.path}" for one in found))
    ask(arguments, f"{verb} this: {names}?")
    return await decisions.settle(gateway, name, operator(), act)
