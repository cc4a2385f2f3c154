"""A newly connected host's history brings one summary and a few cards."""

from approval_bot.core.evidence.pattern import HABIT
from approval_bot.core.trouble import Area
from approval_bot.gateway.delivery import digest
from approval_bot.gateway.runtime import jobs
from approval_bot.gateway.views import digest as digest_view
from approval_bot.gateway.views.text import plain
from tests.support import histories
from tests.support.desk import open_desk
from tests.support.learning import Loop

WISHES = [
    "Always open pull requests as drafts.",
    "Never push to main.",
    "Write commit subjects in the imperative.",
    "Keep answers under ten lines.",
    "Ask before adding a dependency.",
    "Use British spelling in the docs.",
]


def summaries(desk):
    return [shown.text for shown in desk.chat if "I read" in shown.text]


async def test_history_of_any_age_brings_cards_and_one_summary_with_the_costliest_first(desk):
    (in_terminal,) = await histories.read_first(desk, histories.write(desk.home / "claude"))
    (summary,), cards = summaries(desk), await Loop(desk).pending()
    assert "9 sessions, back to 4 Mar 2024" in summary
    assert summary.index("no matches found") < summary.index("staging lock")
    assert cards and all(desk.card(card) and card.id in plain(in_terminal) for card in cards)


async def test_the_summarys_button_leads_to_the_costliest_mistakes_card(desk):
    await histories.read_first(desk, histories.write(desk.home / "claude"))
    said = len(desk.chat)
    await desk.tap(desk.find("I read")[0], "Review")
    assert any("no matches found" in shown.text for shown in desk.chat[said:])


async def test_learning_by_hand_keeps_to_its_settings_afterwards_and_repeats_nothing(desk):
    state, loop = histories.write(desk.home / "claude"), Loop(desk)
    await histories.read_first(desk, state)
    said = len(desk.chat)
    await loop.learn()
    assert await histories.read_first(desk, state) == []
    assert HABIT not in {pattern.verdict for pattern in await loop.patterns()}
    assert len(desk.chat) == said


async def test_memories_take_the_room_that_lessons_leave_and_five_cards_is_the_most(desk):
    state = histories.write(desk.home / "claude")
    histories.remember(state, "a-fact", "The shop opens at nine.", sort="project")
    histories.remember(
        state, "a-key", "Always use the key ghp_" + "Zq7Lm2Xw9Rt4Kd8Vb3Nc6Hy1Pf5Gs0JuTe2A"
    )
    for number, wish in enumerate(WISHES):
        histories.remember(state, f"wish-{number}", f"{wish}\n\n**Why:** they said so.")
    await histories.read_first(desk, state)
    names = [card.name for card in await Loop(desk).pending()]
    assert len(names) == 5 and 0 < len(set(names) & set(WISHES)) < 5
    assert not [name for name in names if "ghp_" in name or "at nine" in name]


async def test_a_lower_limit_on_lessons_holds(tmp_path):
    async with open_desk(tmp_path, lessons_per_day=1) as desk:
        await histories.read_first(desk, histories.write(tmp_path / "claude"))
        assert len(await Loop(desk).pending()) == 1


async def test_a_host_that_is_connected_later_gets_a_summary_of_its_own_mistakes(desk):
    await histories.read_first(desk, histories.write(desk.home / "one", histories.MISTAKES[:1]))
    later = histories.write(desk.home / "two", histories.MISTAKES[2:3])
    await histories.read_first(desk, later, agent="other")
    first, second = summaries(desk)
    assert "staging lock" in second and "no matches" in first and "no matches" not in second


async def test_a_bot_that_starts_now_adds_no_digest_or_report_until_they_are_next_due(desk):
    await histories.read_first(desk, histories.write(desk.home / "claude"))
    said = len(desk.chat)
    await jobs.run_due(desk.gateway)
    await digest.send_if_due(desk.gateway)
    await desk.work()
    assert len(desk.chat) == said
    desk.clock.advance(days=1)
    await digest.send_if_due(desk.gateway)
    await desk.work()
    assert "I read 9 past sessions" in desk.find("Daily digest")[0].text


async def test_with_no_history_there_is_no_summary_and_the_first_digest_has_more_than_trouble(desk):
    assert await histories.read_first(desk, desk.home / "claude") == []
    await desk.gateway.troubles.record(Area.HOST, "claude-code", "Its hooks are off.")
    first = plain(digest_view.digest(await digest.send(desk.gateway, desk.clock().date())))
    assert "hooks are off" in first and "Claude Code is connected" in first
    assert "is connected" not in plain(digest_view.digest(await digest.gather(desk.gateway)))
