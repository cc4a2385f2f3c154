"""/team and its buttons. Each commits together with the messages that tell of it."""

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.features import Request
from approval_bot.routes.telegram.team import invitations, roster, views
from approval_bot.store import cards, history, outbox, walks
from approval_bot.store import team as stored
from approval_bot.store.team import Change


async def team(request: Request) -> Message | None:
    if not request.actor.id.startswith(roster.ACTOR):
        raise Refused("Approvers are added and removed in Telegram.", "Send /team there.")
    word, _, subject = request.text.strip().lower().replace("_", " ").partition(" ")
    steps = {
        "add": _invite,
        "invite": _invite,
        "admit": _admit,
        "refuse": _refuse,
        "remove": _ask_to_remove,
        "drop": _remove,
    }
    if word in steps:
        return await steps[word](request, subject.strip())
    return views.members(await _names(request))


def _user(request: Request) -> int:
    return int(request.actor.id.removeprefix(roster.ACTOR))


async def _names(request: Request) -> dict[int, str]:
    names = (await roster.read(request.gateway)).names | {_user(request): request.actor.name}
    return {
        user: name
        or await stored.last_name_of(request.gateway.db, f"{roster.ACTOR}{user}")
        or f"User {user}"
        for user, name in names.items()
    }


async def _invite(request: Request, _: str) -> Message | None:
    gateway, inviter = request.gateway, _user(request)
    await invitations.send_link(gateway, inviter)
    if request.place == (await roster.read(gateway)).place_of(inviter):
        return None
    return views.link_sent(await stored.bot_name(gateway.db))


async def _admit(request: Request, number: str) -> Message:
    gateway = request.gateway
    used = await invitations.settle(gateway, number, _user(request))
    assert used.guest
    news = views.added(request.actor.name, used.guest_name)
    await _change(request, Change(used.guest, used.guest_name, approves=True), news)
    has_group = (await roster.read(gateway)).chat < 0
    await roster.tell(gateway, used.guest, views.welcome(request.actor.name, has_group))
    return news


async def _refuse(request: Request, number: str) -> Message:
    used = await invitations.settle(request.gateway, number, _user(request))
    assert used.guest
    await roster.tell(request.gateway, used.guest, views.NOT_ADMITTED)
    return views.refused(used.guest_name)


async def _removable(request: Request, who: str) -> Change:
    names = await _names(request)
    meant = [user for user, name in names.items() if who in (str(user), name.lower())]
    if len(meant) != 1:
        raise Refused("I cannot find that approver.", "/team lists them all.")
    if len(names) == 1:
        raise Refused("The last approver cannot be removed.", "Add someone else first.")
    return Change(meant[0], names[meant[0]], approves=False)


async def _ask_to_remove(request: Request, who: str) -> Message:
    leaving = await _removable(request, who)
    gets_cards = leaving.user == (await roster.read(request.gateway)).chat
    return views.remove_them(leaving.user, leaving.name, gets_cards)


async def _remove(request: Request, who: str) -> Message:
    gateway, leaving = request.gateway, await _removable(request, who)
    news = views.removed(request.actor.name, leaving.name, (gateway.settings.chat_id or 0) < 0)
    await _shut_out(gateway, leaving.user)
    await _change(request, leaving, news)
    if leaving.user != _user(request):
        await roster.tell(gateway, leaving.user, views.farewell(request.actor.name))
    return news


async def _shut_out(gateway: Gateway, user: int) -> None:
    """Their private chat hears no more, and what had its only card there gets another."""
    db = gateway.db
    await stored.close_all_of(db, user)
    await walks.end_in_chat(db, user)
    await outbox.forget_chat(db, user)
    await cards.owe_the_lost(db)


async def _change(request: Request, change: Change, news: Message) -> None:
    gateway = request.gateway
    before = await roster.read(gateway)
    await stored.change(gateway.db, gateway.settings.chat_id or 0, change)
    action = "added an approver" if change.approves else "removed an approver"
    detail = f"{change.name} ({change.user})"
    await history.record(gateway.db, gateway.now(), None, action, request.actor, detail)
    after = await roster.read(gateway)
    if after.chat != before.chat:
        await route_health.start_over(gateway)
    await _tell_everyone(gateway, after, news, but={change.user, _user(request)})
    if after.chat < 0 and request.place:
        await gateway.post(news)


async def _tell_everyone(
    gateway: Gateway, now: roster.Roster, news: Message, but: set[int]
) -> None:
    for user in now.names.keys() - but:
        await roster.tell(gateway, user, news)
