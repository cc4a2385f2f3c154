import sqlite3
from contextlib import closing

import pytest

from approval_bot.core import naming
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Status
from approval_bot.gateway.decisions import decide, retiring
from approval_bot.gateway.install import inventory
from approval_bot.store import migrate
from tests.support.desk import APPROVER, open_desk

NEWS, RICE = "ข่าว", "ข้าว"


def folders(desk):
    return {path.name for path in desk.skills.iterdir()}


@pytest.mark.parametrize("names", [(NEWS, RICE), ("कल", "कुल", "काल"), ("c", "c++", "c#")])
async def test_names_that_differ_by_a_mark_or_a_sign_are_different_skills(desk, names):
    for proposal in [await desk.skill(name) for name in names]:
        assert (await desk.approve(proposal)).status is Status.INSTALLED
    assert folders(desk) == set(map(naming.plain_name, names))
    assert len(folders(desk)) == len(names)


async def test_a_name_in_other_code_points_is_the_same_skill(desk):
    first, second = await desk.skill("caf\u00e9"), await desk.skill("Cafe\u0301")
    assert second.replaces == first.id


@pytest.mark.parametrize(
    ("rejected", "mended"),
    [
        ("- Deploy\n- Check", "- Deploy\n  - Check"),
        ("```\nif a:\nb()\n```", "```\nif a:\n    b()\n```"),
        ("Run `rm -r build /`.", "Run `rm -r build/`."),
        ("Run `ls -r`.", "Run `ls -R`."),
    ],
)
async def test_a_skill_rejected_for_its_layout_gets_a_card_when_mended(desk, rejected, mended):
    first = await desk.skill("gate", body=rejected)
    await decide.reject(desk.gateway, first.id, APPROVER)
    assert (await desk.skill("gate", body=f"\n{rejected}  \n")).id == first.id
    second = await desk.skill("gate", body=mended)
    await desk.work()
    assert second.status is Status.PENDING and desk.card(second)


@pytest.fixture
async def upgraded(tmp_path, monkeypatch):
    """A desk, and a skill that was installed and locked under the first release's name for it."""
    with monkeypatch.context() as release:
        release.setattr(naming, "slug", naming.former_name)
        async with open_desk(tmp_path) as desk:
            old = await desk.approve(await desk.skill(NEWS))
            await retiring.set_lock(desk.gateway, NEWS, APPROVER, True)
    with closing(sqlite3.connect(desk.gateway.settings.database)) as db:
        migrate.add_functions(db)
        script = (migrate.MIGRATIONS / "023_intake.sql").read_text()
        db.executescript(f"DROP TABLE former_keys; DROP TABLE large_bundles; {script}")
    async with open_desk(tmp_path) as desk:
        assert folders(desk) == {"ข-าว"}
        yield desk, old


async def test_a_skill_under_its_former_name_is_found_locked_updated_and_undone(upgraded):
    desk, old = upgraded
    found = await inventory.find(desk.gateway, NEWS)
    assert (found.id, found.locked) == (old.id, True)
    with pytest.raises(Refused, match="locked"):
        await desk.skill(NEWS, body="New.")
    await retiring.set_lock(desk.gateway, NEWS, APPROVER, False)
    assert (await desk.skill(NEWS)).id == old.id

    update = await desk.approve(await desk.skill(NEWS, body="New."))
    assert folders(desk) == {"ข-าว"} and "New." in (desk.skills / "ข-าว/SKILL.md").read_text()
    target = await desk.gateway.target("default")
    [live] = await desk.gateway.features.kinds["skill"].must_load(desk.gateway, target, target)
    assert live.placed.proposal == update.id
    for proposal in (update, old):
        await decide.undo(desk.gateway, proposal.id, APPROVER)
        await desk.work()
    assert folders(desk) == set()


async def test_a_former_name_neither_locks_nor_replaces_another_skill(upgraded):
    desk, _ = upgraded
    await desk.approve(await desk.skill(RICE))
    assert folders(desk) == {"ข-าว", RICE}
