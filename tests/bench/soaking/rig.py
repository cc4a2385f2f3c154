"""What the parts of the soak share: one bot, its phone, and the dice."""

import random
import string
from collections import Counter

from approval_bot.disk.inbox import Inbox
from tests.faults import world


class Rig:
    def __init__(self, api, product, seed):
        self.api, self.product, self.random = api, product, random.Random(seed)
        self.phone, self.home = api.phone, product.home
        self.inbox = Inbox(product.home / "inbox")
        self.seen = Counter()
        """What the bot was put through."""

    def rows(self, sql, *values):
        return world.rows(self.home, sql, *values)

    def words(self, number):
        """Made-up ones, since rules that differ only in a number contradict each other."""
        letters = string.ascii_lowercase
        return " ".join("".join(self.random.choices(letters, k=7)) for _ in range(number))

    def offer(self, verb, words):
        """The first message with these words and a button for the verb, and that button's id."""
        for message, keyboard in self.keyboards():
            if words in message.text:
                for button in (button for row in keyboard for button in row):
                    command, _, subject = button.get("callback_data", "").partition(" ")
                    if command == verb:
                        return message, subject.split()[0]
        return None, None

    def cards(self):
        """The messages that can be approved, by their proposal's id."""
        first = ((m, keyboard[0][0].get("callback_data", "")) for m, keyboard in self.keyboards())
        return {data.split()[1]: message for message, data in first if data.startswith("approve ")}

    def keyboards(self):
        """Each is read once, since the bot may take a message's buttons away at any moment."""
        return [(m, keyboard) for m in self.phone.messages if (keyboard := m.keyboard)]

    def press(self, message, command):
        if self.random.random() < 0.8:
            self.phone.tap_data(message, command)
            self.seen["taps and commands"] += 1
        else:
            self.type(f"/{command}")

    def type(self, words):
        self.phone.send(words)
        self.seen["taps and commands"] += 1


class Part:
    """One side of the product. It gives the bot work, and then counts what went wrong."""

    def __init__(self, rig):
        self.rig, self.random = rig, rig.random

    def begin(self):
        """Once, while the bot runs in peace."""

    def stir(self):
        """Gives the bot new work."""

    def move(self):
        """Does what a person would do next, if anything. Never the same thing twice."""

    def look(self):
        """Right after a kill."""

    def is_done(self):
        raise NotImplementedError

    def audit(self):
        """The failures, by check."""
        raise NotImplementedError
