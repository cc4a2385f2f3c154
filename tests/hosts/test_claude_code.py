import json
import os
from dataclasses import replace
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


@pytest.mark.parametrize("line", ["- tidy", "- tidy:", "- tidy: "])
def test_a_skill_that_is_listed_by_its_bare_name_is_said_to_lack_its_description(site, line):
    session(site, 3, line)
    found = proof(site)
    assert found.loaded and found.note.startswith("loaded without its description")
    assert "over its budget" in found.note


def with_program(site, printed):
    program = site.state / "claude"
    program.write_text(f"#!/bin/sh\necho '{printed}'\n")
    program.chmod(0o755)
    return replace(site, program=str(program))


@pytest.mark.parametrize(
    ("row", "loaded", "note"),
    [
        ("| tidy | User | ~60 |", True, "/context lists tidy"),
        ("| tidy | User | < 20 |", True, "without its description"),
        ("| tidy | Built-in | ~60 |", False, "leaves it out"),
    ],
)
def test_context_proves_a_skill_with_no_session(site, row, loaded, note):
    site = with_program(site, f"## Context Usage\n\n### Skills\n\n{row}")
    found = proof(site, description="Use when asked to tidy. " * 8)
    assert found.loaded is loaded and note in found.note


def test_an_answer_to_context_in_another_form_proves_nothing(site):
    with pytest.raises(Refused, match="Upgrade Claude Code"):
        proof(with_program(site, "Unknown command."))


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
