"""Random days in the life of a gateway, checked against a small model of the promises."""

import asyncio
import shutil
import tempfile
from contextlib import AsyncExitStack, suppress
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from approval_bot.core.gene import Rule
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Draft
from approval_bot.core.route import RouteDown
from approval_bot.gateway.delivery import digest
from approval_bot.gateway.intake import letters
from approval_bot.routes.chat.answer import Incoming, answer
from tests.faults import world
from tests.support.desk import APPROVER, MovableClock, RecordingRoute, open_desk, skill_bundle
from tests.support.health import alarms
from tests.support.letters import seal
from tests.support.process import NOWHERE

NAMES = st.sampled_from(["tidy-logs", "ship-it"])
RECENT = st.integers(0, 3)
COMMANDS = st.sampled_from(["approve"] * 4 + ["undo"] * 2 + ["reject", "reopen", "snooze"])
DECISIONS = {"approve": "approved", "confirm": "approved", "reject": "rejected", "undo": "undone"}
LASTING = RouteDown("The server answers with an error.", "Wait.", passing=True)


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp()) / "home"
        self.clock, self.route, self.runner = MovableClock(), RecordingRoute(), asyncio.Runner()
        self.run, self.stack = self.runner.run, AsyncExitStack()
        self.acknowledged = {}
        self.asked = []
        self.updates = []
        self.by_hand = {}
        self.owed_since = {}
        self.restart()

    def teardown(self):
        try:
            if self.acknowledged:
                self.route.fault, self.route.faults = None, {}
                self.work()
        finally:
            self.run(self.stack.aclose())
            self.runner.close()
            shutil.rmtree(self.home.parent)

    def send(self, draft):
        self.desk.gateway.inbox.send(letter := seal(draft))
        self.acknowledged[letter.id] = draft

    @rule(name=NAMES, version=st.integers(1, 3), taken=st.booleans())
    def propose_skill(self, name, version, taken):
        files = {f"part-{version}/notes.md": b"Notes.\n"}
        self.send(Draft("skill", skill_bundle(name, files, body=f"Version {version}.")))
        if taken:
            self.run(letters.drain(self.desk.gateway))

    @rule(name=NAMES)
    def propose_gene(self, name):
        self.send(Draft("gene", Rule.of(f"asked to {name}", "look first").bundle()))
        self.run(letters.drain(self.desk.gateway))

    @precondition(lambda self: self.rows("SELECT 1 FROM proposals"))
    @rule(moves=st.lists(st.tuples(COMMANDS, RECENT, st.booleans()), min_size=1, max_size=4))
    def decide(self, moves):
        for command, recent, then_work in moves:
            known = self.rows("SELECT id FROM proposals ORDER BY rowid DESC")
            (proposal,) = known[recent % len(known)]
            for word in ("approve", "confirm") if command == "approve" else (command,):
                self.updates.append(Incoming(new_id(), APPROVER, f"{word} {proposal}"))
                self.run(answer(self.desk.gateway, self.updates[-1]))
            self.asked.append((proposal, DECISIONS.get(command)))
            if then_work:
                self.work()

    @precondition(lambda self: self.updates)
    @rule(recent=RECENT)
    def deliver_an_update_again(self, recent):
        before = self.rows("SELECT count(*) FROM history UNION ALL SELECT count(*) FROM outbox")
        self.run(answer(self.desk.gateway, self.updates[-1 - recent % len(self.updates)]))
        assert before == self.rows(
            "SELECT count(*) FROM history UNION ALL SELECT count(*) FROM outbox"
        )

    @rule(name=NAMES)
    def edit_by_hand(self, name):
        with suppress(FileNotFoundError):
            (self.desk.skills / name / "mine.md").write_text(f"Edit {len(self.updates)}.")
            self.by_hand.setdefault(name, []).append(world.files_in(self.desk.skills / name))

    @rule(hours=st.sampled_from([1, 25, 24 * 9, -1, -24 * 30]))
    def move_the_clock(self, hours):
        self.clock.advance(hours=hours)
        self.run(digest.send_if_due(self.desk.gateway))

    @rule(down=st.booleans())
    def set_the_route(self, down):
        self.route.fault = RouteDown("Blocked.", "Unblock it.") if down else None

    @rule(method=st.sampled_from(["send", "edit", "attach", "check"]), minutes=st.integers(0, 3))
    def break_one_method(self, method, minutes):
        self.route.faults = {method: LASTING}
        self.work()
        self.clock.advance(minutes=minutes)
        self.run(self.desk.say("/status"))

    @rule()
    def mend_every_method(self):
        self.route.faults = {}

    @rule()
    def restart(self):
        self.run(self.stack.aclose())
        opening = open_desk(
            self.home, self.clock, self.route, cards_per_day=0, heartbeat_url=NOWHERE
        )
        self.desk = self.run(self.stack.enter_async_context(opening))
        self.rows = self.stack.enter_context(world.reading(self.home))

    @rule()
    def work(self):
        self.run(self.desk.work())
        for letter in self.acknowledged:
            receipt = self.desk.gateway.inbox.receipt(letter)
            assert self.rows("SELECT status FROM proposals WHERE id = ?", receipt["id"]) == [
                (receipt["status"],)
            ]
        assert not self.rows("SELECT 1 FROM installs WHERE step IN ('waiting', 'undoing')")
        installed = self.rows(
            "SELECT name FROM proposals WHERE kind = 'gene' AND status = 'installed'"
        )
        rules = [line[2:] for line in world.text_of(self.desk.boot_file).splitlines()[2:-1]]
        assert sorted(rules) == sorted({name for (name,) in installed})
        if self.route.fault:
            return
        self.owed_since = {owed: self.owed_since.get(owed, self.clock()) for owed in self.owed()}
        # Only what needs the broken method may be left.
        assert {method for _, method in self.owed_since} <= self.route.faults.keys()
        if "send" not in self.route.faults and "edit" not in self.route.faults:
            self.cards_tell_the_truth()
        if not self.route.faults:
            assert not self.run(alarms(self.desk))["status"]

    def owed(self):
        return self.rows(
            """SELECT id, iif(address IS NULL, 'send', 'edit') FROM outbox
               WHERE version > sent_version
               UNION SELECT id, 'attach' FROM outbox WHERE owes_files"""
        )

    @invariant()
    def two_minutes_without_progress_raise_every_alarm(self):
        self.owed_since = {o: self.owed_since[o] for o in self.owed() if o in self.owed_since}
        waits = [self.clock() - since for since in self.owed_since.values()]
        if max(waits, default=timedelta(0)) >= timedelta(minutes=2):
            raised = self.run(alarms(self.desk))
            assert all(raised.values()), raised

    def cards_tell_the_truth(self):
        for proposal, status, snoozed in self.rows(
            "SELECT id, status, snoozed_until FROM proposals"
        ):
            live = [s for s in self.desk.chat if f"approve {proposal}" in s.buttons.values()]
            cards = [shown for shown in live if shown in self.desk.cards(proposal)]
            assert snoozed or bool(cards) == (status == "pending")

    @invariant()
    def only_what_was_approved_or_written_by_hand_is_installed(self):
        approved = {
            content
            for (content,) in self.rows(
                """SELECT hash FROM proposals JOIN history ON proposal = proposals.id
                   WHERE action = 'approved'"""
            )
        }
        reviewed = [
            world.files_of(draft.bundle)
            for draft in self.acknowledged.values()
            if draft.bundle.hash in approved
        ]
        for name, files in world.skills_in(self.desk.skills).items():
            assert files in reviewed + self.by_hand.get(name, [])

    @invariant()
    def each_decision_was_asked_for(self):
        for proposal, action, times in self.rows(
            """SELECT proposal, action, count(*) FROM history
               WHERE action IN ('approved', 'rejected', 'undone') GROUP BY 1, 2"""
        ):
            assert times <= self.asked.count((proposal, action))

    @invariant()
    def one_revision_waits_at_a_time(self):
        sql = "SELECT key FROM proposals WHERE status = 'pending' GROUP BY key HAVING count(*) > 1"
        assert not self.rows(sql)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("lives", [8, pytest.param(100, marks=pytest.mark.system)])
def test_the_promises_hold_whatever_happens_in_whatever_order(lives):
    run_state_machine_as_test(Life, settings=settings(max_examples=lives, stateful_step_count=30))
