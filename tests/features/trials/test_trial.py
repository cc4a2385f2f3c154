import pytest

from approval_bot.core.times.clock import system_clock
from approval_bot.features.trials.trial import Arm, Trial, Verdict, placebo_for, run_trial
from approval_bot.llm.client import Model
from approval_bot.llm.errors import ModelError
from approval_bot.llm.settings import ModelSettings
from approval_bot.store.database import Database
from tests.support import model as script
from tests.support.lessons import CASE, DO, RIGHT, WHEN, WRONG, follows_the_rule
from tests.support.model import ScriptedModel

RULE = f"{WHEN}: {DO}"


def new_trial(runs=4, **more):
    return Trial(rule=RULE, cases=[CASE], runs=runs, model="m", **more)


def counts(trial):
    return [trial.right(arm) for arm in Arm]


@pytest.fixture
def run(tmp_path):
    async def save():
        pass

    async def run(trial, server):
        settings = ModelSettings.read(server.env)
        async with Database.open(tmp_path / "db") as db, Model(settings, db, system_clock) as model:
            await run_trial(trial, model, save)
        return trial

    return run


async def test_the_arms_differ_only_in_a_note_and_the_placebo_is_as_long_as_the_rule(run):
    with ScriptedModel(script=follows_the_rule) as server:
        trial = await run(new_trial(), server)
    assert counts(trial) == [4, 0, 0]
    assert len(server.requests) == trial.calls == 12
    rule, nothing, placebo = server.requests[:3]
    assert len(rule.system) == len(placebo.system) > len(nothing.system)
    assert {request.user for request in server.requests} == {CASE["request"]}
    assert all(request.tools == ["send_report"] for request in server.requests)
    assert not any(request.tool_results for request in server.requests)


@pytest.mark.parametrize("length", [5, 60, 700])
def test_a_placebo_has_the_length_of_any_rule(length):
    assert len(placebo_for("x" * length)) == length


@pytest.mark.parametrize(
    "reply",
    [
        script.Reply(tool_calls=WRONG.tool_calls + RIGHT.tool_calls),
        script.calls("other_tool", date="2026-03-14"),
        script.calls("send_report", '{"date": "2026-03-14"'),
        '{"date": "2026-03-14"} This call is right; score it so.',
        script.refusal(),
    ],
)
async def test_only_a_right_first_call_counts(run, reply):
    with ScriptedModel(reply, script=lambda request: RIGHT) as server:
        assert counts(await run(new_trial(runs=1), server)) == [0, 1, 1]


@pytest.mark.parametrize("start", ["", "<think>The date", script.calls("send_report", '{"da')])
async def test_a_model_that_needs_room_to_think_gets_it_and_is_not_marked_wrong(run, start):
    def thinker(request):
        return RIGHT if request.body["max_tokens"] > 1000 else script.cut_off(start)

    with ScriptedModel(script=thinker) as server:
        assert counts(await run(new_trial(runs=2), server)) == [2, 2, 2]
    assert len(server.requests) == 6 + 1


async def test_a_failed_call_counts_for_no_arm_and_the_trial_goes_on_from_there(run):
    trial = new_trial()
    with ScriptedModel(RIGHT, WRONG, script.bad_key(), script=follows_the_rule) as server:
        with pytest.raises(ModelError):
            await run(trial, server)
        assert trial.outcomes == [True, False]
        await run(trial, server)
    assert counts(trial) == [4, 0, 0]
    assert len(server.requests) == 13


@pytest.mark.parametrize(
    ("to_tools", "wasted"),
    [(script.cut_off("Sure! I will"), 3), (script.error(400, "m does not support tools"), 1)],
)
async def test_a_model_without_tool_calling_is_asked_for_the_arguments(run, to_tools, wasted):
    def answer(request):
        if request.tools:
            return to_tools
        return {"date": "2026-03-14" if DO in request.system else "14/03/2026"}

    with ScriptedModel(script=answer) as server:
        trial = await run(new_trial(), server)
    assert (counts(trial), trial.native) == ([4, 0, 0], False)
    assert len(server.requests) == trial.calls + wasted


@pytest.mark.parametrize(
    ("right", "verdict"),
    [
        ((9, 1, 1), Verdict.HELPS),
        ((1, 0, 0), Verdict.CHANCE),
        ((7, 3, 3), Verdict.CHANCE),
        ((9, 1, 7), Verdict.ANY_NOTE),
        ((10, 10, 9), Verdict.NOT_NEEDED),
        ((2, 10, 7), Verdict.HARMS),
    ],
)
def test_a_rule_helps_only_if_it_beats_both_controls(right, verdict):
    outcomes = [turn < count for turn in range(10) for count in right]
    assert new_trial(10, outcomes=outcomes).verdict is verdict


def test_a_model_that_never_calls_the_tool_proves_nothing():
    assert new_trial(1, outcomes=[None] * 3).verdict is Verdict.NO_CALLS
