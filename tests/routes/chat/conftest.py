import pytest

from approval_bot.core.target import Target
from approval_bot.store import targets


@pytest.fixture
def connect(desk, tmp_path):
    """Adds a target, which is read by an agent of the same name unless told."""

    async def add(name, agent="", project=""):
        folder = tmp_path / name
        folder.mkdir()
        target = Target(name, folder / "skills", folder / "RULES.md", (agent or name,), "", project)
        await targets.save(desk.db, target)
        return target

    return add


@pytest.fixture
async def fleet(connect):
    return [await connect(name) for name in ("alpha", "beta", "gamma")]
