"""One person looking at one chat."""

import asyncio
import time
from functools import partial

from tests.support.botapi.chats import ANONYMOUS_ADMIN, BOT, STRANGER, Upload
from tests.support.botapi.text import render
from tests.support.botapi.updates import Tap


class InThread:
    """Makes an object's methods awaitable, so that waiting does not block the event loop."""

    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        return partial(asyncio.to_thread, getattr(self._target, name))


class Phone:
    def __init__(self, api, user, chat, topic, anonymous):
        self.api = api
        self.user = user
        self.chat = chat
        self.topic = topic
        self.anonymous = anonymous

    @property
    def aio(self):
        return InThread(self)

    @property
    def env(self):
        """The settings that make this chat the route and this person the approver."""
        found = {
            "APPROVAL_BOT_TELEGRAM_API_URL": self.api.url,
            "APPROVAL_BOT_TELEGRAM_TOKEN": self.api.token,
            "APPROVAL_BOT_CHAT_ID": str(self.chat.id),
        }
        if not self.chat.private:
            found["APPROVAL_BOT_APPROVERS"] = str(self.user.id)
        return found | ({"APPROVAL_BOT_TOPIC_ID": str(self.topic)} if self.topic else {})

    # Reading

    @property
    def messages(self):
        """What the bot has said here, oldest first."""
        return [message for message in self._visible() if message.sender == BOT]

    def find(self, *words, button=None, after=None):
        """The bot's messages that hold all the words and such a button, in any letter case."""
        return [
            message
            for message in self.messages
            if all(word.lower() in message.text.lower() for word in words)
            and (button is None or any(button.lower() in b.lower() for b in message.buttons))
            and (after is None or message.id > after.id)
        ]

    def wait_for(self, *words, button=None, after=None, timeout=30):
        """The first such message, once it has been sent or edited to match."""
        wanted = f"a message with {words}" + (f" and a {button!r} button" if button else "")
        matching = partial(self.find, *words, button=button, after=after)
        return self.api.wait(matching, wanted, timeout)[0]

    def card(self, proposal_id, after=None, timeout=30):
        """The first card of a pending proposal, whatever it says."""

        def cards():
            return [
                message
                for message in self.find(after=after, button="Approve")
                if message.keyboard[0][0]["callback_data"] == f"approve {proposal_id}"
            ]

        return self.api.wait(cards, f"the card of {proposal_id}", timeout)[0]

    def wait_for_edit(self, message, *words, timeout=30):
        """Waits until this very message has been edited and holds the words."""
        self.api.wait(
            lambda: message.edits and message in self.find(*words),
            f"#{message.id} to be edited to hold {words}",
            timeout,
        )
        return message

    def wait_for_file(self, after=None, timeout=30):
        """The first message that carries a document or a photo."""

        def files():
            return [m for m in self.find(after=after) if m.document or m.photo]

        return self.api.wait(files, "a file", timeout)[0]

    def transcript(self):
        return "\n".join(map(repr, self._visible()))

    # Acting

    def tap(self, message, label):
        """Taps the button with this label, or else the first whose label holds it."""
        buttons = [button for row in message.keyboard for button in row]
        matching = [b for b in buttons if b["text"] == label]
        matching += [b for b in buttons if label.lower() in b["text"].lower()]
        assert matching, f"No {label!r} button on:\n{message!r}"
        return self.tap_data(message, matching[0]["callback_data"])

    def tap_data(self, message, data, inaccessible=False):
        """A tap as a stale or altered client sends it: `data` need not be on the message."""
        with self.api.changed:
            tap = Tap(str(len(self.api.taps) + 1), self.api.wait)
            self.api.taps[tap.id] = tap
            stub = {"chat": message.chat.json(), "message_id": message.id, "date": 0}
            query = {"id": tap.id, "from": self.user.json(), "chat_instance": "1", "data": data}
            query["message"] = stub if inaccessible else message.json()
            self.api.updates.add("callback_query", query)
            return tap

    def tap_command(self, message, prefix):
        """Taps a linked command in the text. In a group a client adds the bot's name."""
        matching = [command for command in message.commands if command.startswith(prefix)]
        assert matching, f"No tappable {prefix} in:\n{message!r}"
        named = self.chat.private or "@" in matching[0]
        return self.send(matching[0] if named else f"{matching[0]}@{BOT.username}")

    def send(self, text, reply_to=None):
        return self._post(text, reply_to=reply_to)

    def ask(self, text, reply_to=None, timeout=30):
        """Sends, and gives the next thing that the bot says."""
        return self.wait_for(after=self.send(text, reply_to), timeout=timeout)

    def ask_styled(self, html, reply_to=None):
        """As `ask`, with the styles that the app makes of `__`, `**` and backticks."""
        return self.wait_for(after=self._post(html, markup="HTML", reply_to=reply_to))

    def send_file(self, name, data, caption="", reply_to=None):
        return self._post(caption, document=Upload(name, data), reply_to=reply_to)

    def forward(self, text):
        """Forwards someone else's message with this text."""
        origin = {"type": "user", "date": int(time.time()), "sender_user": STRANGER.json()}
        return self._post(text, extra={"forward_origin": origin})

    def edit(self, message, text):
        with self.api.changed:
            message.body = render(text, None)
            message.edits += 1
            if self._reaches_bot(message):
                self.api.updates.add("edited_message", message.json())

    def delete(self, message):
        message.deleted = True

    def start(self, payload=""):
        """Presses Start, as after opening t.me/BOT?start=PAYLOAD."""
        self.chat.state = "member"
        return self.send(
            f"/start {payload}" if self.chat.private else f"/start@{BOT.username} {payload}"
        )

    def block(self):
        self.api.set_state(self.chat, "blocked")

    def unblock(self):
        self.api.set_state(self.chat, "member")

    def service(self, **fields):
        """A service message, which reaches a bot whatever its privacy mode."""
        with self.api.changed:
            message = self.chat.add(self.user, render(""), extra=fields)
            self.api.updates.add("message", message.json())

    def _post(self, text, extra=None, markup=None, **details):
        sender, extra = self.user, extra or {}
        if self.anonymous:
            sender, extra = ANONYMOUS_ADMIN, extra | {"sender_chat": self.chat.json()}
        with self.api.changed:
            body = render(text, markup)
            message = self.chat.add(sender, body, topic=self.topic, extra=extra, **details)
            if self._reaches_bot(message):
                self.api.updates.add("message", message.json())
            return message

    def _reaches_bot(self, message):
        if self.chat.state not in ("member", "administrator"):
            return False
        if self.chat.private or self.chat.state == "administrator" or not self.api.privacy_mode:
            return True
        if message.reply_to and message.reply_to.sender == BOT:
            return True
        if not (message.commands and message.text.startswith(message.commands[0])):
            return False
        addressee = message.commands[0].partition("@")[2]
        if addressee:
            return addressee.lower() == BOT.username
        bots = [m.sender for m in self.chat.messages if m.sender.is_bot]
        return [bot for bot in bots if bot != ANONYMOUS_ADMIN][-1:] == [BOT]

    def _visible(self):
        return [m for m in list(self.chat.messages) if m.topic == self.topic and not m.deleted]
