"""What only Telegram makes us say."""

NOT_AN_APPROVER = "Only an approver can do that. Nothing was changed."
WRONG_CHAT = "Approvals have moved to another chat. Nothing was changed."
ANONYMOUS = (
    "You are posting as the group or a channel, so I cannot tell who you are. Nothing was changed. "
    "Use the card's buttons, or post under your own name."
)
FORWARDED = "A forwarded message decides nothing. To act, type the command yourself."
EDITED = "An edited message decides nothing. To act, send it as a new message."
ONLY_TEXT = (
    "I can take only text and taps, so nothing was changed. "
    "Type your words, or give a file or voice note a caption."
)
NOT_HANDLED = (
    "⚠️ That did not go through, because of a fault on the bot's machine. "
    "Try again, and if it still fails run <code>approval-bot doctor</code> there."
)


def stranger(user_id: int) -> str:
    return f"Only approvers can use this bot. Ask one of them for an invitation. Your id: {user_id}"
