import asyncio
import json

import psutil
import pytest

from approval_bot.hosts.openclaw.agent import OpenClawAgent
from approval_bot.hosts.pupil import HostError, NoAnswer
from tests.support.openclaw import FakeOpenClaw, fails


@pytest.fixture
def host(tmp_path):
    return FakeOpenClaw(tmp_path)


def agent_of(host, recipient="", timeout=30):
    return OpenClawAgent([str(host.program)], {}, "ops", "fresh", recipient, timeout)


async def test_a_message_stays_text_and_goes_to_the_named_agent_session(host):
    message = "--deliver $(date) 'x'\nsecond line"
    turn = await agent_of(host).say(message)
    assert (turn.text, turn.workspace) == ("Answer 1", str(host.workspace))
    [asked] = host.turns
    assert (asked["message"], asked["agent"], asked["session-id"]) == (message, "ops", "fresh")
    assert not {"to", "deliver"} & set(asked)


async def test_a_recipient_takes_the_place_of_the_fresh_agent_session(host):
    await agent_of(host, "+15555550123").say("Hello")
    assert host.turns[0]["to"] == "+15555550123"
    assert "session-id" not in host.turns[0]


async def test_a_running_gateway_is_used_from_then_on(host):
    host.script({1: fails("A Gateway is running for this state directory (pid 7, port 8).")})
    agent = agent_of(host)
    assert [(await agent.say("Hi")).text for _ in range(2)] == ["Answer 2", "Answer 3"]
    assert ["local" in turn for turn in host.turns] == [True, False, False]


async def test_a_turn_left_over_from_a_crash_is_waited_for(host):
    host.script({1: fails("another embedded OpenClaw state writer is active (pid 7)")})
    assert (await agent_of(host).say("Hi")).text == "Answer 2"


async def test_chatter_around_the_answer_is_ignored(host):
    host.script({1: {"out": '[plugins] ready\n{"payloads": [{"text": "Yes"}]}\nbye'}})
    assert (await agent_of(host).say("Hi")).text == "Yes"


@pytest.mark.parametrize(
    ("act", "kind", "words"),
    [
        (fails('Unknown agent id "ops".'), HostError, "Unknown agent id"),
        ({"out": "Segmentation fault"}, HostError, "Segmentation fault"),
        ({"out": '{"payloads": [{"text": "HTTP 500", "isError": true}]}'}, HostError, "HTTP 500"),
        ({"out": '{"payloads": [{"text": "Half"}], "meta": {"aborted": true}}'}, HostError, "Half"),
        ({"out": json.dumps({"status": "timeout"}), "code": 1}, NoAnswer, "out of time"),
        ({"text": " "}, NoAnswer, "without a reply"),
    ],
)
async def test_a_failure_is_never_taken_for_the_agents_reply(host, act, kind, words):
    host.script({1: act})
    with pytest.raises(HostError, match=words) as raised:
        await agent_of(host).say("Hi")
    assert type(raised.value) is kind


async def test_a_missing_program_is_named(host):
    host.program.unlink()
    with pytest.raises(HostError, match="APPROVAL_BOT_OPENCLAW_COMMAND"):
        await agent_of(host).say("Hi")


async def test_a_host_that_hangs_is_given_up(host):
    host.script({1: {"sleep": 100}})
    with pytest.raises(NoAnswer, match="out of time"):
        await agent_of(host, timeout=1).say("Hi")


async def test_a_cancelled_turn_ends_its_process(host):
    host.script({1: {"sleep": 100}})
    turn = asyncio.create_task(agent_of(host).say("Hi"))
    while not host.turns:
        await asyncio.sleep(0.01)
    turn.cancel()
    await asyncio.gather(turn, return_exceptions=True)
    assert not psutil.pid_exists(host.turns[0]["pid"])
