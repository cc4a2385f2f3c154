"""Commands that show the queue and the record. Each imports what `pending` would not need."""

import os
from contextlib import nullcontext, suppress
from dataclasses import asdict, replace

from approval_bot.agent import accounts
from approval_bot.cli.command import Arguments, Commands, emit, opened, tell
from approval_bot.cli.proposing import client_for, emit_receipt
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.message import Message, links
from approval_bot.core.proposal import Proposal, Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import receipts
from approval_bot.gateway.runtime.settling import caught_up
from approval_bot.gateway.views import card, lists, records
from approval_bot.gateway.views.card_content import whole_text
from approval_bot.gateway.views.shell import WHOLE_RULE, for_shell
from approval_bot.store import history, proposals


def declare(commands: Commands) -> None:
    commands.add("pending", pending, "list what waits, oldest first", reports=True)
    commands.add("show", show, "show a proposal and its outcome", reports=True).add_argument(
        "id", metavar="ID"
    )
    parser = commands.add("history", show_history, "show who did what, and when", reports=True)
    parser.add_argument("id", metavar="ID", nargs="?", help="only this proposal")
    commands.add(
        "installed", show_installed, "list installed skills, rules and guards", reports=True
    )
    commands.add("status", show_status, "show the route and the queue", reports=True)
    parser = commands.add(
        "digest", show_digest, "print the digest and write its file", reports=True
    )
    parser.add_argument("--send", action="store_true", help="send it to the approver too")


async def card_text(gateway: Gateway, proposal: Proposal) -> str:
    """The card with all of its content, since a terminal has no attachments."""
    from approval_bot.gateway.delivery import cards

    facts = await cards.gather(gateway, proposal, with_content=True)
    assert facts.content
    text, content = for_shell(card.in_terminal(facts)), facts.content
    if not facts.face.shows_files:  # The card has put a guard's pattern and the one text in words.
        prose = gateway.features.kinds[proposal.kind].prose(content.bundle)
        if len(prose) == 1:
            return text
        content = replace(content, bundle=prose)
    return f"{text}\n{whole_text(content)}"


async def pending(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        waiting, now = await proposals.with_status(gateway.db, Status.PENDING), gateway.now()
        lines = tuple(
            (f"{p.id} ", *lists.pending_line(p, now, settings.patience, WHOLE_RULE))
            for p in waiting
        )
        # A receipt loads every feature, which is a fifth of this command's time.
        data = [await receipts.describe(gateway, p) for p in waiting if arguments.json]
    emit(arguments, data, Message(lines or ("Nothing is waiting.",)))


async def show(arguments: Arguments, settings: Settings) -> None:
    client, wanted = client_for(arguments), arguments.id.strip().lower()
    if not client.is_remote and accounts.is_approvers_side(settings):
        async with opened(settings) as gateway:
            if proposal := await proposals.get(gateway.db, wanted):
                proposal = await caught_up(gateway, proposal)
                data = await receipts.describe(gateway, proposal)
                emit(arguments, data, "" if arguments.json else await card_text(gateway, proposal))
                # Only a person is told how: an agent reads its own proposal with this too.
                if proposal.status is Status.PENDING and os.isatty(0) and not arguments.json:
                    tell("", links(proposal.id, "approve", "reject", between=" or "))
                return
            with suppress(Refused):  # Its letter may still be in the inbox.
                emit_receipt(arguments, client.outcome(wanted))
                return
            raise await gateway.no_proposal(wanted)
    emit_receipt(arguments, client.outcome(wanted))


async def show_history(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        db, now = gateway.db, gateway.now()
        chosen = [await gateway.proposal(arguments.id)] if arguments.id else None
        if arguments.json:
            data = [
                await receipts.describe(gateway, proposal)
                | {"events": [records.entry_json(e) for e in await history.of(db, proposal.id)]}
                for proposal in chosen or await proposals.latest(db)
            ]
            emit(arguments, data, "")
            return
        entries = (
            await history.of(db, chosen[0].id) if chosen else (await history.latest(db, -1))[::-1]
        )
    lines = tuple(lists.history_line(entry, now) for entry in entries)
    print(for_shell(Message(lines or ("Nothing has happened yet.",))))


async def show_installed(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.gateway.install import inventory

    async with opened(settings) as gateway:
        items = await inventory.everything(gateway)
    lines = tuple(
        (f"{item.id or '':<8}", *lists.installed_line(item, WHOLE_RULE)) for item in items
    )
    emit(
        arguments,
        [asdict(item) for item in items],
        Message((*lines, *lists.about_kept_rules(items)) or ("Nothing is installed yet.",)),
    )


async def show_status(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.gateway import status
    from approval_bot.gateway.views import status as status_view

    async with opened(settings) as gateway:
        state = await status.gather(gateway)
    data = {name: getattr(state, name) for name in ("running", "pending", "overdue", "installed")}
    data["route_ok"] = state.running and not state.route_troubles
    emit(arguments, data, status_view.status(state))


async def show_digest(arguments: Arguments, settings: Settings) -> int:
    from approval_bot.gateway.delivery import digest
    from approval_bot.gateway.runtime import jobs
    from approval_bot.gateway.views import digest as digest_view

    async with (
        opened(settings) as gateway,
        jobs.head_start(gateway) if arguments.send else nullcontext(),
    ):
        facts = await (digest.send(gateway) if arguments.send else digest.gather(gateway))
        await digest.write_file(gateway, facts)
        text = digest_view.as_file(facts).rstrip()
        emit(
            arguments,
            {"pending": facts.pending_count, "overdue": facts.overdue_count, "text": text},
            text,
        )
        if arguments.send:
            from approval_bot import service

            await service.flush(gateway)
    return 0
