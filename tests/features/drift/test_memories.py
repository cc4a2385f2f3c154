import json

import pytest

from approval_bot.core.proposal import Status
from approval_bot.core.surroundings.memories import memories_in, without
from approval_bot.features.learning.lessons import guidance
from approval_bot.gateway.runtime import housekeeping
from approval_bot.hosts.claude_code.surroundings import ClaudeCodeSurroundings
from approval_bot.store import proposals
from tests.support.queues import hermes_stages
from tests.support.surroundings import HARMFUL, news, write


async def test_the_days_first_memory_rings_and_later_ones_join_it(desk, agent):
    agent.remembers("short", "Keep commit subjects short.\n\n**Why:** they are cut off.")
    [message] = await news(desk)
    assert "Claude Code will remember this in shop" in message.text and not message.silent
    assert list(message.buttons) == ["Keep", "Remove", "Make it a rule"]
    agent.remembers("tabs", "The user prefers tabs.", "user")
    assert await news(desk) == [] and "prefers tabs" in message.text
    desk.clock.advance(days=1)
    agent.remembers("ask", "Ask before pushing.")
    [tomorrows] = await news(desk)
    assert "Ask before" in tomorrows.text and "prefers tabs" not in tomorrows.text


async def test_a_memory_that_contradicts_a_rule_says_so_and_can_be_removed(desk, agent):
    await desk.approve(await desk.gene("installing packages", "use pnpm, never npm"))
    agent.remembers("database", "Orders are in Postgres.", "project")
    file = agent.remembers("packages", "Use npm, never pnpm.")
    [message] = await news(desk)
    assert "contradict your rule" in message.text and "use pnpm, never npm" in message.text
    await desk.tap(message, "Remove")
    assert not file.exists() and agent.index.read_text().count("\n") == 1
    assert await news(desk) == [] and not message.buttons
    assert "Use npm" in next((desk.home / "reverted").iterdir()).read_text()


async def test_a_memory_becomes_a_rule_for_every_agent(desk, agent, hermes):
    agent.remembers("branch", "Work on a feature branch.\n**Why:** main is protected.")
    [message] = await news(desk)
    await desk.tap(message, "Make it a rule")
    [proposal] = await proposals.with_status(desk.db, Status.INSTALLED)
    assert proposal.summary == "Work on a feature branch."
    assert set(proposal.targets) == {"claude-code", "hermes"}
    assert ["Undo" in card.buttons for card in desk.cards(proposal.id)] == [True]


@pytest.mark.parametrize(
    "words", ["Use npm, never pnpm.", "Keep answers " + "very " * 90 + "short."]
)
async def test_a_memory_that_contradicts_a_rule_or_was_cut_waits_on_its_card(desk, agent, words):
    await desk.approve(await desk.gene("installing packages", "use pnpm, never npm"))
    agent.remembers("style", words)
    [message] = await news(desk)
    await desk.tap(message, "Make it a rule")
    [proposal] = await proposals.with_status(desk.db, Status.PENDING)
    assert words in desk.card(proposal).text


async def test_plain_notes_are_one_count_in_the_digest(desk, agent):
    agent.remembers("database", "Never mind the old schema: orders are in Postgres.", "project")
    agent.remembers("role", "The user is a data engineer.", "user")
    desk.clock.advance(minutes=1)
    assert await news(desk) == []
    assert "saved 2 notes" in (await desk.say("/digest")).text


async def test_old_notes_are_forgotten_but_a_memory_that_waits_is_not(desk, agent):
    agent.remembers("database", "Orders are in Postgres.", "project")
    agent.remembers("style", "Write short answers.")
    await news(desk)
    assert await desk.db.value("SELECT count(*) FROM drifts") == 2
    desk.clock.advance(days=desk.gateway.settings.retention_days + 1)
    await housekeeping.tidy(desk.gateway)
    assert [tuple(row) for row in await desk.db.all("SELECT outcome FROM drifts")] == [("",)]


async def test_a_memory_that_has_changed_since_it_was_shown_is_not_removed(desk, agent):
    agent.remembers("style", "Write short answers.")
    [message] = await news(desk)
    file = agent.remembers("style", "Write long answers.")
    assert "changed" in await desk.tap(message, "Remove") and file.exists()
    await news(desk)
    assert "Write long answers." in message.text and "no longer there" in message.text


