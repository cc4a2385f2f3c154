"""The server, and the levers that a test pulls on it."""

import re
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

from tests.support.botapi.chats import APPROVER, BOT, COLLEAGUE, STRANGER, Chat
from tests.support.botapi.errors import ApiError, too_many_requests
from tests.support.botapi.faults import Fault, Flood
from tests.support.botapi.methods import Methods, standing
from tests.support.botapi.phone import InThread, Phone
from tests.support.botapi.updates import Updates
from tests.support.botapi.wire import HangUp, Listener


@dataclass
class Call:
    method: str
    given: dict
    at: float
    """On the `time.monotonic` clock."""
    error: ApiError | None = None


class BotApi:
    """One bot, whose approver has started a private chat with it."""

    def __init__(self):
        self.token = f"{BOT.id}:" + "Loopback_only-" * 2 + "1234567"
        self.username = BOT.username
        self.privacy_mode = True
        self.actions_reveal_blocks = True
        """Users report that sendChatAction fails once blocked; Telegram does not promise it."""
        self.changed = threading.Condition()
        self.updates = Updates(self.changed)
        self.flood = Flood()
        self.chats = []
        self.calls = []
        self.taps = {}
        self.menu = {}
        self._faults = []
        methods = Methods(self)
        self._methods = {
            name.replace("_", ""): getattr(methods, name)
            for name in vars(Methods)
            if not name.startswith("_")
        }
        self._listener = Listener(self._answer)
        self.url = f"http://127.0.0.1:{self._listener.port}"
        self.phone = self.phone_of(APPROVER)

    def __enter__(self):
        self.come_back()
        return self

    def __exit__(self, *_):
        self._cut()

    @property
    def env(self):
        """The settings that point approval-bot at the approver's private chat."""
        return self.phone.env

    def bot(self):
        """A python-telegram-bot client of this server."""
        from telegram import Bot

        return Bot(self.token, base_url=f"{self.url}/bot")

    # Chats

    def phone_of(self, user, chat=None, topic=None, anonymous=False):
        """`user` looking at `chat`, by default their own chat with the bot."""
        chat = chat or next((c for c in self.chats if c.id == user.id), None)
        chat = chat or self._add(Chat(user.id, "private", user.first_name))
        chat.members[user.id] = user
        return Phone(self, user, chat, topic, anonymous)

    def group(self, kind="supergroup", topics=()):
        """A group, supergroup or channel with the bot in it. With `topics` it is a forum."""
        number = len(self.chats)
        chat_id = -(4000 + number) if kind == "group" else -(1_002_000_000_000 + number)
        members = {user.id: user for user in (APPROVER, COLLEAGUE, STRANGER)}
        forum = {"topics": set(topics), "is_forum": bool(topics)}
        return self._add(Chat(chat_id, kind, "Agents", members=members, **forum))

    def migrate(self, group, announce=True):
        """Upgrades a basic group, and gives the supergroup that replaces it."""
        with self.changed:
            upgraded = self.group()
            group.migrated_to = upgraded.id
            if announce:
                self.phone_of(APPROVER, group).service(migrate_to_chat_id=upgraded.id)
                self.phone_of(APPROVER, upgraded).service(migrate_from_chat_id=group.id)
            return upgraded

    def set_state(self, chat, state):
        """Blocks, kicks or readmits the bot and tells it so. `chat.state = ...` does not tell."""
        with self.changed:
            before, chat.state = standing(chat), state
            change = {"old_chat_member": before, "new_chat_member": standing(chat)}
            where = {"chat": chat.json(), "from": APPROVER.json(), "date": int(time.time())}
            self.updates.add("my_chat_member", where | change)

    def age(self, seconds):
        """Makes what the bot has not fetched older: taps die at 150 s, messages after a day."""
        with self.changed:
            self.updates.age(seconds)
            for tap in self.taps.values():
                tap.made_at -= seconds

    # Faults. `method` may be "*", `times` may be math.inf, and `.end()` lifts the fault.

    def fail(self, method, status=500, description="Internal Server Error: restart", **aim):
        return self._stage(method, error=ApiError(status, description), **aim)

    def rate_limit(self, method, retry_after=1, **aim):
        return self._stage(method, error=too_many_requests(retry_after), **aim)

    def drop_reply(self, method, **aim):
        """The call takes effect, and the connection closes before the answer."""
        return self._stage(method, drop_reply=True, **aim)

    def delay(self, method, seconds, **aim):
        return self._stage(method, delay=seconds, **aim)

    def go_down(self):
        """Open connections break and new ones are refused, until `come_back`."""
        self._cut()
        self._listener = Listener(self._answer, self._listener.port)

    def come_back(self):
        self._listener.open()

    def revoke_token(self):
        with self.changed:
            self.token = self.token[:-7] + "7654321"
            self.updates.end_poll(ApiError(401, "Unauthorized"))

    def set_webhook(self, url="https://other-program.invalid/hook"):
        """As another program would. An empty `url` removes it."""
        with self.changed:
            self._methods["setwebhook"]({"url": url})

    @contextmanager
    def rival_poller(self):
        """Another program polls with the same token. Gives the list of updates that it took."""
        taken, done = [], threading.Event()

        def poll():
            while not done.wait(0.05):
                with self.changed:
                    offset = taken[-1]["update_id"] + 1 if taken else 0
                    try:
                        taken.extend([] if done.is_set() else self.updates.get(offset, timeout=50))
                    except (ApiError, HangUp):
                        continue

        thread = threading.Thread(target=poll, daemon=True, name="rival")
        thread.start()
        try:
            yield taken
        finally:
            with self.changed:
                done.set()
                if self.updates.parked and self.updates.parked.thread is thread:
                    self.updates.end_poll(HangUp())
            thread.join()

    # Watching

    def called(self, method):
        return [call for call in self.calls if call.method == method]

    @property
    def refused(self):
        """Calls that were answered with an error, staged or earned."""
        return [call for call in self.calls if call.error]

    def wait(self, condition, what="a condition", timeout=30):
        """The first true value of `condition()`, tried whenever anything happens here."""
        deadline = time.monotonic() + timeout
        with self.changed:
            while not (found := condition()):
                if time.monotonic() > deadline:
                    raise AssertionError(f"Waited {timeout} s for {what}.\n{self._story()}")
                self.changed.wait(0.05)
            return found

    def wait_for_poll(self, timeout=30):
        """Returns once the bot has confirmed every update and is waiting for more."""
        updates = self.updates
        self.wait(lambda: updates.parked and not updates.queue, "the bot to poll", timeout)

    @property
    def aio(self):
        return InThread(self)

    def _story(self):
        said = [repr(message) for chat in self.chats for message in chat.messages[-12:]]
        errors = [f"{call.method}: {call.error}" for call in self.refused[-5:]]
        return "\n".join(["The chats end with:", *said, "The last errors:", *errors])

    def _add(self, chat):
        self.chats.append(chat)
        return chat

    def _stage(self, method, times=1, **what):
        self._faults.append(fault := Fault(method, times, **what))
        return fault

    def _cut(self):
        self._listener.close()
        with self.changed:
            self.updates.end_poll(HangUp())

    def _answer(self, token, method, given):
        call = Call(method, given, time.monotonic())
        with self.changed:
            self.calls.append(call)
            fault = next((f for f in self._faults if f.strikes(method, given)), Fault("", 0))
        if fault.delay:
            time.sleep(fault.delay)
        with self.changed:
            try:
                if fault.error:
                    raise fault.error
                result = self._find(token, method)(given)
            except ApiError as error:
                call.error = error
                raise
            finally:
                self.changed.notify_all()
        if fault.drop_reply:
            raise HangUp
        return result

    def _find(self, token, method):
        if not re.fullmatch(r"\d+:[\w-]+", token):
            raise ApiError(401, "Unauthorized: invalid token specified")
        if token != self.token:
            raise ApiError(401, "Unauthorized")
        if method.lower() not in self._methods:
            raise ApiError(404, "Not Found: method not found")
        return self._methods[method.lower()]
