import pytest

from approval_bot.core.proposal import Status
from approval_bot.core.target import Target
from approval_bot.features.connect import targets
from approval_bot.gateway.decisions import decide
from tests.support.desk import APPROVER
from tests.support.process import write_skill
from tests.support.surroundings import HARMFUL, news, write


@pytest.fixture
def pair(tmp_path):
    both = [Target(n, tmp_path / n / "skills", tmp_path / n / "AGENTS.md") for n in ("one", "two")]
    for target in both:
        write(target.boot_file, "Mine.\n")
    both[0].skills_dir.mkdir()
    return both


async def connect(desk, *some):
    for target in some:
        await targets.add(desk.gateway, target)


@pytest.mark.parametrize("through", [("one",), ("two",), ("one", "two")])
async def test_a_skills_directory_with_two_names_is_known_once(desk, pair, through):
    one, two = pair
    two.skills_dir.symlink_to(one.skills_dir)
    await connect(desk, one, two)
    assert (
        await desk.approve(await desk.skill("tidy", targets=through))
    ).status is Status.INSTALLED
    assert await news(desk) == []
    write_skill(two.skills_dir, "sneaky")
    [message] = await news(desk)
    assert "skill sneaky was added" in message.text


async def test_a_skills_directory_that_is_moved_and_linked_has_not_changed(desk, pair, tmp_path):
    one, _ = pair
    await connect(desk, one)
    await desk.approve(await desk.skill("tidy"))
    one.skills_dir.symlink_to(one.skills_dir.rename(tmp_path / "dotfiles"))
    assert await news(desk) == []


async def test_two_targets_that_reach_one_boot_file_keep_both_rules(desk, pair):
    one, two = pair
    two.boot_file.unlink()
    two.boot_file.symlink_to(one.boot_file)
    await connect(desk, one, two)
    await desk.approve(await desk.gene("testing", "run one file", targets=("one",)))
    await desk.approve(await desk.gene("editing JSON", "parse it first", targets=("two",)))
    text = one.boot_file.read_text()
    assert "run one file" in text and "parse it first" in text and await news(desk) == []
    write(one.boot_file, text.replace("one file", "nothing"))
    [message] = await news(desk)
    await desk.tap(message, "Revert")
    await targets.remove(desk.gateway, "one", APPROVER)
    await desk.work()
    assert "parse it first" in two.boot_file.read_text() and await news(desk) == []


@pytest.mark.parametrize("both", [True, False], ids=["into another target", "elsewhere"])
async def test_an_update_of_a_linked_skill_lands_and_the_link_stays(desk, pair, both):
    one, two = pair
    file = write_skill(one.skills_dir, "tidy", "Old.") / "SKILL.md"
    two.skills_dir.mkdir()
    (link := two.skills_dir / "tidy").symlink_to(file.parent)
    await connect(desk, two, *[one] * both)
    update = await desk.approve(await desk.skill("tidy", body="New.", targets=("two",)))
    assert link.is_symlink() and "New." in file.read_text() and await news(desk) == []
    [live] = await desk.gateway.features.kinds["skill"].must_load(desk.gateway, two, two)
    assert live.wanted.folder == link
    await decide.undo(desk.gateway, update.id, APPROVER)
    assert await news(desk) == [] and link.is_symlink() and "Old." in file.read_text()

    write_skill(one.skills_dir, "tidy", HARMFUL)
    [message] = await news(desk)
    assert "skill tidy was changed" in message.text and "⚠️" in message.text
