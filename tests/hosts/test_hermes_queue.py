import json

import pytest

from approval_bot.hosts.hermes.driver import DRIVER
from tests.support.bundles import skill_text
from tests.support.process import write_skill
from tests.support.queues import hermes_stages


@pytest.fixture
def site(tmp_path):
    (tmp_path / ".hermes" / "memories").mkdir(parents=True)
    return DRIVER.discover({"HOME": str(tmp_path), "PATH": str(tmp_path)})[0]


def test_the_records_of_one_skill_become_its_final_files(site):
    hermes_stages(site.state, action="create", name="a", content=skill_text("a"))
    hermes_stages(site.state, action="write_file", name="a", file_path="x/y.md", file_content="Y")
    hermes_stages(site.state, action="patch", name="a", old_string="care", new_string="joy")
    [waiting] = DRIVER.waiting(site)
    assert len(waiting.records) == 3
    files = {file.path: file.text for file in waiting.bundle}
    assert files == {"SKILL.md": skill_text("a", "Do the thing with joy."), "x/y.md": "Y"}


def test_a_patch_starts_from_the_skill_in_its_category_and_keeps_line_ends(site):
    files = {"SKILL.md": skill_text("a", "One\nTwo").replace("\n", "\r\n"), "go.sh": "#!/bin/sh"}
    write_skill(site.skills_dir / "devops", "a", files=files)
    hermes_stages(site.state, action="patch", name="a", old_string="One\nTwo", new_string="1\n2")
    [waiting] = DRIVER.waiting(site)
    assert waiting.bundle.get("SKILL.md").text.endswith("1\r\n2\r\n")
    assert waiting.bundle.get("go.sh").executable


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        ({"action": "patch", "old_string": "the  thing", "new_string": ""}, "in 0 places"),
        ({"action": "patch", "old_string": "th", "new_string": ""}, "not in exactly one"),
        ({"action": "write_file", "file_path": "../b", "file_content": ""}, "leaves the skill"),
        ({"action": "transmute"}, "does not know"),
        ({"action": "edit", "content": 3}, "does not know"),
    ],
)
def test_a_change_whose_bytes_are_uncertain_is_reported_not_guessed_at(site, edit, problem):
    write_skill(site.skills_dir, "a")
    hermes_stages(site.state, name="a", **edit)
    assert problem in DRIVER.waiting(site)[0].problem


def test_a_torn_record_does_not_hide_the_others(site):
    hermes_stages(site.state, action="create", name="a", content=skill_text("a"))
    (site.state / "pending" / "skills" / "torn.json").write_text('{"id": ')
    assert [bool(waiting.problem) for waiting in DRIVER.waiting(site)] == [True, False]


def test_closing_leaves_a_record_that_changed_since_the_review(site):
    same = hermes_stages(site.state, action="create", name="a", content=skill_text("a"))
    changed = hermes_stages(site.state, action="edit", name="a", content=skill_text("a", "B"))
    [waiting] = DRIVER.waiting(site)
    changed.write_text(changed.read_text().replace("B", "C"))
    DRIVER.close(site, waiting, "")
    assert not same.exists() and changed.exists()


def test_a_change_to_the_memory_shows_the_whole_entry_that_would_go(site):
    (site.state / "memories" / "USER.md").write_text("Likes tea.\n§\nUses npm, at work only.")
    edit = {"target": "user", "old_text": "npm", "content": "Uses pnpm."}
    hermes_stages(site.state, "memory", action="replace", **edit)
    change = json.loads(DRIVER.waiting(site)[0].bundle.files[0].data)
    assert change == {
        "file": "USER.md",
        "remove": ["Uses npm, at work only."],
        "add": ["Uses pnpm."],
    }


def test_each_profile_is_an_agent(site, tmp_path):
    (site.state / "profiles" / "work").mkdir(parents=True)
    found = DRIVER.discover({"HOME": str(tmp_path), "PATH": str(tmp_path)})
    assert [one.agent for one in found] == ["hermes", "work"]
    assert found[1].env["HERMES_HOME"] == str(site.state / "profiles" / "work")
