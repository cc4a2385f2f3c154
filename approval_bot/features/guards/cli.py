"""`enforce`. Agents' `propose guard` is with the other light commands."""

from approval_bot.capture.match import Match
from approval_bot.cli.command import Arguments, Commands, emit, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.features.guards import cards, enforcing, upkeep, views
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.gateway.intake import receipts


def declare(commands: Commands) -> None:
    parser = commands.add("enforce", enforce, "propose a guard for a rule", reports=True)
    parser.add_argument("id", metavar="ID", help="the rule's")
    parser.add_argument(
        "--command", dest="pattern", metavar="PATTERN", help="what to stop, if not what we find"
    )
    parser.add_argument("--always", action="store_true", help="stop second tries too")


async def enforce(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        rule = await enforcing.rule_named(gateway, arguments.id)
        if not (arguments.pattern or arguments.always):
            await enforcing.refuse_if_enforced(gateway, rule)
        given = Match(arguments.pattern) if arguments.pattern else None
        if not (match := given or await enforcing.match_for(gateway, rule)):
            raise Refused(
                "Neither the rule's words nor its failures show which call to stop.",
                f"Name it: approval-bot enforce {rule.id} --command 'npm install *'",
            )
        made = await enforcing.propose(gateway, rule, match, operator(), always=arguments.always)
        await upkeep.catch_up(gateway, made.proposal)
        guard = await gateway.proposal(made.proposal.id)
        shown = await cards.facts_of(gateway, guard)
        emit(arguments, await receipts.describe(gateway, guard), views.proposed(guard, shown))
