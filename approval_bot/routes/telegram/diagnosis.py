"""From what Telegram says to what is wrong and what to do about it."""

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    TelegramError,
    TimedOut,
)

from approval_bot.core.route import RouteDown

_SETUP = "`approval-bot setup`"
_OWN_BOT = f"Make a separate bot for approvals with @BotFather, and run {_SETUP}."
_ADD_AGAIN = f"Add the bot to the group again, or choose another chat with {_SETUP}."
_REFUSED = "Telegram refuses the chat"
_BLOCKED = (
    "The approver has blocked the bot.",
    "Open the bot in Telegram and press Unblock or Restart.",
)
_NO_RIGHTS = (
    "The bot has no rights to send messages in the group.",
    "In the group's permissions, allow it to send messages and files.",
)

# Telegram's words for a chat that takes no messages from us, with our cause and remedy.
_CLOSED_CHATS: dict[tuple[str, ...], tuple[str, str]] = {
    ("chat not found", "peer_id_invalid"): (
        "The chat was not found: its id is wrong, or the bot has never met it.",
        f"Check APPROVAL_BOT_CHAT_ID and send the bot /start from that chat, or run {_SETUP}.",
    ),
    ("can't initiate conversation",): (
        "The approver has never started the bot, and a bot cannot write first.",
        "Open the bot in Telegram and press Start.",
    ),
    ("blocked by the user",): _BLOCKED,
    ("user is deactivated",): (
        "The approver's Telegram account was deleted.",
        f"Pair another account with {_SETUP}.",
    ),
    ("send messages to bots",): (
        "APPROVAL_BOT_CHAT_ID is the id of a bot.",
        f"Set it to the approver's id, or run {_SETUP}.",
    ),
    ("kicked",): ("The bot was kicked from the group.", _ADD_AGAIN),
    ("not a member",): ("The bot is not a member of the group.", _ADD_AGAIN),
    ("chat was deleted", "chat was deactivated"): (
        "The group was deleted.",
        f"Choose another chat with {_SETUP}.",
    ),
    (
        "not enough rights",
        "no write access",
        "administrator rights",
        "chat_write_forbidden",
    ): _NO_RIGHTS,
    ("thread not found", "topic_deleted"): (
        "The topic was not found in the group.",
        f"Check APPROVAL_BOT_TOPIC_ID, or run {_SETUP} and pair from inside the topic.",
    ),
    ("topic_closed",): ("The topic is closed.", "Reopen it, or set another APPROVAL_BOT_TOPIC_ID."),
}


def diagnose(error: TelegramError) -> RouteDown | None:
    """None when the fault lies with one message and not with the route."""
    if isinstance(error, InvalidToken):
        return bad_token()
    if isinstance(error, Conflict):
        return webhook() if "webhook" in error.message.lower() else other_poller()
    if isinstance(error, BadRequest | Forbidden):
        return _closed_chat(error.message) or (
            RouteDown(f"{_REFUSED}: {error.message}.", f"Run {_SETUP} again.")
            if isinstance(error, Forbidden)
            else None
        )
    if isinstance(error, ChatMigrated | EndPointNotFound) or "too large" in error.message.lower():
        return None
    return unreachable(error)


def _closed_chat(words: str) -> RouteDown | None:
    for phrases, (cause, remedy) in _CLOSED_CHATS.items():
        if any(phrase in words.lower() for phrase in phrases):
            return RouteDown(cause, remedy)
    return None


def is_about_the_chat(cause: str) -> bool:
    return cause.startswith(_REFUSED) or any(cause == known for known, _ in _CLOSED_CHATS.values())


def unreachable(error: TelegramError) -> RouteDown:
    # The error's own text stays out: a proxy's page may quote the URL, which holds the token.
    if "certificate" in error.message.lower():
        return RouteDown(
            "Telegram's certificate cannot be verified.",
            "Check this machine's clock. Behind a proxy, name its certificate in SSL_CERT_FILE.",
            passing=True,
        )
    if error.message.startswith("httpx.ProxyError"):
        return RouteDown(
            "The proxy refuses to connect to Telegram.",
            "Check its name and password in APPROVAL_BOT_PROXY, HTTPS_PROXY or ALL_PROXY.",
            passing=True,
        )
    if isinstance(error, TimedOut) or error.message.startswith("httpx."):
        return RouteDown(
            "Telegram cannot be reached: the network is down or does not answer.",
            "Check the connection, any proxy, and APPROVAL_BOT_TELEGRAM_API_URL if you set it.",
            passing=True,
        )
    return RouteDown(
        "Telegram's server answers with an error.",
        "This usually passes. If it lasts, check any proxy and APPROVAL_BOT_TELEGRAM_API_URL.",
        passing=True,
    )


def not_set(setting: str) -> RouteDown:
    return RouteDown(f"No phone is connected: APPROVAL_BOT_{setting} is not set.", f"Run {_SETUP}.")


def no_approvers() -> RouteDown:
    return RouteDown(
        "The chat is a group, and APPROVAL_BOT_APPROVERS is not set.",
        f"List the user ids of those who may decide, or run {_SETUP}.",
    )


def bad_token() -> RouteDown:
    return RouteDown(
        "Telegram does not accept the bot token: it is mistyped or was revoked.",
        f"Get the token from @BotFather with /token, run {_SETUP}, and restart the bot.",
    )


def webhook() -> RouteDown:
    return RouteDown(
        "Conflict: another program has set a webhook on this token, so taps go to it.", _OWN_BOT
    )


def other_poller() -> RouteDown:
    return RouteDown(
        "Conflict: another program is polling with this token, so it may take your taps.",
        f"It is often an agent's own Telegram channel. {_OWN_BOT} Or stop that program.",
    )


def deaf() -> RouteDown:
    return RouteDown(
        "Messages go out, but every request for taps and commands fails.",
        "Check that any proxy or firewall lets a request stay open for a minute.",
    )


def polls_limited() -> RouteDown:
    return RouteDown(
        "Telegram makes this bot wait before it may ask for taps and commands again.",
        "It goes on by itself. If this comes back, another program is using the same token.",
    )


def channel() -> RouteDown:
    return RouteDown(
        "The chat is a channel, where nobody can type a command under their own name.",
        f"Choose a private chat or a group with {_SETUP}.",
    )


def no_topics() -> RouteDown:
    return RouteDown(
        "APPROVAL_BOT_TOPIC_ID is set, but the chat has no topics.",
        "Remove the setting, or turn on Topics in the group.",
    )


def blocked() -> RouteDown:
    return RouteDown(*_BLOCKED)


def no_rights() -> RouteDown:
    return RouteDown(*_NO_RIGHTS)


def bad_proxy() -> RouteDown:
    return RouteDown(
        "The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY cannot be used.",
        "Write it as http://HOST:PORT or socks5://HOST:PORT.",
    )


def no_files() -> RouteDown:
    return RouteDown(
        "The bot has no rights to send files in the group, so review files cannot be attached.",
        "In the group's permissions, allow it to send files.",
    )


def too_fast() -> RouteDown:
    return RouteDown(
        "Telegram says that this bot sends too many requests.",
        "Wait a minute. If it lasts, another program is using the same token.",
        passing=True,
    )
