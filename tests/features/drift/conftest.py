import os

import pytest

from tests.support.bundles import skill_text
from tests.support.surroundings import GIT, ClaudeFiles, Clone, news


@pytest.fixture
def shop(tmp_path):
    files = {".claude/skills/runbook/SKILL.md": skill_text("runbook"), "CLAUDE.md": "Be brief.\n"}
    return Clone(tmp_path / "origin", tmp_path / "shop", files)


@pytest.fixture
async def agent(desk, claude, shop):
    """Claude Code, once it has been seen at work in the project `shop`."""
    os.environ["PATH"] += os.pathsep + os.path.dirname(GIT)  # `claude` left it bare.
    files = ClaudeFiles(claude.site.state, shop.folder)
    files.works_there()
    assert await news(desk) == []
    return files
