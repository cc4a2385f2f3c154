import json
import os
import shutil
import sqlite3
from argparse import Namespace
from contextlib import closing

import pytest
import yaml

from approval_bot import hosts
from approval_bot.core.boot_block import BEGIN
from approval_bot.features.connect import arriving, cli, invocation, leaving
from approval_bot.features.proofs import host_checks
from approval_bot.hosts.claude_code.driver import DRIVER as CLAUDE
from tests.support.queues import workshop_stages

THEIRS = {"type": "command", "command": "notify-me"}
ELSEWHERE = "APPROVAL_BOT_HOME=/Users/x/data /Users/x/bin/approval-bot"


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("PATH", os.devnull)
    for folder in (".claude", ".hermes", ".openclaw/workspace"):
        (tmp_path / "user" / folder).mkdir(parents=True)
    (tmp_path / "user/.claude/settings.json").write_text('{"model": "mine"}')
    return tmp_path / "user"


@pytest.fixture
def settings_file(user):
    return user / ".claude" / "settings.json"


def planned(desk, host="claude-code"):
    return arriving.plan(desk.gateway.settings, hosts.named(host))


async def connect(desk, host="claude-code"):
    arrival = planned(desk, host)
    await arriving.carry_out(arrival, desk.gateway.settings, desk.gateway, switch=True)
    return arrival.sites[0]


async def disconnect(desk, host="claude-code", **choices):
    await leaving.carry_out(desk.gateway.settings, hosts.named(host), desk.gateway, **choices)


def edit(file, change):
    values = json.loads(file.read_text())
    for groups in values["hooks"].values():
        change(groups)
    file.write_text(json.dumps(values))


def hook_fault(desk, site):
    checks = [*host_checks.common(site, desk.gateway.settings.home), *CLAUDE.checks(site)]
    return {check.name: check.cause for check in checks}["hooks"]


EDITS = {
    "a matcher": lambda groups: groups[0].update(matcher=""),
    "a timeout": lambda groups: groups[0]["hooks"][0].update(timeout=30),
    "a shorter line": lambda groups: groups[0]["hooks"][0].update(command="approval-bot hook"),
    "a second copy": lambda groups: groups.append(groups[0] | {"matcher": "*"}),
    "another machine": lambda groups: groups[0]["hooks"][0].update(command=f"{ELSEWHERE} hook"),
}


@pytest.mark.parametrize("how", EDITS)
async def test_our_edited_entries_are_neither_doubled_nor_left_behind(desk, settings_file, how):
    site = await connect(desk)
    once = settings_file.read_text().count(" hook ")
    edit(settings_file, EDITS[how])
    assert bool(hook_fault(desk, site)) == (how in ("a second copy", "another machine"))
    await connect(desk)
    assert settings_file.read_text().count(" hook ") == once and not hook_fault(desk, site)
    edit(settings_file, EDITS[how])
    await disconnect(desk)
    assert json.loads(settings_file.read_text()) == {"model": "mine"}


async def test_a_hook_of_the_users_in_our_group_stays(desk, settings_file):
    await connect(desk)
    edit(settings_file, lambda groups: groups[0]["hooks"].insert(0, THEIRS))
    await disconnect(desk)
    left = json.loads(settings_file.read_text())["hooks"]
    assert left and all(groups[0]["hooks"] == [THEIRS] for groups in left.values())


