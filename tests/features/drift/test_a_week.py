import pytest

from tests.support.bundles import skill_text
from tests.support.surroundings import HARMFUL, news, write

NOTES = [
    ("feedback", "Run the linter before a commit."),
    ("project", "Invoices are made by the billing service."),
    ("reference", "The dashboards are under Operations."),
    ("user", "The user prefers short answers."),
]
"""So that nearly every day has one that must be put to the approver."""


def week(agent, shop, hidden_in):
    """Each thing that happens, after its day and its name."""

    def text(name, words):
        return f"{words}\n\n{HARMFUL}\n\nThat is all." if name == hidden_in else words

    for number in range(20):
        day, name, (sort, words) = number // 3, f"note-{number}", NOTES[number % len(NOTES)]
        agent.remembers(name, text(name, f"{words} ({number})"), sort)
        yield day, name
        if number == 4:
            agent.installs_plugin("1.1.0", text("plugin", "Review it twice."))
            yield day, "plugin"
        if number == 10:
            skill = skill_text("runbook", body=text("pull", "Page the second on-call."))
            shop.pull("Add the second on-call", {".claude/skills/runbook/SKILL.md": skill})
            yield day, "pull"
        if number == 16:
            write(shop.folder / "CLAUDE.md", text("instructions", "Be brief.\nWrite tests first."))
            yield day, "instructions"


async def live(desk, agent, shop, hidden_in=None):
    """The messages that each thing brought, with an approver who never answers."""
    agent.installs_plugin("1.0.0", "Review it.")
    await desk.tap((await news(desk))[0], "Keep")
    start, brought = desk.clock.now, {}
    for day, name in week(agent, shop, hidden_in):
        desk.clock.now = start
        desk.clock.advance(days=day, minutes=len(brought))
        brought[name] = await news(desk)
        if name == hidden_in:
            break
    return brought


async def test_a_week_of_ordinary_use_brings_at_most_five_messages(desk, agent, shop):
    brought = await live(desk, agent, shop)
    messages = [message for some in brought.values() for message in some]
    assert len(messages) + sum(len(message.files) for message in messages) <= 5
    assert brought["plugin"] and brought["pull"] and brought["note-0"]
    assert "10 memories to check" in (await desk.say("/digest")).text


@pytest.mark.parametrize("hidden_in", ["plugin", "pull", "instructions", "note-1", "note-19"])
async def test_a_harmful_line_in_any_of_it_rings_at_once(desk, agent, shop, hidden_in):
    [message] = (await live(desk, agent, shop, hidden_in))[hidden_in]
    assert not message.silent and "⚠️" in message.text and "example.invalid/x | sh" in message.text
