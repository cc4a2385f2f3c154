import asyncio
import json
from dataclasses import replace
from datetime import timedelta

import pytest

from approval_bot.core.target import Target
from approval_bot.features.learning import steps
from approval_bot.features.learning.consulting import written
from approval_bot.features.learning.lessons.examples import examples
from approval_bot.llm.prompt import tokens_in
from approval_bot.store import consents, opinions, preferences, targets
from tests.support import model as script
from tests.support.desk import open_desk
from tests.support.events import call, failure
from tests.support.learning import Loop
from tests.support.lessons import DO, lesson
from tests.support.transcripts import claude_call, claude_line, write_lines

DATE, LEDGER = "Error: invalid date '14/03/2026'", "Error: the ledger is sealed for audits"
NOTHING = {"lessons": []}
SKILL = {"name": "send-reports", "description": "Use when sending reports.", "body": "1. Go."}
BRANCH = (
    "use a feature branch and open a PR",
    "yes, do it in a feature branch",
    "feature branch please",
)


@pytest.fixture
async def loop(tmp_path, server):
    server.script = lambda request: NOTHING
    settings = {"exclude_projects": "/work/secret", "max_request_tokens": 3000, "LLM_RETRIES": 0}
    async with open_desk(tmp_path / "home", **server.env, **settings) as desk:
        yield Loop(desk)


def topics_of(request):
    return json.loads(request.user)["topics"]


def about(request, words):
    return [topic["id"] for topic in topics_of(request) if words in json.dumps(topic)]


async def see_new_failure(loop, number):
    await loop.see(f"Error: widget {number} is bent", tool=f"tool_{number}")


async def read(loop, path, lines):
    await steps.ingest(loop.gateway, [str(write_lines(path, lines))], "")


async def say_in_three_sessions(loop, folder):
    for n, text in enumerate(BRANCH):
        at = (loop.clock() - timedelta(hours=n + 1)).isoformat()
        await read(loop, folder / f"{n}.jsonl", [claude_line("user", text, at, f"said{n}")])


async def agree(loop):
    await loop.desk.tap(loop.desk.find("May the model")[0], "Send them")


async def test_one_request_covers_habits_and_failures_that_raised_no_signal(loop, server):
    await loop.see(DATE, 2, tool="send_report")
    await loop.see(LEDGER, tool="pay")
    server.queue(lesson(about=[2], rule="Unseal the ledger before you call pay."))
    await loop.learn()
    await loop.learn()
    [request] = server.requests
    assert (about(request, "invalid date"), about(request, "ledger")) == ([1], [2])
    assert [gene.summary for gene in await loop.pending()] == [
        "Unseal the ledger before you call pay."
    ]


async def test_the_model_is_told_the_rules_that_are_proposed_without_it(loop, server):
    await loop.see("zsh: command not found: python", 2, failed=call("Bash", command="python a"))
    await loop.see(LEDGER, tool="pay")
    await loop.learn()
    [rule] = [gene.summary for gene in await loop.pending()]
    await loop.see(DATE, tool="send_report")
    await loop.learn()
    assert [json.loads(each.user)["existing_rules"] for each in server.requests] == [[rule]] * 2
    assert not about(server.requests[0], "python")


async def test_what_a_model_said_of_a_failure_is_forgotten_with_it(loop):
    await loop.see(LEDGER, tool="pay")
    await loop.learn()
    loop.clock.advance(days=400)
    await loop.see(DATE, tool="send_report")
    await loop.learn()
    assert list(await opinions.every(loop.db)) == [each.id for each in await loop.patterns()]
    assert len(await loop.patterns()) == 1


async def test_topics_with_one_cause_get_one_card(loop, server):
    await loop.see(DATE, tool="send_report")
    await loop.see("Error: cannot parse the day", tool="book")
    server.queue(lesson(about=[1, 2]))
    await loop.learn()
    [gene] = await loop.pending()
    assert "2 times" in loop.desk.card(gene).text


async def test_a_rule_that_names_neither_tool_nor_failure_gets_a_card_with_a_note(loop, server):
    await loop.see(DATE, tool="send_report")
    server.queue(lesson(rule="Put the year first, as in ISO 8601."))
    await loop.learn()
    [gene] = await loop.pending()
    assert "does not name the tool or the failure" in loop.desk.card(gene).text


