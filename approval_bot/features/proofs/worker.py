"""The host worker. It runs hosts and reads their files, reports, and decides nothing."""

import json
import logging
import multiprocessing
import os
import re
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from multiprocessing.process import BaseProcess
from pathlib import Path

from approval_bot import hosts
from approval_bot.core import bundle as bundles
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.core.visit import PROJECT_RULES, HostCheck, Tried, Turn, Wanted
from approval_bot.disk.files import explain, write_whole
from approval_bot.disk.inbox import Inbox, Letter
from approval_bot.features.proofs import host_checks, orders
from approval_bot.features.proofs.orders import Order, Proved, Report
from approval_bot.hosts import hook_proofs
from approval_bot.hosts.connection import Connection
from approval_bot.hosts.documents import contents, frontmatter_of, text_of
from approval_bot.hosts.driver import Driver, Proof
from approval_bot.text.redact import redact

log = logging.getLogger(__name__)
_PAUSE = 2
_TOKEN = re.compile(r"\d{5,}:[\w-]{20,}")


@dataclass
class Visit:
    """Carrying out one order. A part that fails is reported, and the others go on."""

    order: Order
    site: Site
    home: Path
    inbox: Inbox

    @property
    def driver(self) -> Driver:
        return hosts.named(self.order.host).driver

    def run(self) -> None:
        self.inbox.send(self._answer() if self.order.question else self._report())

    def _answer(self) -> Letter:
        reply, why = "", list[str]()
        with _noting(why):
            reply = hosts.named(self.order.host).ask_its_model(self.site, self.order.question)
        said = {"reply": reply[: orders.LONGEST_REPLY], "problem": redact("".join(why))[:600]}
        return Letter(orders.ANSWER, {"order": self.order.id, **said})

    def _report(self) -> Letter:
        report = Report(self.order.id, self.order.target)
        for key, change in self.order.remember.items():
            with _noting(report.problems):
                self.driver.remember(self.site, change)
                report.remembered.append(key)
        for closing in self.order.close:
            with _noting(report.problems, f"{closing.waiting.name} was not handed back. "):
                self.driver.close(self.site, closing.waiting, closing.reason)
        with _noting(report.problems):
            report.untested = self.driver.untested(self.site)
        with _noting(report.problems):
            report.queue = self._send_queue(report.problems)
        report.proved = self._prove(report.problems)
        report.tried = [self._try(turn) for turn in self.order.turns]
        with _noting(report.problems):
            report.links = list(host_checks.common(self.site, self.home))
            text = " ".join(self.driver.telegram_settings(self.site))
            report.tokens = [orders.digest(token) for token in _TOKEN.findall(text)]
            made = [*report.links, *self.driver.checks(self.site)]
            report.links = list({check.name: check for check in made}.values())
            if hook_proofs.gives_project_rules(self.site, self.inbox.folder, report.links):
                report.links.append(HostCheck(PROJECT_RULES))
        report.problems = list(dict.fromkeys(report.problems))
        return Letter(orders.REPORT, orders.dump(report))

    def _send_queue(self, problems: list[str]) -> list[str]:
        queue = {orders.fingerprint(one): one for one in self.driver.waiting(self.site)}
        for fingerprint, waiting in queue.items():
            if fingerprint in self.order.known:
                continue
            with _noting(problems, f"{waiting.name} waits in the host and has no card. "):
                if waiting.problem:
                    raise Refused(waiting.problem, "Decide it in the host.")
                bundles.check(waiting.bundle)
                said = orders.dump(replace(waiting, bundle=Bundle()))
                fields = {"target": self.order.target, "waiting": said}
                self.inbox.send(Letter(orders.IMPORT, fields, waiting.bundle))
        return list(queue)

    def _prove(self, problems: list[str]) -> list[Proved]:
        proofs = {one: self._absence(one) for one in self.order.prove}
        there = [one for one in proofs if not (proofs[one] or one.guard or one.project)]
        why: list[str] = []
        for prove, some in (
            (hook_proofs.of_guards, [one for one in proofs if one.guard]),
            (hook_proofs.of_project_rules, [one for one in proofs if one.project]),
            (self._probe, there),
        ):
            with _noting(why):
                proofs.update(zip(some, prove(self.site, some) if some else [], strict=True))
        problems += [f"Loading could not be verified. {cause}" for cause in why]
        return [Proved(w.proposal, w.since, p or Proof(None, why[0])) for w, p in proofs.items()]

    def _probe(self, site: Site, wanted: Sequence[Wanted]) -> list[Proof]:
        return self.driver.probe(site, list(map(_as_the_host_names_it, wanted)), self.inbox.folder)

    def _absence(self, one: Wanted) -> Proof | None:
        if one.rule and not one.project and one.rule not in text_of(self.site.boot_file):
            return Proof(False, f"Its line is no longer in {self.site.boot_file}.")
        if one.skill and not os.access(one.file, os.R_OK):
            return Proof(False, f"{one.file} is gone, or the agent's account may not read it.")
        return None

    def _try(self, turn: Turn) -> Tried:
        why: list[str] = []
        with _noting(why):
            real = self.driver.real_turn(self.site, _as_the_host_names_it(turn.skill), turn.prompt)
            return Tried(turn.skill.proposal, turn.prompt, real.read, redact(real.reply)[:1000])
        return Tried(turn.skill.proposal, turn.prompt, None, why[0])


