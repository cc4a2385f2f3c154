"""A card that waits says where it installs. If that changes, it must be read again."""

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message, Theirs, say
from approval_bot.core.proposal import BOT, Proposal, Status, Step
from approval_bot.gateway.context import Gateway
from approval_bot.store import history, installs, proposals, targets


async def step(gateway: Gateway) -> bool:
    """Give those cards a new edition, so that a tap on the old one does nothing."""
    db = gateway.db
    known, now = await _places(gateway)
    if known == now:
        return False
    async with db.transaction():
        known, now = await _places(gateway)
        moved = _moved(known, now)
        for proposal in await proposals.with_status(db, Status.PENDING) if moved else ():
            if names := moved.intersection(proposal.targets):
                await proposals.redirect(db, proposal)
                said = f"{', '.join(sorted(names))} changed"
                await history.record(db, gateway.now(), proposal.id, history.REDIRECTED, BOT, said)
        await targets.set_known_places(db, now)
    return False


async def on_targets_changed(gateway: Gateway, _: object) -> None:
    await step(gateway)


async def _places(gateway: Gateway) -> tuple[dict[str, str], dict[str, str]]:
    """As cards know them, and as they are. One that is gone stays, so that its return shows too."""
    known = await targets.known_places(gateway.db)
    return known, dict.fromkeys(known, "") | {
        each.name: f"{each.skills_dir}\n{each.boot_file}\n{each.git or ''}"
        for each in await gateway.targets()
    }


def _moved(known: dict[str, str], now: dict[str, str]) -> set[str]:
    return {name for name, places in known.items() if places != now[name]}


async def before_approving(gateway: Gateway, proposal: Proposal) -> None:
    """Refuse if its card is out of date. A target that is gone is left out, as the card says."""
    db = gateway.db
    if _moved(*await _places(gateway)).intersection(proposal.targets):
        raise Refused("Where it installs has just changed.", "Look at its card, and decide there.")
    if not (gone := await _gone(gateway, proposal)):
        return
    if len(gone) == len(proposal.targets):
        raise Refused(
            f"The place {gone[0]} is no longer connected.",
            "Connect it again, or tap “Who gets it” on its card to choose other agents.",
        )
    for name in gone:
        await installs.put(db, proposal.id, name, Step.DROPPED, None)


async def card_extra(gateway: Gateway, proposal: Proposal) -> Message | None:
    if proposal.status not in (Status.PENDING, Status.INSTALLED):
        return None
    if not (gone := await _gone(gateway, proposal)):
        return None
    names = Theirs(", ".join(gone), 60)
    if proposal.status is Status.PENDING:
        return say("⚠️ No longer connected, so it will not go there: ", names)
    mark = "⚠️ " * (len(gone) == len(proposal.targets))
    return say(f"{mark}Disconnected: I no longer serve ", names, ".")


async def _gone(gateway: Gateway, proposal: Proposal) -> list[str]:
    there = {each.name for each in await gateway.targets_of(proposal)}
    return [name for name in proposal.targets if name not in there]
