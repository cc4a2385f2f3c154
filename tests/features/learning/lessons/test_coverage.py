"""Guidance covers a mistake only for the agents that get it."""

import pytest

from approval_bot.core.target import Target
from approval_bot.store import targets
from tests.support.learning import HINT


async def test_a_skill_proposed_for_one_agent_does_not_cover_another(loop, desk):
    for agent in ("main", "builder"):
        folder = desk.home / agent
        await targets.save(desk.db, Target(agent, folder / "skills", folder / "GENES.md", (agent,)))
    await desk.skill("message-discipline", agent="main")
    await loop.see(times=2, hint=HINT, agent="builder", category="message-discipline")
    await loop.learn()
    assert sorted(p.targets for p in await loop.pending()) == [("builder",), ("main",)]


@pytest.mark.parametrize(
    ("agent", "claude_md", "outcome"),
    [
        ("claude-code", "Be brief.", "proposed"),
        ("claude-code", "@AGENTS.md", "covered"),
        ("claude-code", None, "covered"),
        ("codex", "Be brief.", "covered"),
    ],
)
async def test_a_file_covers_only_agents_whose_host_reads_it(
    loop, tmp_path, agent, claude_md, outcome
):
    (project := tmp_path / "shop").mkdir()
    (project / "AGENTS.md").write_text(HINT)
    if claude_md:
        (project / "CLAUDE.md").write_text(claude_md)
    await loop.see(times=2, hint=HINT, agent=agent, project=str(project))
    await loop.learn()
    assert await loop.outcomes() == [outcome]


async def test_a_stamped_draft_names_the_installed_skill_that_it_repeats(desk):
    await desk.approve(await desk.skill("deployment-enforcement", description="Gate each release."))
    draft = await desk.skill(
        "deployment-enforcement-2026-09-04-a1b2c3", description="Three signals."
    )
    assert [(like.name, like.state) for like in draft.look_alikes] == [
        ("deployment-enforcement", "installed")
    ]
    await desk.work()
    assert desk.card(draft).unfolded.count("deployment-enforcement") >= 2
