"""Syncing once, or for as long as the process runs."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import NoReturn

from approval_bot import hosts
from approval_bot.agent import accounts
from approval_bot.agent.connection import Connection, TokenRefused
from approval_bot.agent.settings import Remote
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.target import Target
from approval_bot.core.times.backoff import pause_after
from approval_bot.disk.files import explain
from approval_bot.disk.locks import try_lock
from approval_bot.features.proofs.worker import OrderWatcher
from approval_bot.features.sync.machine.machine import Machine

PAUSE = 5
LONGEST_PAUSE = 60
TRANSCRIPTS_EVERY = 60
_MOST_ROUNDS = 6


class AlreadySyncing(Refused):
    pass


@dataclass
class Synced:
    changes: list[str] = field(default_factory=list)
    sent: int = 0
    problems: list[str] = field(default_factory=list)


class _Workers:
    """A thread for each host, so that a slow one holds up no other, and no install."""

    def __init__(self, machine: Machine) -> None:
        home, inbox = machine.settings.home, machine.inbox
        self._watchers = {host: OrderWatcher(home, inbox, host) for host in hosts.NAMES}
        self._threads = ThreadPoolExecutor(len(hosts.NAMES))
        self._visits: dict[str, Future[None]] = {}

    def start(self, places: Sequence[Target]) -> None:
        for host in [host for host, visit in self._visits.items() if visit.done()]:
            self._visits.pop(host).result()
        for host in {place.host for place in places if place.host} - self._visits.keys():
            self._visits[host] = self._threads.submit(self._watchers[host].step)

    def finish(self) -> None:
        while self._visits:
            self._visits.popitem()[1].result()


@contextmanager
def opened(settings: Settings) -> Iterator[Machine]:
    if not accounts.is_remote(settings):
        raise Refused(
            "`sync` is for an agent's machine, whose gateway is elsewhere.",
            "There, set APPROVAL_BOT_API_URL and APPROVAL_BOT_API_TOKEN.",
        )
    settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
    with try_lock(settings.home / "sync" / "lock") as is_ours:
        if not is_ours:
            raise AlreadySyncing("Another `sync` is running here.", "It will do this work.")
        with closing(Connection(settings.group(Remote))) as way:
            yield Machine(settings, way)


def sync_once(machine: Machine) -> Synced:
    """A report can bring a new order, so it goes round until the gateway asks nothing more."""
    done, workers, places = Synced(), _Workers(machine), machine.places.every()
    before = None
    for number in range(_MOST_ROUNDS):
        changes = machine.receive(places)
        if not changes and before == (machine.orders, machine.problems):
            break
        before = machine.orders, machine.problems
        workers.start(places)
        workers.finish()
        done.sent += machine.send_letters()
        if number == 0:
            done.sent += machine.send_transcripts()
        done.changes += changes
    done.problems = machine.problems
    return done


def keep_syncing(machine: Machine, say: Callable[[str], None]) -> NoReturn:
    """It outlasts any outage, and ends only for a token that is refused."""
    workers, failures, read_next = _Workers(machine), 0, 0.0
    told: list[str] | None = None
    while True:
        try:
            places = machine.places.every()
            for line in machine.receive(places):
                say(line)
            machine.send_letters()
            workers.start(places)
            if time.monotonic() >= read_next:
                machine.send_transcripts()
                read_next = time.monotonic() + TRANSCRIPTS_EVERY
            failures, problems = 0, machine.problems
        except TokenRefused:
            raise
        except (Refused, OSError) as error:
            failures, problems = failures + 1, [explain(error)]
        if problems != told:
            say("\n".join(problems) or "In step with the gateway.")
        told = problems
        time.sleep(pause_after(max(failures, 1), PAUSE, LONGEST_PAUSE))


def announce(settings: Settings) -> str:
    """Tell the gateway which hosts are connected here now. Gives a warning if that fails."""
    try:
        with opened(settings) as machine:
            machine.receive(machine.places.of_hosts())
    except AlreadySyncing:
        pass
    except Refused as refusal:
        return f"The gateway will hear of this at the next `approval-bot sync`. {refusal}"
    return ""
