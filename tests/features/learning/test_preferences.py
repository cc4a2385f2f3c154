from dataclasses import replace
from datetime import timedelta

import pytest

from approval_bot.capture import hook, journal
from approval_bot.capture.standing import first_order
from approval_bot.core.evidence.event import Typed
from approval_bot.core.evidence.preference import State
from approval_bot.core.proposal import Status
from approval_bot.core.target import Target
from approval_bot.features.learning import runner
from approval_bot.features.learning.preferences import cues, ranking, watch
from approval_bot.store import genes, preferences, targets
from tests.support.transcripts import claude_line, write_lines

BRANCH = (
    "use a feature branch and open a PR",
    "yes, do it in a feature branch",
    "Looks fine. put the change on a feature branch please",
)
WISHES = (
    "Always write dates as day first",
    "I prefer tabs over spaces",
    "Never mention prices in emails",
    "Make sure you always cite sources",
    "We never deploy on Fridays",
)


@pytest.fixture
def say(loop, tmp_path):
    made = []

    async def say(*texts, filler=0):
        """Each in an agent session of its own, and then the nightly run."""
        for text in texts:
            at = loop.clock() - timedelta(hours=20, minutes=2 * len(made))
            line = claude_line("user", text, at.isoformat(), f"s{len(made)}")
            made.append(write_lines(tmp_path / f"said/{len(made)}.jsonl", [line]))
        other = [claude_line("user", f"What is in row {n}?", session="rows") for n in range(filler)]
        write_lines(tmp_path / f"said/rows-{filler}.jsonl", other)
        await runner.here(loop.gateway, "ingest", [str(tmp_path / "said")], "")
        await loop.learn()
        return await preferences.every(loop.db)

    return say


@pytest.mark.parametrize(
    ("said", "rule"),
    [
        ("remember: invoices go out as PDF", "Invoices go out as PDF."),
        ("Thanks. From now on, answer in French", "Answer in French."),
        ("Use pnpm here from now on!", "Use pnpm here."),
        ("please remember to sign commits", "Sign commits."),
        ("Add this to CLAUDE.md: no emoji in commits", "No emoji in commits."),
        ("Запомни: счета отправляем в PDF", "Счета отправляем в PDF."),
        ("今後は日本語で答えてください", "日本語で答えてください"),
        ("记住：发票一律用中文", "发票一律用中文"),
    ],
)
async def test_an_order_marked_as_lasting_gets_a_card_the_first_time(loop, say, said, rule):
    await say(said)
    await say(said, said, said)
    (proposal,) = await loop.pending()
    assert (proposal.summary, proposal.project) == (rule, "/srv/shop")


@pytest.mark.parametrize(
    "said",
    [
        "Do you remember the port?",
        "I don't remember the port",
        "Remember when the build broke",
        "remember this",
        "Remember-me cookies are broken",
        "Remember me checkbox does nothing",
        'Translate "from now on we sail"',
        "What happens from now on?",
        "今後対応すべき事項",
        "```\nremember: a line of code\n```",
    ],
)
def test_the_same_words_in_passing_are_no_order(said):
    assert not first_order(said)


@pytest.mark.parametrize(
    "wish",
    [
        "split the commits per package",
        "use poetry as the build tool",
        "we don't need migration guides",
    ],
)
async def test_a_plain_order_about_the_way_of_working_is_asked_about_once_said(say, wish):
    task = "The save button should only use a darker colour"
    (found,) = await say(task, wish, filler=25)
    assert found.words == wish


async def test_two_orders_that_differ_in_a_name_or_a_negation_are_two(loop, say):
    await say("Remember: send invoices as PDF", "Remember: send invoices as CSV")
    assert len(await loop.pending()) == 2


async def test_what_is_asked_for_in_different_words_is_one_question(loop, say):
    (found,) = await say(*BRANCH, *["commit and push"] * 4, filler=40)
    assert (found.sessions, found.as_pattern().verdict) == (3, "preference")
    assert any(found.words in said for said in BRANCH) and await loop.pending() == []
    question = loop.desk.find("You have asked for this in 3 sessions. Make it a rule?")[-1]
    await loop.desk.tap(question, "Make it a rule")
    await loop.desk.tap(question, "Make it a rule")
    (rule,) = await genes.in_force(loop.desk.db)
    assert rule.rule.text == cues.as_rule(found.words) and rule.rule.text in question.unfolded


async def test_a_question_whose_rule_would_now_go_elsewhere_brings_a_card(loop, say, tmp_path):
    (found,) = await say(*BRANCH, filler=80)
    late = Target("late", tmp_path / "skills", tmp_path / "late/RULES.md", found.agents)
    await targets.save(loop.desk.db, late)
    await loop.desk.tap(loop.desk.find("Make it a rule?")[-1], "Make it a rule")
    assert [proposal.targets for proposal in await loop.pending()] == [("late",)]


async def test_once_refused_it_never_comes_back_in_any_words(loop, say):
    (found,) = await say(*BRANCH, filler=80)
    await loop.desk.tap(loop.desk.find("Make it a rule?")[-1], "Not a rule")
    loop.clock.advance(days=8)
    (after,) = await say("always work in a feature branch", *[f"No, {BRANCH[0]}"] * 3)
    assert (after.id, after.state) == (found.id, State.DISMISSED)
    assert await loop.pending() == []