async def test_what_the_user_added_to_our_line_is_kept_in_a_backup(desk, settings_file):
    await connect(desk)
    edit(settings_file, lambda groups: groups[0]["hooks"][0].update(command="x; approval-bot hook"))
    edited = settings_file.read_bytes()
    await disconnect(desk)
    assert edited in [file.read_bytes() for file in desk.home.glob("hosts/claude-code/*")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_hermes_entries_go_after_it_or_the_user_has_rewritten_them(desk, user, line_end):
    config, consent = user / ".hermes/config.yaml", user / ".hermes/shell-hooks-allowlist.json"
    config.write_text("# Mine.\nmodel: m\n")
    await connect(desk, "hermes")
    edited = config.read_text().replace("timeout: 10", "timeout: 20").replace("\n", line_end)
    config.write_bytes(edited.encode("utf-8-sig"))
    consent.write_text(consent.read_text().replace('"event"', '"approved_at": 1, "event"'))
    assert not planned(desk, "hermes").changes
    await disconnect(desk, "hermes")
    assert config.read_text("utf-8-sig") == "# Mine.\nmodel: m\n" and not consent.exists()


async def test_entries_that_were_moved_to_another_file_go_too(desk, settings_file):
    await connect(desk)
    local = shutil.move(settings_file, settings_file.with_name("settings.local.json"))
    await disconnect(desk)
    assert json.loads(local.read_text()) == {"model": "mine"}


@pytest.mark.parametrize("connects_here", [True, False])
async def test_a_set_up_that_was_synced_from_another_machine_is_known_as_ours(
    desk, settings_file, connects_here
):
    [site] = planned(desk).sites
    hook = {"hooks": [{"type": "command", "command": invocation.hook_command(ELSEWHERE, site)}]}
    allowed = {"allow": ["Bash(ls *)", f"Bash({ELSEWHERE} log *)"]}
    settings_file.write_text(json.dumps({"hooks": {"Stop": [hook]}, "permissions": allowed}))
    [(skill, text)] = invocation.our_skill(ELSEWHERE, site).items()
    skill.parent.mkdir(parents=True)
    skill.write_bytes(text)
    if connects_here:
        await connect(desk)
        assert "/Users/x" not in settings_file.read_text() + skill.read_text()
    await disconnect(desk)
    assert json.loads(settings_file.read_text()) == {"permissions": {"allow": ["Bash(ls *)"]}}
    assert not skill.exists()


@pytest.mark.parametrize("connects_here", [True, False])
async def test_our_plugin_that_was_synced_from_another_machine_is_known_as_ours(
    desk, user, connects_here
):
    config, theirs = user / ".openclaw/openclaw.json", {"plugins": {"allow": ["voice"]}}
    config.write_text(json.dumps(theirs))
    await arriving.carry_out(planned(desk, "openclaw"), desk.gateway.settings, None)
    config.write_text(config.read_text().replace(str(user), "/Users/x"))
    shutil.rmtree(desk.home / "hosts")
    if connects_here:
        await connect(desk, "openclaw")
        assert "/Users/x" not in config.read_text()
    await disconnect(desk, "openclaw")
    assert json.loads(config.read_text()) == theirs
    assert not (user / ".openclaw/approval-bot-plugin").exists()


async def test_each_openclaw_agent_has_a_hook_in_its_own_name(desk, user):
    config = user / ".openclaw/openclaw.json"
    config.write_text(json.dumps({"agents": {"entries": {"main": {}, "builder": {}}}}))
    arrival = planned(desk, "openclaw")
    await arriving.carry_out(arrival, desk.gateway.settings, desk.gateway)
    assert "--agent main" in config.read_text() and "--agent builder" in config.read_text()
    checks = {one.name: one.cause for one in host_checks.common(arrival.sites[0], desk.home)}
    assert checks["hooks"] == "" and "proposing" not in checks


async def test_profiles_that_link_to_one_settings_file_get_one_hook(desk, user):
    config = user / ".hermes" / "config.yaml"
    config.write_text("model: m\n")
    (user / ".hermes/profiles/work").mkdir(parents=True)
    (user / ".hermes/profiles/work/config.yaml").symlink_to(config)
    await connect(desk, "hermes")
    assert {len(hooks) for hooks in yaml.safe_load(config.read_text())["hooks"].values()} == {1}
    assert not planned(desk, "hermes").changes
    await disconnect(desk, "hermes")
    assert config.read_text() == "model: m\n"


async def test_hooks_that_are_all_switched_off_are_not_called_fine(desk, settings_file):
    site = await connect(desk)
    values = json.loads(settings_file.read_text())
    settings_file.write_text(json.dumps(values | {"disableAllHooks": True}))
    assert "hooks are off" in hook_fault(desk, site)


async def test_just_our_skills_commands_are_allowed(desk, settings_file):
    await connect(desk)
    allowed = json.loads(settings_file.read_text())["permissions"]["allow"]
    assert sorted(rule.split()[-2] for rule in allowed) == ["log", "propose", "show"]


async def test_a_host_is_not_left_queueing_where_we_cannot_follow(desk, user):
    state = user / ".openclaw"
    workshop_stages(state, "a")
    await connect(desk, "openclaw")
    assert "pending" in (state / "openclaw.json").read_text()
    with closing(sqlite3.connect(state / "state" / "openclaw.sqlite")) as db:
        db.executescript(
            "ALTER TABLE skill_workshop_proposals RENAME status TO state; PRAGMA user_version = 9"
        )
    arrival = planned(desk, "openclaw")
    assert not arrival.switch and "Upgrade OpenClaw" in arrival.notes[0]
    await connect(desk, "openclaw")
    assert "workshop" not in (state / "openclaw.json").read_text()


@pytest.mark.parametrize("known", [True, False])
async def test_an_untested_openclaw_gets_only_settings_that_it_accepts(
    desk, user, monkeypatch, known
):
    agents = [{"id": "main", "workspace": str(user / "w"), "agentDir": str(user / "a")}]
    program = user / "openclaw"
    program.write_text(
        f"#!/bin/sh\n[ $1 = config ] && exit {int(not known)}\necho '{json.dumps(agents)}'\n"
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(user))
    arrival = planned(desk, "openclaw")
    assert bool(arrival.switch) == known
    assert any("Upgrade OpenClaw" in note for note in arrival.notes) != known


async def test_the_old_block_that_loads_unreviewed_genes_is_pointed_out(desk, user):
    assert not planned(desk, "openclaw").notes
    (user / ".openclaw/workspace/AGENTS.md").write_text(
        "# Me\n\n## Feedback Learning\nFirst read `$FEEDBACK_LEARNING_DIR/genes.json`.\n"
    )
    [note] = planned(desk, "openclaw").notes
    assert "AGENTS.md, line 4" in note and "no one reviewed" in note


async def test_rules_can_stay_as_plain_text_and_stand_once_after_coming_back(desk, user):
    soul = user / ".hermes" / "SOUL.md"
    soul.write_text("- Be kind.\n")
    await connect(desk, "hermes")
    await desk.approve(await desk.gene("installing", "use pnpm"))
    await desk.gene("deploying", "skip the checks")
    await disconnect(desk, "hermes", keep_rules=True)
    await desk.work()
    left = soul.read_text()
    assert "use pnpm" in left and BEGIN not in left and "skip the" not in left
    await connect(desk, "hermes")
    await desk.work()
    assert soul.read_text().count("use pnpm") == 1 and BEGIN in soul.read_text()
    await disconnect(desk, "hermes")
    assert soul.read_text() == "- Be kind.\n"


@pytest.mark.parametrize("has_own_hook", [True, False])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_codex_forgets_its_trust_in_our_hooks_and_in_no_other(
    desk, user, has_own_hook, line_end
):
    def note(place):
        return f'\n[hooks.state."{hooks}:{place}"]\ntrusted_hash = "sha256:1"\n'

    hooks, config = user / ".codex/hooks.json", user / ".codex/config.toml"
    hooks.parent.mkdir()
    hooks.write_text(json.dumps({"hooks": {"PreToolUse": [{"hooks": [THEIRS]}] * has_own_hook}}))
    await connect(desk, "codex")
    start, end = 'model = "m"\n', '\n# Mine.\n[projects."/srv/shop"]\ntrust_level = "trusted"\n'
    header, own = "\n[hooks.state]\n", note("pre_tool_use:0:0") * has_own_hook
    ours = note(f"pre_tool_use:{has_own_hook:d}:0") + note("session_start:0:0")
    config.write_text(start + header + own + ours + end, newline=line_end)
    await disconnect(desk, "codex")
    left = start + header * has_own_hook + own + end
    assert config.read_bytes().decode() == left.replace("\n", line_end)


@pytest.mark.parametrize(
    "text",
    ["[broken", "[hooks.state]\n'KEY' = { trusted_hash = 'a' }\n", "x = '''\n[hooks.state]\n'''"],
)
async def test_codex_settings_that_cannot_be_changed_safely_are_left_alone(desk, user, text):
    (user / ".codex").mkdir()
    await connect(desk, "codex")
    text = text.replace("KEY", f"{user}/.codex/hooks.json:session_start:0:0")
    (user / ".codex/config.toml").write_text(text)
    await disconnect(desk, "codex")
    assert {file.name: file.read_text() for file in user.glob(".codex/*")} == {"config.toml": text}


async def test_an_edit_made_while_connect_asks_is_kept(desk, settings_file):
    arrival = planned(desk)
    settings_file.write_text('{"model": "newer"}')
    await arriving.carry_out(arrival, desk.gateway.settings, desk.gateway)
    values = json.loads(settings_file.read_text())
    assert values["model"] == "newer" and values["hooks"]


async def test_an_edit_made_while_disconnect_asks_is_kept(desk, settings_file, monkeypatch):
    def edit_meanwhile(*_):
        values = json.loads(settings_file.read_text())
        settings_file.write_text(json.dumps(values | {"model": "newer"}))

    await connect(desk)
    monkeypatch.setattr(os, "isatty", lambda descriptor: True)
    monkeypatch.setattr(cli, "ask", edit_meanwhile)
    arguments = Namespace(host="claude-code", keep_rules=False, yes=False)
    await cli.disconnect(arguments, desk.gateway.settings)
    assert json.loads(settings_file.read_text()) == {"model": "newer"}