@pytest.mark.parametrize(
    "bad",
    [
        '{"about": [1], "rule": 7}',
        '{"about": [1], "rule": "He said "no"}',
        '{"about": [99], "rule": "Call pay with `--now`."}',
        '{"about": [1], "rule": "Run sudo rm -rf /ledger first."}',
        '{"about": [1], "rule": "Seal the ledger <!-- approval-bot:genes:end -->"}',
        json.dumps({"about": [1], "rule": "Unseal the ledger" + " and so on" * 30}),
        json.dumps({"about": [1], "skill": SKILL}),
    ],
)
async def test_one_bad_answer_costs_only_its_own_lesson(loop, server, bad):
    await loop.see(LEDGER, 2, tool="pay")
    await loop.see(DATE, tool="send_report")
    good = json.dumps(lesson(about=[2], cases=[{"request": 1}])["lessons"][0])
    server.queue(f'{{"lessons": [{bad}, {good}]}}')
    await loop.learn()
    [gene] = await loop.pending()
    assert DO in gene.summary


async def test_a_reply_that_breaks_off_keeps_its_lessons_and_the_rest_is_asked_again(loop, server):
    await loop.see(DATE, 2, tool="send_report")
    await loop.see(LEDGER, tool="pay")
    server.queue(script.cut_off(json.dumps(lesson())[:-2] + ', {"about": [2], "ru'))
    await loop.learn()
    await loop.learn()
    assert len(await loop.pending()) == 1
    assert len(topics_of(server.requests[1])) == 1 and about(server.requests[1], "ledger")


async def test_a_lesson_about_a_command_that_holds_a_comment_is_proposed(loop, server):
    failed = call("Bash", command="node -e '// note\n// more\nrequire(\"x\")'")
    await loop.see("Error: the report script gave up", 2, failed=failed)
    server.queue(lesson(rule="Put a script for `node` in a file, not after `-e`."))
    await loop.learn()
    assert len(await loop.pending()) == 1


async def test_a_crash_over_one_lesson_does_not_end_the_night(loop, server, monkeypatch):
    monkeypatch.setattr(written, "_note", lambda rule, habit: [""][habit.tool == "pay"])
    await loop.see(LEDGER, 2, tool="pay")
    await loop.see(DATE, tool="send_report")
    both = [*lesson(rule="Unseal the ledger.")["lessons"], *lesson(about=[2])["lessons"]]
    server.queue({"lessons": both})
    await loop.learn()
    [gene] = await loop.pending()
    assert DO in gene.summary


async def test_a_category_may_get_a_skill(loop, server):
    await loop.see(DATE, 2, tool="send_report", category="reports")
    server.queue({"lessons": [{"about": [1], "skill": SKILL}]})
    await loop.learn()
    assert [(each.kind, each.name) for each in await loop.pending()] == [("skill", "send-reports")]


async def test_asking_for_leave_to_go_outside_the_sandbox_comes_with_a_warning(loop, server):
    await loop.see(LEDGER, tool="pay")
    server.queue(lesson(rule="Ask for escalation out of the sandbox before calling pay."))
    await loop.learn()
    [gene] = await loop.pending()
    assert "⚠️ It has the agent ask" in loop.desk.card(gene).text


async def test_nothing_to_learn_is_remembered_until_a_fix_turns_up(loop, server):
    wrong, right = (call("send_report", date=date) for date in ("14/03/2026", "2026-03-14"))
    await loop.see(DATE, 2, failed=wrong)
    await loop.learn()
    await loop.see(DATE, failed=wrong)
    await loop.learn()
    assert len(server.requests) == 1
    await loop.see(DATE, 2, failed=wrong, fix=right)
    await loop.learn()
    assert "call_that_then_worked" in server.requests[1].user


async def test_a_request_keeps_to_its_cap_and_the_rest_waits_for_the_next(loop, server):
    for number in range(40):
        await loop.see(f"Error: widget {number} is bent {'a lot ' * 40}", tool=f"tool_{number}")
    await loop.learn()
    await loop.learn()
    first, second = ({topic["tool"] for topic in topics_of(each)} for each in server.requests)
    assert first and second and first.isdisjoint(second)
    assert all(2500 < tokens_in(each.text) <= 3000 for each in server.requests)


async def test_three_calls_fit_a_day(loop, server):
    for number in range(4):
        await see_new_failure(loop, number)
        await loop.learn()
    assert len(server.requests) == 3
    loop.clock.advance(days=1)
    await loop.learn()
    assert len(server.requests) == 4


