"""This machine's dealings with the gateway.

The host worker finds its orders in the inbox here and leaves its letters there, as it does under
an agent's own account. We carry both.
"""

import json
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from approval_bot.agent.connection import Connection, TokenRefused, Unreachable
from approval_bot.agent.queue import Queue
from approval_bot.capture.calls import json_object
from approval_bot.config import Settings
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.naming import plain_name
from approval_bot.core.target import Target
from approval_bot.core.visit import Wanted
from approval_bot.disk.files import explain
from approval_bot.disk.inbox import Inbox, Letter
from approval_bot.features.proofs import orders
from approval_bot.features.proofs.orders import Order, Report
from approval_bot.features.sync.exchange import (
    BASELINE,
    Greeting,
    Parcel,
    Place,
    Shipment,
    Shipments,
    WorkersLetter,
)
from approval_bot.features.sync.machine import rules, transcripts
from approval_bot.features.sync.machine.places import Places
from approval_bot.features.sync.machine.skills import Skills
from approval_bot.gateway.kinds import skill
from approval_bot.hosts.documents import text_of
from approval_bot.hosts.driver import Proof, Waiting


@dataclass
class Standing:
    """One place after an install."""

    place: Target
    shipment: Shipment
    problems: list[str] = field(default_factory=list)
    held_back: dict[str, str] = field(default_factory=dict)
    """Why each proposal that could not be installed was not."""


class Machine:
    def __init__(self, settings: Settings, way: Connection) -> None:
        self.settings, self.inbox = settings, Inbox(settings.inbox)
        self._way, self._queue = way, Queue.of(settings)
        self.places = Places(settings, self._queue.inbox.folder.name)
        self._skills = Skills(settings.home, self._fetch)
        self._standing: list[Standing] = []
        self._unread: list[str] = []
        """What went wrong with the transcripts."""

    @property
    def problems(self) -> list[str]:
        of_places = [problem for one in self._standing for problem in one.problems]
        return list(dict.fromkeys([*of_places, *self._general_problems]))

    @property
    def _general_problems(self) -> list[str]:
        return [*self.places.unread.values(), *self._unread]

    @property
    def orders(self) -> list[object]:
        return [one.shipment.order for one in self._standing]

    def receive(self, places: Sequence[Target]) -> list[str]:
        """Make these places hold what was approved for them. Gives what was done."""
        by_name = {place.name: place for place in places}
        self._standing = [Standing(by_name[one.place], one) for one in self._greet(places)]
        done = [line for one in self._standing for line in self._install(one)]
        shipped = [(one.place, one.shipment) for one in self._standing]
        done.append(rules.write_for_hooks(self.inbox, shipped))
        given = {one.shipment.target: _order_for(one) for one in self._standing}
        rules.put_only(self.inbox.orders, ".json", given)
        return [line for line in done if line]

    def _greet(self, places: Sequence[Target]) -> list[Shipment]:
        known = self._last_problems()
        listed = [
            Place(
                name=place.name,
                host=place.host,
                skills_dir=place.skills_dir.resolve(),
                boot_file=place.boot_file.resolve(),
                problems=known.get(place.name, [])[:50],
            )
            for place in places
        ]
        greeting = Greeting(
            machine=socket.gethostname(), places=listed, unread_hosts=list(self.places.unread)
        )
        answer = self._way.post("/v1/sync", "shipments", greeting.model_dump(mode="json"))
        return orders.load(Shipments, answer).shipments

    def _last_problems(self) -> dict[str, list[str]]:
        """By place. They are kept on disk, or each new `sync` would first report all as well."""
        file = self.settings.home / "sync" / "problems.json"
        if not self._standing:
            return json_object(text_of(file))
        known = {one.place.name: list(one.problems) for one in self._standing}
        known[self._standing[0].place.name] += self._general_problems
        rules.put(file, json.dumps(known))
        return known

    def _install(self, standing: Standing) -> Iterator[str]:
        place, shipment = standing.place, standing.shipment
        wanted = {one.name: one for one in shipment.skills}
        going = self._skills.names_on(place).intersection(shipment.removed)
        for name in sorted(going | wanted.keys()):
            with _noting(standing, wanted[name].proposal if name in wanted else ""):
                yield self._skills.follow(place, name, wanted.get(name))
        with _noting(standing):
            yield rules.write_block(place, shipment.block)

    def _fetch(self, content_hash: str) -> Bundle:
        answer = self._way.get(f"/v1/sync/skills/{content_hash}", "files")
        if (bundle := orders.load(Parcel, answer).bundle()).hash != content_hash:
            raise Refused("A skill arrived with other bytes than were approved.", "Sync again.")
        return bundle

    def send_letters(self) -> int:
        """The worker's, in order, and what `propose`, `log` and the hooks have queued."""
        by_target = {one.shipment.target: one for one in self._standing}
        sent = 0
        for path in self.inbox.waiting():
            try:
                letter = self.inbox.read(path)
                if standing := by_target.get(letter.text("target")):
                    letter = self._prepared(letter, standing)
                self._post(letter)
            except (Unreachable, TokenRefused):
                raise
            except Refused as refusal:
                self.inbox.set_aside(path, str(refusal))
            else:
                path.unlink()
                sent += letter.type == orders.IMPORT
        return sent + self._queue.send_letters(self._way)[0] + self._queue.send_events(self._way)

    def _prepared(self, letter: Letter, standing: Standing) -> Letter:
        if letter.type == orders.REPORT:
            # The host may list a skill of that name which is not the approved one.
            report, held_back = orders.load(Report, letter.fields), standing.held_back
            report.proved = [
                replace(one, proof=Proof(False, held_back[one.proposal]))
                if one.proposal in held_back
                else one
                for one in report.proved
            ]
            return replace(letter, fields=orders.dump(report))
        waiting = orders.load(Waiting, letter.fields.get("waiting"))
        name, shipment = plain_name(waiting.name), standing.shipment
        is_approved = any(one.name == name and one.proposal for one in shipment.skills)
        if waiting.kind != "memory" and not is_approved:
            own = None
            with suppress(Refused):  # Installing will then say why it cannot be replaced.
                own = self._skills.offer(standing.place, name)
            if own:
                self._post(Letter(BASELINE, {"target": shipment.target, "name": name}, own))
        return letter

    def _post(self, letter: Letter) -> None:
        body = WorkersLetter.of(letter.bundle, id=letter.id, type=letter.type, fields=letter.fields)
        self._way.post("/v1/sync/letters", "taken", body.model_dump(mode="json"))

    def send_transcripts(self) -> int:
        places = [one.place for one in self._standing]
        sent, self._unread = transcripts.send(self.settings, places, self._way)
        return sent


def _order_for(standing: Standing) -> str:
    """The gateway's order, with this machine's name for the agent and its folders."""
    if not standing.shipment.order:
        return ""
    order, place = orders.load(Order, standing.shipment.order), standing.place

    def here(one: Wanted) -> Wanted:
        return replace(one, folder=skill.folder(one.skill, place)) if one.skill else one

    prove = tuple(map(here, order.prove))
    turns = tuple(replace(turn, skill=here(turn.skill)) for turn in order.turns)
    return json.dumps(orders.dump(replace(order, agent=place.agents[0], prove=prove, turns=turns)))


@contextmanager
def _noting(standing: Standing, proposal: str = "") -> Iterator[None]:
    """One folder that cannot be written holds up no other."""
    try:
        yield
    except (Unreachable, TokenRefused):
        raise
    except (Refused, OSError) as error:
        standing.problems.append(explain(error))
        standing.held_back[proposal] = explain(error)