def _as_the_host_names_it(one: Wanted) -> Wanted:
    if one.skill and (fields := frontmatter_of(one.file)):
        return replace(one, skill=str(fields.get("name") or one.folder.name))
    return one


@contextmanager
def _noting(problems: list[str], opening: str = "") -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        problems.append(f"{opening}{refusal}")
    except OSError as error:
        problems.append(opening + explain(error))
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        problems.append(
            f"{opening}The host answered in a form that approval-bot does not know ({error!r})."
            " See docs/hosts.md for the known versions."
        )


@dataclass
class OrderWatcher:
    """The worker under the agent's account, which takes one host's orders from the inbox."""

    home: Path
    inbox: Inbox
    host: str
    _sites: dict[str, Site] = field(default_factory=dict)
    _sought: set[str] = field(default_factory=set)
    _news: dict[str, float] = field(default_factory=dict)

    def serve(self, parent: int) -> None:
        while os.getppid() == parent:
            self.step()
            time.sleep(_PAUSE)

    def step(self) -> None:
        for file in sorted(self.inbox.orders.glob("*.*")):
            if file.suffix not in (".json", orders.QUESTION):
                continue
            problems: list[str] = []
            with _noting(problems):
                self._follow(orders.load(Order, json.loads(file.read_bytes())))
            if problems:
                log.warning("%s: %s", file.stem, problems[0])

    def _follow(self, order: Order) -> None:
        if order.host != self.host or (site := self._site(order)) is None:
            return
        # Kept on disk, so that a restart does not pay for a real turn twice.
        done = self.home / "hosts" / "done" / orders.digest(order.target)
        if order.question:
            done = done.with_suffix(orders.QUESTION)
        news = orders.changed_at([*site.news, *(site.busy_news if order.known else ())])
        if contents(done) != order.id.encode():
            # Any other visit is safe to repeat, and is if the worker is stopped in it.
            if order.turns or order.question:
                write_whole(done, order.id.encode())
        elif not order.question and news != self._news.get(order.target):
            prove = () if hosts.named(order.host).slow_to_prove else order.prove
            order = replace(order, prove=prove, close=(), remember={}, turns=())
        else:
            return
        if not order.question:
            self._news[order.target] = news
        try:
            Visit(order, site, self.home, self.inbox).run()
        except Exception:
            write_whole(done, order.id.encode())  # Trying again at once would fail the same way.
            raise
        write_whole(done, order.id.encode())

    def _site(self, order: Order) -> Site | None:
        """None for an agent of another account, whose own worker answers."""
        if order.target not in self._sites and order.id not in self._sought:
            connection = Connection.of(self.home, order.host)
            if not connection.folder.is_dir():
                return None
            self._sought.add(order.id)
            hooked = bool(connection.hooks)
            for site in hosts.named(order.host).driver.discover(os.environ):
                if site.agent == order.agent:
                    self._sites[order.target] = site if hooked else replace(site, transcripts=())
        return self._sites.get(order.target)


def _stop_cleanly() -> None:
    """Unwind on a signal, which ends the host's process and removes scratch folders."""
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: sys.exit(0))


def once(home: str, inbox: str) -> None:
    """As the bot starts it, with one order on stdin."""
    _stop_cleanly()
    order = orders.load(Order, json.load(sys.stdin))
    assert order.site
    Visit(order, order.site, Path(home), Inbox(Path(inbox))).run()


def watch(home: str, inbox: str) -> None:
    """Each connected host gets a process of its own, so that a slow one holds up no other."""
    _stop_cleanly()
    forks = multiprocessing.get_context("fork")
    serving: dict[str, BaseProcess] = {}
    while True:
        for host in hosts.NAMES:
            is_served = host in serving and serving[host].is_alive()
            if not is_served and Path(home, "hosts", host).is_dir():
                watcher = OrderWatcher(Path(home), Inbox(Path(inbox)), host)
                serving[host] = forks.Process(target=watcher.serve, args=[os.getpid()], daemon=True)
                serving[host].start()
        time.sleep(_PAUSE)
