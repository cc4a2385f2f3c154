"""Hermes as its source is now. It is on no registry, so these are fixtures in its shapes."""

import json
import shlex
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.visit import Wanted
from approval_bot.hosts.hermes import HOST
from approval_bot.hosts.hermes.driver import DRIVER
from tests.support import transcripts
from tests.support.bundles import skill_text
from tests.support.process import write_skill
from tests.support.queues import hermes_stages

LINE = "- tidy: Use when asked to tidy."
MODULES = {
    "agent/prompt_builder.py": f"""
build_skills_system_prompt = lambda: "    {LINE}"
load_soul_md = lambda: "- A rule."
""",
    "agent/skill_utils.py": """
import os, pathlib
roots = [pathlib.Path(os.environ["HERMES_HOME"], name) for name in ("skills", "more")]
get_skill_search_roots = lambda: list(enumerate(roots))
iter_skill_index_files = lambda root, name: root.rglob(name)
parse_frontmatter = lambda text: ({}, text)
skill_matches_platform = skill_matches_environment = lambda fields: True
extract_skill_conditions = lambda fields: {}
get_disabled_skill_names = set
""",
    "gateway/status.py": "get_running_pid = lambda cleanup_stale: 1",
    "hermes_cli/main.py": """
import json, sys
given = sys.argv[-1]
main = lambda: print(json.dumps({"given": given, "shown": sys.orig_argv}))
""",
}


@pytest.fixture
def site(tmp_path):
    """Its packages are found only by the line that its wrapper prints."""
    packages = tmp_path / ".hermes" / "installs" / "key" / "environments" / "one"
    for name, text in MODULES.items():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).write_text(text)
    start = f"import runpy, sys; sys.path.insert(0, {str(packages)!r}); "
    start += "runpy.run_module('inside', run_name='__main__', alter_sys=True)"
    line = shlex.quote(json.dumps([sys.executable, "-I", "-c", start]))
    wrapper = tmp_path / "hermes"
    wrapper.write_text(
        f'#!/bin/sh\n[ "$*" = "--print-runtime-command --module inside" ] && echo {line}\n'
    )
    wrapper.chmod(0o755)
    return DRIVER.discover({"HOME": str(tmp_path), "PATH": str(tmp_path)})[0]


def proof(site):
    folder = write_skill(site.skills_dir, "tidy")
    return DRIVER.probe(site, [Wanted("id", datetime.now(UTC), "tidy", folder)], site.state)[0]


def change_database(site, script):
    with closing(sqlite3.connect(site.state / "state.db")) as db:
        db.executescript(script)


def test_its_python_is_reached_through_its_wrapper(site):
    assert (proof(site).loaded, proof(site).note) == (True, LINE)


def test_a_question_to_its_model_is_on_no_command_line(site):
    seen = json.loads(HOST.ask_its_model(site, "Any lessons?"))
    assert seen["given"] == "--query=Any lessons?"
    assert "Any lessons?" not in " ".join(seen["shown"])


def test_its_model_is_still_asked_behind_a_wrapper_that_names_no_python(site, tmp_path):
    (tmp_path / "hermes").write_text('#!/bin/sh\n[ "$1" = chat ] && echo "$*"\n')
    assert "--query=Any lessons?" in HOST.ask_its_model(site, "Any lessons?")


def test_a_skill_of_the_same_name_in_a_lesser_folder_shadows_nothing(site):
    write_skill(site.state / "more", "tidy")
    assert proof(site).loaded
    write_skill(site.skills_dir / "devops", "tidy")
    assert proof(site).note.startswith("Shadowed")


def test_code_that_has_moved_is_reported_with_the_side_to_upgrade(site):
    next(site.state.rglob("prompt_builder.py")).unlink()
    with pytest.raises(Refused, match="Upgrade approval-bot"):
        proof(site)


def test_a_gateways_old_list_is_found_among_the_shared_prompts(site):
    change_database(
        site,
        """CREATE TABLE system_prompts (hash, prompt);
        CREATE TABLE sessions (source, system_prompt, system_prompt_hash, started_at);
        INSERT INTO system_prompts VALUES ('h', 'An old list.');
        INSERT INTO sessions VALUES ('telegram', NULL, 'h', 1);""",
    )
    assert proof(site).note.startswith("Restart needed")


@pytest.mark.parametrize("version", [21, 26, 33])
def test_a_database_with_every_column_that_we_read_is_read(site, version):
    rows = transcripts.hermes(transcripts.Run("ls --colour", "ls: bad option", 2))
    transcripts.write_hermes_database(site.state / "state.db", rows, version)
    change_database(site, "ALTER TABLE sessions ADD git_branch")
    shelf = transcripts.Shelf().read(site.state / "state.db")
    assert (shelf.failed_calls, shelf.problems) == (1, [])
    assert DRIVER.untested(site) == [f"transcripts at schema {version}"]


@pytest.mark.parametrize(("version", "behind"), [(9, "Hermes"), (40, "approval-bot")])
def test_one_that_lacks_a_column_names_it_and_the_side_to_upgrade(site, version, behind):
    transcripts.write_hermes_database(site.state / "state.db", [], version)
    change_database(site, "ALTER TABLE messages RENAME content TO body")
    [problem] = transcripts.Shelf().read(site.state / "state.db").problems
    assert f"Upgrade {behind}:" in problem and "messages.content" in problem
    with pytest.raises(Refused, match=f"Upgrade {behind}:"):
        DRIVER.untested(site)


def test_a_batch_becomes_the_skills_final_files(site):
    edits = [
        {"action": "create", "content": skill_text("a", "One.")},
        {"action": "patch", "content": skill_text("a", "Two.")},
        {"action": "patch", "old_string": "Two", "new_string": "Ten"},
        {"action": "write_file", "file_path": "references/b.md", "file_content": "B"},
    ]
    hermes_stages(site.state, action="batch", operations=[e | {"name": "a"} for e in edits])
    [waiting] = DRIVER.waiting(site)
    files = {file.path: file.text for file in waiting.bundle}
    assert files == {"SKILL.md": skill_text("a", "Ten."), "references/b.md": "B"}


@pytest.mark.parametrize("operations", [[], ["create"], None, [{"action": "merge", "name": "a"}]])
def test_a_batch_in_an_unknown_form_is_given_its_true_cause(site, operations):
    hermes_stages(site.state, action="batch", operations=operations)
    assert "does not know" in DRIVER.waiting(site)[0].problem
