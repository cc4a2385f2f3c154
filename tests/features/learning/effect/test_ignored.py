from tests.support.events import feedback
from tests.support.learning import HINT

ORDER = "No, use pnpm instead of npm"


async def test_an_instruction_that_the_user_keeps_repeating_is_escalated_once(loop, desk):
    (desk.home / "CLAUDE.md").write_text("- Use pnpm instead of npm.\n")
    await loop.see(ORDER, 4, make=feedback)
    await loop.learn()
    await loop.learn()
    (told,) = desk.find("This is being ignored")
    assert "CLAUDE.md already covers it, yet you had to say it 4 times" in told.text
    assert await loop.pending() == []
    await desk.tap(told, "Make it a rule")
    (rule,) = await loop.pending()
    assert "pnpm" in rule.name


async def test_a_skill_is_blamed_only_for_the_failures_that_came_after_it(loop, desk):
    await loop.see(times=3, tool="book", hint=HINT)
    loop.clock.advance(hours=1)
    await desk.approve(await desk.skill("dates", description="Use for a date.", body=HINT))
    await loop.learn()
    assert await loop.outcomes() == ["covered"] and not desk.find("being ignored")
    loop.clock.advance(days=1)
    await loop.see(times=2, tool="book", hint=HINT)
    await loop.learn()
    (told,) = desk.find("being ignored")
    assert "The skill dates already covers it, yet the mistake was made 2 times" in told.text
    await desk.tap(told, "Leave it")
    assert await loop.outcomes() == ["dismissed"]
