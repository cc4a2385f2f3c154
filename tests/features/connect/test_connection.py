import json
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml
from skills_ref import validate

from approval_bot import hosts
from approval_bot.core.errors import Refused
from approval_bot.features.connect.invocation import hook_command, our_command, our_skill
from approval_bot.hosts.connection import Connection
from approval_bot.hosts.driver import Setting

HOOK = {"command": "ours"}
FILES = {
    "settings.json": b'{\n\t"hooks": {"Stop": [{"command": "theirs"}]},\n\t"mode": "auto"\n}',
    "windows.json": b'\xef\xbb\xbf{\r\n  "mode": "auto"\r\n}\r\n',
    "five.json": b"{\n  // Mine.\n  mode: 'auto',\n}\n",
    "config.yaml": b"# Mine.\nmode: auto  # for now\nhooks:\n  Stop:\n    - command: theirs\n",
    "windows.yaml": b"\xef\xbb\xbfmode: auto\r\nhooks:\r\n",
    "empty.json": b"",
}


def wanted(file, hook=HOOK):
    return [Setting(file, ("hooks", "Stop"), hook, "", True), Setting(file, ("mode",), "ask", "")]


def connect(home, settings=(), files=None):
    connection = Connection.of(home, "codex")
    changes = connection.plan(settings, files or {})
    connection.apply(changes)
    return changes


def site_in(folder):
    (folder / ".codex").mkdir()
    return hosts.named("codex").driver.discover({"HOME": str(folder), "PATH": str(folder)})[0]


@pytest.mark.parametrize("name", FILES)
def test_connecting_twice_changes_nothing_and_disconnecting_restores_each_byte(tmp_path, name):
    file = tmp_path / name
    file.write_bytes(FILES[name])
    file.chmod(0o600)
    assert connect(tmp_path, wanted(file))
    connected = yaml.safe_load(file.read_text().expandtabs())
    assert connected["mode"] == "ask"
    assert connected["hooks"]["Stop"][-1] == HOOK
    assert file.stat().st_mode & 0o777 == 0o600
    assert not connect(tmp_path, wanted(file))
    connect(tmp_path)
    assert file.read_bytes() == FILES[name]
    assert not connect(tmp_path)


def test_yaml_keeps_its_comments_and_the_plan_says_when_json5_would_not(tmp_path):
    for name in ("config.yaml", "five.json"):
        (tmp_path / name).write_bytes(FILES[name])
    changes = connect(tmp_path, wanted(tmp_path / "config.yaml") + wanted(tmp_path / "five.json"))
    assert [change.loses_comments for change in changes] == [False, True]
    text = (tmp_path / "config.yaml").read_text()
    assert "# Mine." in text and "# for now" in text and "\n    - command: theirs\n" in text


def test_disconnecting_keeps_later_edits(tmp_path):
    file = tmp_path / "settings.json"
    file.write_text('{"mode": "auto"}')
    connect(tmp_path, [*wanted(file), Setting(file, ("a", "b"), True, "")])
    file.write_text(json.dumps(json.loads(file.read_text()) | {"mode": "off", "theme": "dark"}))
    connect(tmp_path)
    assert json.loads(file.read_text()) == {"mode": "off", "theme": "dark"}


def test_a_hook_that_moved_replaces_the_old_one(tmp_path):
    file = tmp_path / "hooks.json"
    connect(tmp_path, wanted(file))
    connect(tmp_path, wanted(file, {"command": "moved"}))
    assert json.loads(file.read_text())["hooks"] == {"Stop": [{"command": "moved"}]}
    connect(tmp_path)
    assert not file.exists()


def test_a_linked_settings_file_stays_a_link(tmp_path):
    (tmp_path / "dotfiles.json").write_text("{}")
    (tmp_path / "settings.json").symlink_to("dotfiles.json")
    connect(tmp_path, wanted(tmp_path / "settings.json"))
    assert (tmp_path / "settings.json").is_symlink()
    assert "ours" in (tmp_path / "dotfiles.json").read_text()


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.json", b'{"a": '), ("a.json", b"[]"), ("a.yaml", b"a: [\n"), ("a.json", b'{"hooks": 1}')],
)
def test_a_broken_settings_file_is_refused_and_left_alone(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Refused, match=name):
        connect(tmp_path, wanted(tmp_path / name))
    assert (tmp_path / name).read_bytes() == data


def test_our_skill_is_valid_and_is_kept_once_the_user_has_edited_it(tmp_path):
    files = our_skill(our_command(tmp_path, tmp_path / "inbox"), site_in(tmp_path))
    [file] = files
    connect(tmp_path, files=files)
    assert validate(file.parent) == []
    connect(tmp_path)
    assert not file.parent.exists()
    connect(tmp_path, files=files)
    file.write_text("Mine now.")
    assert not connect(tmp_path, files=files) and not connect(tmp_path)
    assert file.read_text() == "Mine now."


@pytest.mark.parametrize("through_a_shell", [True, False])
def test_a_hook_left_behind_exits_0_in_silence(tmp_path, through_a_shell):
    hook = hook_command(str(tmp_path / "removed"), site_in(tmp_path))
    line = hook if through_a_shell else shlex.split(hook)
    done = subprocess.run(line, shell=through_a_shell, input=b"{}", capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_the_hook_works_with_odd_paths_and_no_environment(tmp_path):
    home = tmp_path / "Bot's $home"
    hook = hook_command(our_command(home, home / "inbox"), site_in(tmp_path))
    said = {"hook_event_name": "UserPromptSubmit", "prompt": "No, that's wrong. Use pnpm."}
    subprocess.run(hook, shell=True, input=json.dumps(said).encode(), env={}, check=True)
    [journal] = Path(home, "inbox", "events").iterdir()
    assert "Use pnpm" in journal.read_text()
    assert "--host codex" in hook


@pytest.mark.parametrize("in_the_home", [False, True])
def test_the_hook_records_nothing_from_an_excluded_project(tmp_path, in_the_home):
    if in_the_home:
        (tmp_path / ".env").write_text("APPROVAL_BOT_EXCLUDE_PROJECTS=diary\n")
    command = our_command(tmp_path, tmp_path / "inbox", ["taxes" if in_the_home else "diary"])
    hook = hook_command(command, site_in(tmp_path))
    for project in ("diary", "shop"):
        said = {"hook_event_name": "UserPromptSubmit", "prompt": "wrong", "cwd": f"/srv/{project}"}
        subprocess.run(hook, shell=True, input=json.dumps(said).encode(), env={}, check=True)
    [journal] = Path(tmp_path, "inbox", "events").iterdir()
    assert "shop" in journal.read_text() and "diary" not in journal.read_text()