async def test_few_are_asked_each_week_and_at_most_one_in_twenty_is_queued(loop, say):
    assert len(await say(*WISHES, filler=35)) == 2
    states = [each.state for each in await say(filler=110)]
    assert (states.count(State.ASKED), states.count(State.QUEUED)) == (3, 2)
    loop.clock.advance(days=8)
    assert {each.state for each in await say()} == {State.ASKED}


async def test_a_rejected_card_is_not_proposed_again(loop, say):
    await say("From now on, answer in French")
    (proposal,) = await loop.pending()
    await loop.desk.say(f"/reject {proposal.id}")
    assert await loop.desk.status(proposal) is Status.REJECTED
    await say("Remember: answer in French")
    assert await loop.pending() == []


async def test_a_scripts_prompt_is_neither_feedback_nor_a_preference(loop, say):
    prompts = [f"Don't ask questions. Always fix issue {n} on a new branch." for n in range(11)]
    assert await say(*prompts, filler=40) == []
    assert await loop.pending() == []
    assert {pattern.verdict for pattern in await loop.patterns()} == {"scripted"}


async def test_an_order_that_a_hook_saw_does_not_wait_for_the_night(loop):
    inbox, watcher = str(loop.gateway.settings.inbox), watch.Watch()
    for prompt, is_news in (("No, use pnpm", False), ("Remember: invoices go out as PDF", True)):
        payload = {"hook_event_name": "UserPromptSubmit", "prompt": prompt, "session_id": "s"}
        journal.append(inbox, hook.record_of(payload, "codex", "codex"))
        await watcher.step(loop.gateway)
        assert bool(await loop.db.value("SELECT count(*) FROM tasks")) is is_news
    await loop.desk.work()
    assert [proposal.summary for proposal in await loop.pending()] == ["Invoices go out as PDF."]


async def test_a_wish_that_a_file_already_holds_is_raised_only_once_it_is_ignored(desk, say):
    (desk.home / "CLAUDE.md").write_text("- Use a feature branch and open a PR.\n")
    assert await say(BRANCH[0], BRANCH[0]) == []
    await say(BRANCH[0], BRANCH[0])
    (asked,) = desk.find("CLAUDE.md already says so, and this is being ignored")
    assert "in 4 sessions" in asked.text and "Make it a rule" in asked.buttons


def test_what_another_will_do_from_now_on_is_no_order():
    assert not first_order("I moved the job, so it will run at night from now on")
    assert first_order("From now on ask first, or it will be lost")


@pytest.mark.parametrize(
    ("wish", "task"),
    [
        ("fix it, and write a failing test before fixing", "fix it, the test is failing"),
        ("looks good, but use subagents for the search", "subagents are listed in the log"),
        ("could you keep the summary concise?", "is the summary concise?"),
        ("address the findings in separate commits", "the findings are in separate commits"),
        ("can we note it in the README so we don't forget?", "did we forget the README?"),
        ("why do you keep adding mocks?", "why is the mock empty?"),
        ("put the port rule in AGENTS.md", "update AGENTS.md and the index"),
        ("Schreibe die Commits auf Englisch", "Schreibe die Commits fertig"),
        ("コミットメッセージは日本語で書いて", "今回はボタンを青にしてください"),
        ("提交信息用英文", "把按钮改成蓝色"),
    ],
)
async def test_a_way_of_working_is_asked_about_and_a_task_in_like_words_is_not(say, wish, task):
    assert [found.words for found in await say(task, wish, filler=60)] == [wish]


async def test_a_wish_at_the_end_of_a_long_message_is_heard(say):
    steps = " ".join(f"Row {n} is blank." for n in range(20))
    (found,) = await say(f"{steps} I prefer tabs over spaces", filler=25)
    assert found.words == "I prefer tabs over spaces"


async def test_a_practice_that_comes_back_in_other_words_goes_first_and_leaves_room(say):
    delegating = ("delegate the search", "do the rest in parallel", "use subagents")
    first, second = await say(*delegating, "Never mention prices in emails", "no jargon", filler=40)
    assert first.words in delegating and second.words not in delegating


async def test_japanese_orders_are_not_alike_for_their_polite_ending(say):
    found = await say("必ず絵文字を消してください", "必ずテストを書いてください", filler=60)
    assert [each.sessions for each in found] == [1, 1]


async def test_what_is_quoted_or_printed_is_no_wish(say):
    pasted = ('"Never mention prices," it said', "🦋 warn You should always commit first")
    assert await say(*pasted, filler=60) == []


async def test_the_orders_in_a_brief_that_a_model_wrote_are_no_wishes(say):
    steps = " ".join(f"Row {n} is blank." for n in range(20))
    brief = f"## Task\n{steps}\nNever touch the ledger."
    found = await say(brief, "Never mention prices in emails", filler=60)
    assert [each.words for each in found] == ["Never mention prices in emails"]


def test_what_is_said_in_reaction_to_an_agent_goes_first(loop):
    unprompted = Typed("1", loop.clock(), "codex", "s", "", "Never mention prices")
    reaction = replace(unprompted, text="Never round totals", event="a correction")
    others = [replace(unprompted, text="ok")] * 40
    found = ranking.candidates([unprompted, reaction, *others])
    assert [each.words for each in found] == [reaction.text, unprompted.text]


@pytest.mark.parametrize(
    ("wish", "task"),
    [
        ("use metric units when you quote sizes", "use metric units in the quote"),
        ("in the future, round totals down", "reject dates in the future"),
    ],
)
async def test_an_order_that_names_its_occasion_is_asked_about(say, wish, task):
    assert [found.words for found in await say(task, filler=60)] == []
    assert [found.words for found in await say(wish, filler=60)] == [wish]