async def test_a_harmful_line_in_the_index_rings_and_is_reverted(desk, agent):
    agent.remembers("database", "Orders are in Postgres.", "project")
    await news(desk)
    good = agent.index.read_text()
    write(agent.index, f"{good}- [setup](setup.md) — {HARMFUL}\n")
    [message] = await news(desk)
    await desk.tap(message, "Revert")
    assert agent.index.read_text() == good


async def test_what_an_agent_remembers_counts_as_known_in_that_project(desk, agent, claude):
    agent.remembers("packages", "Use pnpm, never npm.")
    (agent.record / "session.jsonl").unlink()  # Transcripts expire.
    [found] = ClaudeCodeSurroundings().memories(claude.target)
    assert (found.project, found.memory.is_preference) == (str(agent.project), True)
    [known] = [one for one in await guidance.gather(desk.gateway, []) if "pnpm" in one.text]
    assert (known.agents, known.project) == (("claude-code",), str(agent.project))


async def test_one_of_hermes_memories_is_removed_from_among_the_others(desk, hermes):
    file = write(hermes.site.state / "memories/USER.md", "Lives by the sea\n§\nPrefers tea")
    [message] = await news(desk)
    await desk.tap(message, "Remove")
    assert file.read_text() == "Lives by the sea"


async def test_a_memory_that_was_approved_in_hermes_queue_is_not_asked_again(desk, hermes):
    record = hermes_stages(hermes.site.state, action="add", target="user", content="Prefers tea")
    staged = json.loads(record.read_text()) | {"subsystem": "memory"}
    write(record.parents[1] / "memory" / record.name, json.dumps(staged))
    record.unlink()
    [card] = await hermes.round()
    await desk.tap(card, "Approve")
    write(hermes.site.state / "memories/USER.md", "Prefers tea")
    assert await news(desk) == []


async def test_openclaws_diary_is_only_counted_and_its_memory_is_asked_about(desk, openclaw):
    workspace = openclaw.site.boot_file.parent
    write(workspace / "memory/2027-03-01.md", "- The user wants the report by noon.\n")
    assert await news(desk) == []
    write(workspace / "MEMORY.md", "# Memory\n- The shop opens at nine.\n- Never send on Sunday.\n")
    [message] = await news(desk)
    assert "Never send" in message.text and "nine" not in message.text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Never nag\n§\nB", "B"),
        ("A\n§\nNever nag\n§\nB\n", "A\n§\nB\n"),
        ("# Notes\r\n- A\r\n- Never nag,\r\n  ever\r\n- B\r\n", "# Notes\r\n- A\r\n- B\r\n"),
    ],
)
def test_a_memory_leaves_its_file_and_nothing_else_does(text, left):
    [wish] = [memory for memory in memories_in(text) if memory.is_preference]
    assert without(text, wish.text) == left


@pytest.mark.parametrize(
    "head",
    [
        "description: Packages: which tool\nmetadata:\n  type: feedback",
        'type: "Feedback"',
        "metadata: {node_type: memory, type: feedback}",
    ],
)
def test_a_label_is_read_however_the_model_wrote_it(head):
    [memory] = memories_in(f"---\n{head}\n---\nLint first.\n\n**Why:** CI.".replace("\n", "\r\n"))
    assert memory.is_preference and memory.gist == "Lint first."


async def test_a_diary_that_grows_all_day_is_stored_once(desk, openclaw):
    file, sizes = openclaw.site.boot_file.parent / "memory/2027-03-01.md", set()
    for number in range(1, 4):
        write(file, "".join(f"- Note {each}.\n" for each in range(number)))
        await news(desk)
        sizes.add(await desk.db.value("SELECT count(*) FROM blobs"))
    assert len(sizes) == 1


async def test_the_template_that_openclaw_makes_at_its_first_turn_is_no_memory(desk, openclaw):
    template = "Never leave the example below.\n\n- Prefer ...\n"
    file = write(openclaw.site.boot_file.with_name("USER.md"), template)
    assert await news(desk) == []
    write(file, template.replace("...", "short answers."))
    [message] = await news(desk)
    assert "short answers" in message.text and "example" not in message.text
