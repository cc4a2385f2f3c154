"""The commands on an agent's machine, against the real bot."""

import json
import os
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from approval_bot.agent.connection import Connection, Unreachable
from approval_bot.agent.queue import Queue
from approval_bot.agent.settings import Remote
from approval_bot.api import bodies
from approval_bot.capture import journal
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft
from approval_bot.disk.inbox import Inbox
from tests.support.botapi import BotApi
from tests.support.letters import seal
from tests.support.process import Product, wait_until
from tests.support.remote import RemoteAgent, answers, free_port
from tests.support.sink import Sink

LOG = ("log", "claimed", "error", "exec_fail", "saving config", "trailing comma")


@pytest.fixture
def machines(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with BotApi() as api, Product(tmp_path / "hub", api.env) as hub:
        hub.env["APPROVAL_BOT_API_PORT"] = str(port)
        token = hub.json("token", "issue", "scout")["token"]
        with RemoteAgent(tmp_path / "far", url, token) as far:
            yield api.phone, hub, far, lambda: wait_until(lambda: answers(url), "the API")


def test_a_remote_agent_proposes_and_reads_the_outcome(machines):
    phone, hub, far, wait_for_api = machines
    hub.start()
    wait_for_api()
    connections = psutil.Process(hub.process.pid).net_connections()
    assert [c.laddr.ip for c in connections if c.status == "LISTEN"] == ["127.0.0.1"]

    proposal = far.propose_skill("tidy-logs", "--agent", "claimed", files={"a.txt": "é\r\n"})
    phone.tap(phone.wait_for("tidy-logs", "scout", button="Approve"), "Approve")
    far.wait_for_status(proposal, "installed")
    assert (hub.skills / "tidy-logs/a.txt").read_bytes() == "é\r\n".encode()
    assert far.json("checkin", "nightly")["route_ok"]
    gene = ("propose", "gene", "--when", "a", "--do", "b")
    assert "nowhere" in far.run(*gene, "--target", "nowhere", expect=1).stderr

    assert [each["agent"] for each in hub.json("token", "list")] == ["scout"]
    hub.run("token", "revoke", "scout")
    assert "revoked" in far.run(*gene, expect=1).stderr
    far.env["APPROVAL_BOT_API_TOKEN"] = hub.json("token", "issue", "scout")["token"]
    far.stop_senders()
    assert far.json("flush")["refused"] == 0
    assert [each["kind"] for each in hub.json("pending")] == ["gene"]

    assert hub.stop() == 0
    shown = far.run("show", proposal)
    assert "installed" in shown.stdout and "last known" in shown.stderr
    assert "elsewhere" in far.run("pending", expect=1).stderr
    assert not list(far.home.glob("*.db"))
    assert "Traceback" not in hub.log


def test_what_was_queued_in_an_outage_arrives_with_no_further_command(machines):
    phone, hub, far, _ = machines
    first = far.propose_skill("tidy-logs", body="First wording.")
    second = far.propose_skill("tidy-logs", body="Second wording.")
    far.run(*LOG)
    failure = {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "error": "no pnpm"}
    far.run("hook", typed=json.dumps({**failure, "session_id": "s", "tool_use_id": "1"}))
    assert far.status(second) == "queued"
    assert len(far.senders()) == 1

    hub.start()
    phone.wait_for("Second wording.", timeout=90)
    wait_until(lambda: len(hub.json("events")) == 2, "the events", every=0.3)
    assert {(e["agent"], e["signal"]) for e in hub.json("events")} == {
        ("scout", "trailing comma"),
        ("scout", "no pnpm"),
    }
    assert (hub.status(first), hub.status(second)) == ("superseded", "pending")


def test_log_loads_no_network_code_and_keeps_each_agents_queue_apart(tmp_path):
    with Sink() as other, RemoteAgent(tmp_path, other.heartbeat_url, "abt_1_scout") as far:
        line = [sys.executable, "-X", "importtime", "-m", "approval_bot", *LOG]
        imports = subprocess.run(line, env=far.env, capture_output=True, text=True).stderr
        assert "capture.outgoing" in imports
        assert not [name for name in ("socket", "subprocess", "pydantic") if name in imports]
        far.env["APPROVAL_BOT_API_TOKEN"] = "abt_2_builder"
        far.run(*LOG)
        assert sorted(os.listdir(far.home / "inbox/outgoing")) == ["builder", "scout"]
        far.env["APPROVAL_BOT_API_TOKEN"] = "abt_3_../out"
        assert "APPROVAL_BOT_API_TOKEN" in far.run(*LOG, expect=1).stderr


def test_another_servers_200_is_not_taken_for_a_receipt(tmp_path):
    queue = Queue(Inbox(tmp_path))
    queue.inbox.send(seal(Draft("gene", Rule.of("a", "b").bundle())))
    journal.append(str(tmp_path), {"type": "error", "signal": "x"})
    with (
        Sink() as other,
        closing(Connection(Remote(api_url=other.heartbeat_url, api_token="t"))) as client,
    ):
        for send in (queue.send_letters, queue.send_events):
            with pytest.raises(Unreachable, match="did not answer as approval-bot"):
                send(client)
    assert len(queue.inbox.waiting()) == 1


class Flaky:
    """Takes events, and fails on every second request."""

    def __init__(self):
        self.signals, self.calls = [], 0

    def post(self, path, expected, body):
        self.calls += 1
        if self.calls % 2 == 0:
            raise Unreachable("Down.")
        self.signals += [event.signal for event in bodies.EventsBody(**body).events]
        return {"accepted": len(body["events"])}


def test_a_long_backlog_goes_once_and_in_order_past_torn_lines(tmp_path):
    queue, gateway, wanted = Queue(Inbox(tmp_path)), Flaky(), [f"e{n}" for n in range(500)]
    journal.append(str(tmp_path), *({"type": "error", "signal": s} for s in wanted[:-1]))
    (file,) = (tmp_path / "events").iterdir()
    with file.open("a") as torn:
        torn.write('{"type": "err')
    journal.append(str(tmp_path), {"type": "error", "signal": wanted[-1]})

    for _ in range(2):
        with pytest.raises(Unreachable):
            queue.send_events(gateway)
    queue.send_events(gateway)
    assert gateway.signals == wanted and queue.is_empty() and file.exists()

    os.utime(file, (0, 0))
    queue.send_events(gateway)
    assert not file.exists()