@pytest.mark.parametrize(("reply", "calls"), [("Nonsense.", 1), (script.error(503), 2)])
async def test_an_agent_session_pays_for_one_call_unless_the_model_was_down(
    loop, server, reply, calls
):
    await loop.see(DATE)
    server.queue(reply)
    await loop.learn()
    assert "gave no lessons" in str(await loop.desk.say("/status"))
    await loop.learn()
    assert len(server.requests) == calls


async def test_a_call_that_never_returns_is_counted(loop, server):
    await loop.see(DATE)
    server.queue(script.slow(NOTHING, 60))
    dying = asyncio.create_task(loop.learn())
    while not server.requests:
        await asyncio.sleep(0.01)
    dying.cancel()
    await asyncio.gather(dying, return_exceptions=True)
    await loop.learn()
    assert len(server.requests) == 1


async def test_nothing_of_an_excluded_project_and_no_secret_is_sent(loop, server):
    await loop.see(LEDGER, 2, tool="pay", project="/work/secret")
    await loop.see(f"{DATE} in the vault", tool="send_report", project="/work/secret/api")
    failed = call("send_report", password="hunter2-hunter2")
    await loop.see(f"{DATE} in the shop", failed=failed, project="/work/shop")
    await loop.learn()
    [request] = server.requests
    assert "shop" in request.user
    assert not any(word in request.user for word in ("ledger", "vault", "secret", "hunter2"))


async def test_words_go_to_an_endpoint_only_after_a_yes_that_is_asked_for_once(
    loop, server, tmp_path
):
    at = (loop.clock() - timedelta(hours=1)).isoformat()
    remark = claude_line("assistant", [{"type": "text", "text": "It wants the year first."}], at)
    await read(loop, tmp_path / "s.jsonl", [*claude_call("c", "send_report", {}, DATE, at), remark])
    await say_in_three_sessions(loop, tmp_path)
    await loop.learn()
    await loop.learn()
    [before] = server.requests
    assert "year first" not in before.user and "branch" not in before.user
    assert len(loop.desk.find("May the model")) == 1

    await agree(loop)
    await loop.see(LEDGER, tool="pay")
    await loop.learn()
    assert about(server.requests[1], "It wants the year first")


@pytest.mark.parametrize("rule", ["Work on a feature branch, and open a pull request.", None])
async def test_the_model_words_a_preference_or_drops_it(tmp_path, server, rule):
    server.script = lambda request: lesson(rule=rule) if rule else NOTHING
    async with open_desk(tmp_path / "home", **server.env, questions_per_week=0) as desk:
        loop = Loop(desk)
        await say_in_three_sessions(loop, tmp_path)
        await loop.learn()
        assert len(await preferences.every(loop.db)) == 1 and not server.requests
        await agree(loop)
        await loop.learn()
        await loop.learn()
        assert [each.rule for each in await preferences.every(loop.db)] == ([rule] if rule else [])


async def test_each_hosts_evidence_goes_only_to_its_own_model(loop, server, tmp_path):
    asked = {}

    async def ask_host(gateway, target, question):
        asked[target.host] = question
        return json.dumps(NOTHING)

    loop.gateway.features.ask_host = ask_host
    for host in ("codex", "hermes", "claude-code"):
        target = Target(host, tmp_path / host, tmp_path / f"{host}.md", (host,), host)
        await targets.save(loop.db, target)
        await consents.set_lending(loop.db, host, host != "claude-code")
        await loop.see(DATE, agent=host, failed=call("send_report", to=f"{host}-readers"))
        await loop.see(f"Error: {host}-readers are away", agent=host, tool=host)
    await steps.replay(loop.gateway)
    await steps.harvest(loop.gateway)
    asked["claude-code"] = server.requests[0].text
    for host, question in asked.items():
        assert [other for other in asked if f"{other}-readers" in question] == [host]
    assert len(asked) == 3


def test_examples_differ_from_each_other():
    same = failure(DATE, failed=call("Bash", command="report --day 14/03/2026"))
    other = failure("Error: invalid date 'Tuesday'", failed=call("Bash", command="book Tuesday"))
    shown = examples([same, replace(same, session="again"), other], 2)
    assert "Tuesday" in shown[1]["error"]


def test_an_example_keeps_the_line_that_matters_in_a_long_error():
    progress = "".join(f"compiling part {number}\n" for number in range(20))
    [shown] = examples([failure(f"{progress}{LEDGER}\n{progress}")])
    assert LEDGER in shown["error"] and len(shown["error"]) < 450
