"""What is said about the team."""

from approval_bot.core.message import Bold, Button, Message, Span, Theirs, say
from approval_bot.core.trouble import Trouble
from approval_bot.core.wording import count
from approval_bot.gateway.views.text import clip
from approval_bot.store.team import Invitation

WAIT = say("Thank you. The person who invited you has to confirm that it is you. I will tell you.")
NOT_ADMITTED = say("The invitation was not confirmed, so you are not an approver.")
STALE_LINK = "This link was used already, or is over an hour old. Ask for a new one."
OWN_LINK = "You are an approver already. The link still works for your colleague."
GROUP_WORKS = say("The group works again, and new cards go there.", silent=True)
_SEE_TEAM = "/team shows who can approve."


def _name(name: str) -> Theirs:
    return Theirs(name, 64)


def members(names: dict[int, str]) -> Message:
    removals = [
        (Button(f"Remove {clip(name, 24)}", f"team remove {user}"),) for user, name in names.items()
    ]
    lines = [("• ", _name(name)) for name in names.values()]
    buttons = ((Button("Add a colleague", "team add"),), *(removals if len(names) > 1 else ()))
    return Message((Bold(count(len(names), "approver")), *lines), buttons, silent=True)


def link(bot: str, code: str) -> Message:
    lines = (
        Bold("Send this link to your colleague"),
        f"https://t.me/{bot}?start={code}",
        "It works once, within an hour. When it is opened, I will ask you whether it was them.",
    )
    return Message(lines)


def link_sent(bot: str) -> Message:
    lines = (
        "I have sent you the link privately.",
        f"If it does not come, open https://t.me/{bot}, press Start, and send /team there.",
    )
    return Message(lines, silent=True)


def is_this_them(used: Invitation, handle: str) -> Message:
    known_as: tuple[Span, ...] = (Theirs(f"@{handle}"), ", ") if handle else ()
    lines = (
        Bold("Is this who you invited?"),
        (_name(used.guest_name), " (", *known_as, f"id {used.guest}) opened your link."),
        "An approver decides what your agents learn, and can add or remove other approvers.",
    )
    yes = Button("Yes, add them", f"team admit {used.id}", "success")
    return Message(lines, ((yes, Button("No", f"team refuse {used.id}", "danger")),))


def added(by: str, name: str) -> Message:
    return Message(((_name(name), " is now an approver, added by ", _name(by), "."), _SEE_TEAM))


def refused(name: str) -> Message:
    return Message(((_name(name), " was not added, and that link is spent."), _SEE_TEAM))


def welcome(by: str, has_group: bool) -> Message:
    where = "the group, so ask to be added to it" if has_group else "another approver's chat"
    lines = (
        (_name(by), " has made you an approver."),
        f"New cards go to {where}. You can decide here too.",
    )
    return Message(lines, ((Button("See what waits", "pending"),),))


def remove_them(user: int, name: str, gets_cards: bool) -> Message:
    cards = " New cards will go to the next approver." if gets_cards else ""
    lines = (("Remove ", _name(name), " as an approver?"), f"Their decisions so far stand.{cards}")
    yes = Button("Yes, remove", f"team drop {user}", "danger")
    return Message(lines, ((yes, Button("Keep", "team list")),), silent=True)


def removed(by: str, name: str, has_group: bool) -> Message:
    head = (_name(name), " is no longer an approver, removed by ", _name(by), ".")
    still_reads = ["They can read cards for as long as they are in the group."] * has_group
    return Message((head, *still_reads, _SEE_TEAM))


def farewell(by: str) -> Message:
    return say(_name(by), " has removed you as an approver.")


def group_is_broken(trouble: Trouble) -> Message:
    lines = (
        Bold("⚠️ I cannot write in the group."),
        (Theirs(str(trouble), 400),),
        "Nothing is lost. Until it is mended, you can decide here.",
    )
    return Message(lines, ((Button("See what waits", "pending"),),))
