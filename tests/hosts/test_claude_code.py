import json
import os
from datetime import UTC, datetime

import pytest

from approval_bot.capture import journal
from approval_bot.core.errors import Refused
from approval_bot.core.visit import Wanted
from approval_bot.hosts.claude_code.driver import DRIVER
from approval_bot.hosts.driver import Proof
from tests.support.process import write_skill

INSTALLED = datetime(2026, 3, 2, tzinfo=UTC)


@pytest.fixture
def site(tmp_path):
    (tmp_path / ".claude" / "projects" / "-work").mkdir(parents=True)
    return DRIVER.discover({"HOME": str(tmp_path), "PATH": str(tmp_path)})[0]


def session(site, day, *lines, **more):
    listing = {"type": "skill_listing", "content": "\n".join(lines), "isInitial": True}
    entry = {"type": "attachment", "attachment": listing, "timestamp": f"2026-03-0{day}T09:00:00Z"}
    (site.transcripts[0] / "-work" / f"{day}.jsonl").write_text(f"{{\n{json.dumps(entry | more)}\n")


def proof(site, **content):
    folder = write_skill(site.skills_dir, "tidy", **content)
    return DRIVER.probe(site, [Wanted("id", INSTALLED, "tidy", folder)], site.state)[0]


def test_a_skill_is_not_verified_until_a_later_session_lists_it(site):
    session(site, 1, "- tidy: An older one.")
    session(site, 3, "- tidy: Seen by a child agent.", isSidechain=True)
    assert proof(site).loaded is None
    session(site, 4, "- tidy-up: Another.", "- tidy: Use when asked to tidy.")
    assert proof(site) == Proof(True, "- tidy: Use when asked to tidy.")


def test_a_skill_that_a_later_session_leaves_out_is_not_loaded(site):
    session(site, 3, "- plugin:tidy: Another.", "- tidy-up: Another.")
    assert proof(site).loaded is False


def test_a_skill_that_only_a_person_may_call_is_gated(site):
    text = "---\ndescription: Tidy.\ndisable-model-invocation: true\n---\nTidy.\n"
    assert proof(site, files={"SKILL.md": text}).note.startswith("Gated")


def test_a_rule_is_loaded_once_a_session_reports_the_file_as_it_is_now(site, tmp_path):
    site.boot_file.parent.mkdir()
    site.boot_file.write_text("- A rule.\n")
    asked = (site, [Wanted("id", INSTALLED, rule="- A rule.")], tmp_path / "inbox")
    assert DRIVER.probe(*asked)[0].loaded is None
    journal.append(str(tmp_path / "inbox"), {"record": "instructions", "file": str(site.boot_file)})
    assert DRIVER.probe(*asked)[0].loaded is True
    os.utime(site.boot_file, (4e9, 4e9))
    assert DRIVER.probe(*asked)[0].loaded is None


def test_a_host_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(Refused, match="Claude Code was not found"):
        DRIVER.discover({"HOME": str(tmp_path), "PATH": str(tmp_path)})
