"""A real gateway in this process, with a clock that moves and a route that records."""

from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from unittest.mock import patch

from approval_bot import app, hosts
from approval_bot.config import Settings
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.gene import Rule
from approval_bot.core.message import Fold, Message
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Actor, Draft
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.delivery.courier import Courier
from approval_bot.gateway.intake import admission
from approval_bot.gateway.runtime import children, crew, settling
from approval_bot.gateway.runtime.settling import settle
from approval_bot.gateway.views.text import fit, parts, plain, shown
from approval_bot.routes.chat.answer import Incoming, answer
from tests.support.bundles import skill_text
from tests.support.warming import with_database

APPROVER = Actor("Approver", "telegram", "telegram:1")
COLLEAGUE = Actor("Colleague", "telegram", "telegram:2")
START = datetime(2027, 3, 1, 12, tzinfo=UTC)  # A Monday.
ON_REQUEST = {"API", "drift", "git", "model", "pulse", "report", "training"}
ON_REQUEST |= {f"hosts: {name}" for name in hosts.NAMES}
"""Workers that run programs, serve, or go by real time. A test steps them through `Desk.crew`."""


def skill_bundle(name, files=(), **text):
    extra = [File(path, data, path.endswith(".sh")) for path, data in dict(files).items()]
    return Bundle.of([File("SKILL.md", skill_text(name, **text).encode()), *extra])


@contextmanager
def children_here():
    """What a child would do with a gateway runs in this process, where a test can watch it."""

    async def call(gateway, function, *arguments, **_):
        return await function(replace(gateway, is_in_child=True), *arguments)

    with patch.object(children, "call_with_gateway", call):
        yield


class MovableClock:
    def __init__(self, now=START):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@dataclass
class Shown:
    """A message as it now stands in the chat."""

    address: str
    message: Message
    silent: bool
    files: list = field(default_factory=list)

    @property
    def text(self):
        return plain(fit(self.message))

    @property
    def unfolded(self):
        """What a phone shows before any fold is opened."""
        lines = fit(self.message).lines
        return "\n".join(
            "".join(map(shown, parts(line))) for line in lines if not isinstance(line, Fold)
        )

    @property
    def buttons(self):
        return {button.label: button.command for row in self.message.buttons for button in row}


class RecordingRoute:
    name = "recording"

    def __init__(self):
        self.chat = []
        self.fault = None
        """An exception that every call raises while it is set."""
        self.faults = {}
        """The same for one method, by its name."""

    async def check(self, method="check"):
        if fault := self.fault or self.faults.get(method):
            raise fault

    async def ready(self):
        pass

    async def send(self, message, place):
        await self.check("send")
        self.chat.append(Shown(new_id(), message, message.silent))
        return self.chat[-1].address

    async def edit(self, address, message):
        await self.check("edit")
        self._at(address).message = message

    async def attach(self, address, attachment):
        await self.check("attach")
        self._at(address).files.append(attachment)

    def _at(self, address):
        return next(shown for shown in self.chat if shown.address == address)


class Desk:
    def __init__(self, gateway, route):
        self.gateway, self.db, self.clock = gateway, gateway.db, gateway.clock
        self.route, self.chat = route, route.chat
        self.home = gateway.settings.home
        self.skills = gateway.settings.skills_dir or self.home / "skills"
        self.boot_file = gateway.settings.boot_file or self.home / "GENES.md"
        self.courier = Courier(route)

    @cached_property
    def crew(self):
        """The bot's own list of workers, by name."""
        return {worker.name: worker for worker in crew.of(self.gateway, self.courier)}

    async def skill(self, name, files=(), *, agent="builder", targets=(), **text):
        draft = Draft("skill", skill_bundle(name, files, **text), agent=agent, targets=targets)
        return (await admission.submit(self.gateway, draft)).proposal

    async def gene(self, when, do, check="", *, agent="builder", **more):
        draft = Draft("gene", Rule.of(when, do, check).bundle(), agent=agent, **more)
        return (await admission.submit(self.gateway, draft)).proposal

    async def approve(self, proposal):
        """Approve, past any warnings, and install. Gives the proposal as it then is."""
        await decide.approve(self.gateway, proposal.id, APPROVER)
        await decide.approve(self.gateway, proposal.id, APPROVER, confirming=True)
        await settle(self.gateway)
        return await self.gateway.proposal(proposal.id)

    async def status(self, proposal):
        return (await self.gateway.proposal(proposal.id)).status

    async def work(self):
        """Everything that the bot's own workers owe. Gives the messages that are new."""
        before = len(self.chat)
        self.courier.hurry()
        while await self.crew["commands"].step(self.gateway):
            pass
        await settle(self.gateway)
        left_out = ON_REQUEST | {worker.name for worker in settling.workers()}
        woken = [w for w in self.crew.values() if w.timer_from is None and w.name not in left_out]
        busy = True
        while busy:  # What one worker has done may give an earlier one work.
            busy, changes = False, await self.db.value("SELECT total_changes()")
            for worker in woken:
                while await worker.step(self.gateway):
                    busy = True
                    if self.route.fault:
                        break
            busy |= changes != await self.db.value("SELECT total_changes()")
            busy &= not self.route.fault
        return self.chat[before:]

    async def tick(self):
        """What the bot's timer does, and then `work`."""
        await self.crew["schedule"].step(self.gateway)
        return await self.work()

    async def say(self, text, reply_to=None, actor=APPROVER):
        """Type a /command or plain words. Gives the last new message, if there is one."""
        await self.work()
        words = {"command": text[1:]} if text.startswith("/") else {"text": text}
        address = reply_to.address if reply_to else ""
        await answer(self.gateway, Incoming(new_id(), actor, address=address, **words))
        return next(reversed(await self.work()), None)

    async def tap(self, shown, label, actor=APPROVER):
        """Tap the button whose label holds this word. Gives the toast."""
        command = next(command for text, command in shown.buttons.items() if label in text)
        toasts = []

        async def acknowledge(toast):
            toasts.append(toast)

        tap = Incoming(new_id(), actor, command, address=shown.address, tapped=True)
        await answer(self.gateway, tap, acknowledge)
        await self.work()
        return toasts[0]

    def find(self, *words):
        return [shown for shown in self.chat if all(word in shown.text for word in words)]

    def card(self, proposal):
        """The latest card of this proposal, whatever it says."""
        return self.cards(proposal.id)[-1]

    def cards(self, proposal_id):
        return [shown for shown in self.chat if shown.message.on_reply == f"reply {proposal_id}"]


@asynccontextmanager
async def open_desk(home, clock=None, route=None, **settings):
    """`cards_per_day=3` sets APPROVAL_BOT_CARDS_PER_DAY; a name in capitals is used as it is."""
    given = {"home": home, "timezone": "UTC", **settings}
    values = {n if n.isupper() else f"APPROVAL_BOT_{n.upper()}": str(v) for n, v in given.items()}
    read = with_database(Settings.of(values))
    async with app.open_gateway(read, clock or MovableClock()) as gateway:
        desk = Desk(gateway, route or RecordingRoute())
        await route_health.use_route(gateway, desk.route.name)
        yield desk
