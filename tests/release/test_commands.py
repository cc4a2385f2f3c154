"""The release's command lines, and those that it wrote into hosts' files and service files."""

import json
import re
import subprocess

from tests.release.stored import read
from tests.support.process import wait_until

SAID = "No, that is wrong, use spaces"
FAILED = {"tool_name": "Bash", "tool_input": {"command": "make"}, "error": "Exit code 2\nNo rule"}
HOOKS = {
    ".claude/settings.json": [
        {"hook_event_name": "UserPromptSubmit", "prompt": SAID},
        {"hook_event_name": "PostToolUseFailure", "tool_use_id": "call-1", **FAILED},
    ],
    ".codex/hooks.json": [{"hook_event_name": "UserPromptSubmit", "turn_id": "1", "prompt": SAID}],
    ".hermes/config.yaml": [{"hook_event_name": "pre_llm_call", "extra": {"user_message": SAID}}],
}


def shell(user, line, typed=""):
    """As a host runs it: with none of our settings."""
    env = {name: user.env[name] for name in ("HOME", "PATH", "PYTHONPATH")}
    done = subprocess.run(
        line, shell=True, env=env, cwd=user.folder, input=typed, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    return done.stdout


def test_every_command_takes_the_flags_that_it_took(newcomer):
    """A missing settings file stops a command with 1 before it acts. Bad usage would give 2."""
    missing = ("--env-file", "missing.env")
    codes = {
        line: newcomer.call(*line.split(), *missing)[0]
        for line in read("command_lines.txt").splitlines()
    }
    assert [line for line, code in codes.items() if code != 1] == []
    newcomer.do(*missing, "pending", expect=1)
    newcomer.do("pending", "--no-such-flag", *missing, expect=2)
    newcomer.do("--version")


def test_the_hook_lines_in_hosts_files_still_record(user):
    for file, payloads in HOOKS.items():
        text = (user.folder / "user" / file).read_text()
        line = re.search(r"/bin/sh -c '.*?'", text)[0]
        for payload in payloads:
            shell(user, line, json.dumps({"session_id": file, "cwd": "/srv/shop", **payload}))
    events = [e for e in user.json("events") if e["session"] in HOOKS]
    assert sorted((each["agent"], each["type"]) for each in events) == [
        ("claude-code", "correction"),
        ("claude-code", "error"),
        ("codex", "correction"),
        ("hermes", "correction"),
    ]


def test_the_commands_in_the_skill_that_hosts_were_given_still_work(user, ids):
    text = (user.folder / "user/.claude/skills/propose-skills-and-rules/SKILL.md").read_text()
    (user.folder / "FOLDER").mkdir()
    (user.folder / "FOLDER/SKILL.md").write_text("---\nname: told\ndescription: Told.\n---\nDo.\n")
    proposals, events = len(user.json("pending")), len(user.json("events"))
    for line in re.findall(r"^APPROVAL_BOT_HOME=.*", text, re.MULTILINE):
        said = shell(user, line.replace(" show ID ", f" show {ids['rejected']} "))
        if " show ID " in line:
            assert json.loads(said)["decision_reason"] == "Too risky"
    assert (len(user.json("pending")), len(user.json("events"))) == (proposals + 2, events + 4)


def test_the_commands_inside_a_turn_take_their_flags(user):
    (user.folder / "empty.env").touch()
    places = ("--env-file", "empty.env", "--inbox", user.home / "inbox")
    labels = ("--session", "s9", "--tool", "Bash", "--category", "build", "--project", "/srv/shop")
    user.run("log", *places, *labels, "--", "main", "error", "exec_fail", "c", "--x is gone", "h")
    found = user.run("detect", "--json", SAID).stdout
    assert {"type", "source", "signal", "confidence"} <= json.loads(found).keys()
    assert user.run("detect", "--pipe", "--env-file", "empty.env", typed="List them").stdout == ""
    user.run("log", "auto", "main", "--session", "s9", typed=found)
    logged = {e["type"]: e for e in user.json("events") if e["session"] == "s9"}
    assert logged.keys() == {"error", "correction"}
    kept = [logged["error"][name] for name in ("signal", "hint", "tool", "category", "project")]
    assert kept == ["--x is gone", "h", "Bash", "build", "/srv/shop"]


def test_an_agent_gets_its_rules_before_anything_else_has_run(user):
    assert "parse it before saving" in user.run("boot", "--agent", "codex").stdout
    start = json.dumps({"hook_event_name": "SessionStart"})
    hooked = user.run("hook", "--boot", "--agent", "codex", typed=start)
    assert "parse it before saving" in hooked.stdout


def test_the_service_files_run_the_bot_with_their_settings(api, newcomer):
    folder = newcomer.folder
    (folder / "token").write_text(f"{api.token}\n")
    newcomer.env |= api.env | {
        "APPROVAL_BOT_TELEGRAM_TOKEN": "",
        "APPROVAL_BOT_TELEGRAM_TOKEN_FILE": str(folder / "token"),
        "APPROVAL_BOT_INBOX": str(folder / "spool"),
        "APPROVAL_BOT_SKILLS_DIR": str(folder / "srv/skills"),
        "APPROVAL_BOT_BOOT_FILE": str(folder / "srv/GENES.md"),
    }
    newcomer.start("run")
    made = newcomer.propose_skill("served"), newcomer.propose_gene("serving", "be prompt")
    api.wait_for_poll()
    for proposal in made:
        api.phone.send(f"/approve_{proposal}")
        newcomer.wait_for_status(proposal, "installed")
    assert (folder / "srv/skills/served/SKILL.md").is_file()
    assert "be prompt" in (folder / "srv/GENES.md").read_text()
    assert newcomer.stop() == 0

    newcomer.env = {k: v for k, v in newcomer.env.items() if "TELEGRAM_TOKEN" not in k}
    newcomer.env["APPROVAL_BOT_HOME"] = str(folder / "agent-home")
    said = len(newcomer.log)
    newcomer.start("worker")
    wait_until(lambda: len(newcomer.log) > said, "the worker to start")
    assert newcomer.json("show", made[0])["status"] == "installed" and newcomer.running
