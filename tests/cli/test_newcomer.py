"""What someone who tries it out in a terminal, with no phone, reads there."""

import os
import re
import shlex
from subprocess import PIPE

import pytest

from approval_bot.cli.main import build_parser
from approval_bot.core.message import Link, say
from approval_bot.gateway.views.shell import for_shell
from tests.phone.test_wording import JARGON
from tests.support.process import Product

CHAT_COMMAND = re.compile(r"(?<!\S)/[a-z]+(?:_\w+)?(?![\w/-])")


@pytest.fixture
def user(tmp_path):
    return Product(tmp_path, {"TMPDIR": str(tmp_path)})


def at_a_terminal(user, *arguments, typed=""):
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal, "rb") as screen:
        keys.write(typed.encode())
        return user.spawn(*arguments, stdin=screen, stdout=PIPE, stderr=PIPE).communicate(
            timeout=60
        )


def connect(user):
    (user.folder / "user/.claude").mkdir(exist_ok=True)
    return user.run("connect", "claude-code", "--yes").stdout


def propose_guard(user):
    return user.json("propose", "guard", "--command", "npm install *", "--say", "Use pnpm.")["id"]


def test_what_only_a_disconnected_host_had_is_not_called_live(user):
    connect(user)
    made = user.propose_gene("installing", "use pnpm"), propose_guard(user)
    for proposal in made:
        user.run("approve", proposal, "--yes")
    assert "switch off 1 guard" in user.run("uninstall", typed="n\n", expect=1).stdout
    said = user.run("disconnect", "claude-code").stdout
    assert "switch off 1 guard" in said and "--keep-rules" not in said
    assert "Installed: 0, and 2 not in use" in user.run("status").stdout
    assert "active" not in user.run("genes").stdout
    listed = user.run("installed").stdout
    assert listed.count("not in use") == 2 and "that copy still loads" in listed
    assert [item["targets"] for item in user.json("installed")] == [[], []]
    assert user.json("status")["installed"] == 0
    assert all("not in use" in user.run(command).stdout for command in ("genes", "report"))
    for proposal in made:
        shown = user.run("show", proposal).stdout
        assert "Disconnected" in shown and "Installed." not in shown
    said = connect(user)
    assert "the 1 rule and 1 guard that you approved" in said and "propose guard" not in said
    assert "not in use" not in user.run("installed").stdout
    assert user.json("status")["installed"] >= 2
    assert "Disconnected" not in user.run("show", made[0]).stdout


def test_no_command_sends_its_reader_to_a_chats_command(user):
    connect(user)
    first = user.propose_gene("installing", "always use npm")
    user.run("approve", first, "--yes")
    rival = user.propose_gene("installing", "never use npm")
    user.run("edit", rival, "--do", "never ever use npm", "--yes")
    lines = [["status"], ["digest"], ["history"], ["show", rival], ["approve", rival, "--yes"]]
    lines += [[name, "zzzzzzz"] for name in ("drift", "history", "enforce")]
    lines += [["retire", "absent", "--yes"], ["drift", "--distrust", "9"]]
    results = [user.run(*line, expect=None) for line in lines]
    said = "".join(each.stdout + each.stderr for each in results)
    said += (user.home / "digest.md").read_text()
    assert CHAT_COMMAND.findall(said) == []
    named = set(re.findall(r"`approval-bot (\w+)", said))
    assert {"pending", "installed", "history", "show", "drift"} <= named


@pytest.mark.parametrize(
    "command",
    ["rules", *(f"{name} k7m2xqa" for name in ("rules", "resume", "cancel", "keep", "distrust"))],
)
def test_a_chats_command_is_printed_as_one_that_the_terminal_takes(command):
    _, *words = for_shell(say(Link(command))).strip("`").split()
    assert build_parser(words[0]).parse_args(words).run


def test_doctor_tells_someone_with_no_phone_that_all_else_is_well_and_scripts_that_it_fails(user):
    connect(user)
    said = user.run("doctor", expect=1).stdout
    assert not re.search("FAIL|target|APPROVAL_BOT_|worker|queue|No host", said)
    assert "note phone" in said and "only `approval-bot learn` finds mistakes" in said
    verdict = said.partition("\n\n")[2]
    assert verdict.startswith("All else is well. The exit code is 1")
    assert "pending" not in verdict
    propose_guard(user)
    assert "Next, run `approval-bot pending`" in user.run("doctor", expect=1).stdout
    assert [one["check"] for one in user.json("doctor", expect=1) if not one["ok"]] == ["route"]
    user.env["APPROVAL_BOT_SIGNAL_DAYS"] = "?"
    said = user.run("doctor", expect=1).stdout
    assert "FAIL settings" in said and "All else" not in said


def test_doctor_fails_a_phone_that_was_paired_and_has_lost_its_token(user):
    user.env["APPROVAL_BOT_CHAT_ID"] = "7"
    said = user.run("doctor", expect=1).stdout
    assert "FAIL phone" in said and "note bot: It is not running" in said and "All else" not in said


def test_the_digest_and_the_report_say_no_more_and_no_less_than_is_so(user):
    assert "nothing is waiting, but no phone is connected." in user.run("digest").stdout
    for topic in ("deploying", "testing", "merging", "tagging", "linting", "logging"):
        user.run("approve", user.propose_gene(topic, f"read the {topic} list"), "--yes")
    digest = user.run("digest").stdout
    assert "Decided: 6" in digest and digest.count("•") == 5 and "…and 1 more" in digest
    report = user.run("report").stdout
    assert "## Effect\n\nOnly a rule that was learned" in report
    assert "| rule |" in report and not re.search(r"\bgenes?\b", report)


def test_the_demo_stops_the_mistaken_call_and_not_the_right_one(user):
    _, learned, mistaken, right = user.run("demo").stdout.split("\n  $ ")
    assert "Went wrong 3 times" in learned and "Also stops python …" in learned
    assert "Stopped" in mistaken and "use `python3`" in mistaken
    assert "It goes through." in right


def test_the_demo_is_short_and_neither_complains_nor_uses_jargon(user):
    shown = user.run("demo").stdout
    assert len(shown.splitlines()) <= 60 and not JARGON.search(shown)
    assert not re.search("route is down|Not verified|stops nothing|GENES", shown)


def test_a_proposed_guard_leads_step_by_step_to_its_approval_and_is_shown_in_words(user):
    said = user.run("propose", "guard", "--command", "npm install *", "--say", "Use pnpm.")
    show = re.findall("`approval-bot (.*?)`", said.stderr)[0].split()
    shown, next_step = at_a_terminal(user, *show)
    assert "npm install *" in shown and "Use pnpm." in shown and "{" not in shown
    assert not user.run(*show).stderr, "an agent is not told how to approve"
    user.run(*re.findall("`approval-bot (.*?)`", next_step)[0].split(), typed="y\n")
    assert user.status(said.stdout.split()[0]) == "installed"


@pytest.mark.parametrize("command", [["uninstall"], ["disconnect", "claude-code"]])
def test_the_confirmation_is_the_last_question_before_leaving(user, command):
    connect(user)
    user.run("approve", user.propose_gene("installing", "use pnpm"), "--yes")
    _, asked = at_a_terminal(user, *command, typed="y\nn\n")
    assert asked.startswith("First: should your agents keep") and "Nothing was changed." in asked
    assert [target["name"] for target in user.json("targets") if target["host"]] == ["claude-code"]


@pytest.mark.parametrize("command", [["uninstall"], ["disconnect", "claude-code"]])
def test_the_plan_and_the_last_words_say_that_the_rules_are_kept(user, command):
    connect(user)
    user.run("approve", user.propose_gene("installing", "use pnpm"), "--yes")
    said, _ = at_a_terminal(user, *command, typed="y\ny\n")
    assert "leave its rules as plain text" in said and "take our block" not in said
    assert "approval-bot.md as plain text. To drop one, edit that file." in said


def test_approving_a_rule_against_another_asks_and_with_yes_still_says_so(user):
    old = user.propose_gene("installing", "always use npm")
    user.run("approve", old, "--yes")
    new = user.propose_gene("installing", "never use npm")
    assert "Keep both?" in user.run("approve", new, typed="y\nn\n", expect=1).stderr
    assert user.status(new) == "pending"
    assert f"`approval-bot retire {old}`" in user.run("approve", new, "--yes").stderr
    assert user.status(new) == "installed"


def test_a_bad_setting_of_learning_keeps_no_one_from_connecting_guarding_or_backing_up(user):
    user.env["APPROVAL_BOT_SIGNAL_DAYS"] = "a month"
    connect(user)
    assert user.json("approve", propose_guard(user), "--yes")["backtest"] is not None
    assert user.json("backup", user.folder)["proposals"] == 1


@pytest.mark.parametrize(("used", "offered"), [([".claude"], "Claude Code"), ([], "Codex")])
def test_setup_offers_a_host_that_never_ran_only_if_no_other_has(user, used, offered):
    (programs := user.folder / "bin").mkdir()
    (programs / "codex").symlink_to("/usr/bin/true")
    user.env["PATH"] = str(programs)
    for folder in used:
        (user.folder / "user" / folder).mkdir()
    said = user.run("setup", typed="\nn\nn\n", expect=1).stdout
    assert re.findall(r"Connect (.*?)\?", said) == [offered]


def test_with_no_history_setup_ends_with_a_command_that_makes_a_card(user):
    (user.folder / "user/.claude").mkdir()
    said = user.run("setup", typed="\ny\n").stdout
    user.run(*shlex.split(re.findall("^  approval-bot (.*)", said, re.M)[0]))
    assert [card["kind"] for card in user.json("pending")] == ["guard"]


def test_leaving_promises_no_edit_of_a_file_that_has_no_rule(user):
    connect(user)
    assert "block of rules" not in user.run("disconnect", "claude-code").stdout


@pytest.mark.parametrize("typed", ["\x04", "quit\n", "/exit\n"])
def test_the_demo_ends_on_its_invitation_and_raises_no_alarm(user, typed):
    shown, warned = at_a_terminal(user, "demo", typed=typed)
    assert "Your turn" in shown.splitlines()[-2] and "route is down" not in warned
    assert shown.count("Runs code straight from a download") == 1


def test_setup_names_a_host_whose_files_are_broken_beside_one_that_works(user):
    for folder in (".claude", ".openclaw"):
        (user.folder / "user" / folder).mkdir()
    (user.folder / "user/.openclaw/openclaw.json").write_text("{broken")
    said = user.run("setup", typed="\ny\n").stdout
    assert "OpenClaw was left out." in said and "Claude Code is connected." in said


def test_setup_starts_no_numbered_list_that_skipping_the_phone_would_break_off(user):
    (user.folder / "user/.claude").mkdir()
    said = user.run("setup", typed="\ny\n").stdout
    assert "Enter to go on without a phone" in said and not re.search(r"^\d\. ", said, re.M)


def test_the_terminals_lists_give_a_long_rule_whole(user):
    action = f"use pnpm, {'and read its whole log ' * 12}before anything else"
    rule = user.propose_gene("installing", action)
    assert action in user.run("pending").stdout
    user.run("approve", rule, "--yes")
    for command in ("verify", "installed", "genes"):
        assert action in user.run(command).stdout, command


def test_only_json_and_the_names_of_commands_and_files_say_gene_or_signal(user):
    def fail(error, sessions, *hint):
        for session in sessions:
            user.run("log", "main", "error", "exec_fail", "", error, *hint, "--session", session)

    fail("Bad comma in the settings", "ab", "saving settings → run `jq .` on them first")
    fail("Port 8080 is taken", "cd", "starting the server → pass `--port 0` to it")
    fail("The printer has no paper", "e")
    said = user.run("learn").stdout + user.run("patterns").stdout
    kept, rejected = (each["id"] for each in user.json("pending"))
    assert f"proposed as gene {kept}" in user.run("patterns", "--json").stdout
    user.run("approve", kept, "--yes")
    user.run("reject", rejected, "--yes")
    for command in ("learn", "patterns", "report", "genes", "history", "installed", "digest", "-h"):
        said += user.run(command).stdout
    assert all(words in said for words in (f"as rule {kept}", f"rule {rejected} was rejected"))
    assert not re.findall(r"(?im)^.*\b(?:gene|signals?)\b.*", said)


def test_with_no_host_and_no_bot_nothing_is_promised(user):
    for said in (user.run("status").stdout, user.run("doctor", expect=1).stdout):
        assert "No host is connected" in said and "no digest comes" in said
        assert "It serves" not in said and "comes daily" not in said


def test_looking_around_makes_no_home(user):
    for command in ("status", "pending", "installed", "history", "patterns", "genes", "events"):
        user.run(command)
    assert [path.name for path in user.folder.iterdir()] == ["user"]


@pytest.mark.parametrize(
    ("typed", "meant"), [("rules", "genes"), ("aprove", "approve"), ("xyzzy", "--help")]
)
def test_an_unknown_command_is_answered_with_one_to_try(user, typed, meant):
    said = user.run(typed, expect=2).stderr
    assert f"Try `approval-bot {meant}`" in said and len(said) < 200


def test_the_help_says_that_marking_a_rule_takes_it_from_the_agents(user):
    said = " ".join(user.run("genes", "--help").stdout.split())
    assert "--resolve ID take it from the agents" in said and "--enable ID give it back" in said


def test_a_pattern_leads_to_its_events_and_its_rule_and_counts_say_how_old_they_are(user):
    failure = ("Port 8080 is taken", "starting the server → pass `--port 0` to it")
    for session in "abc":
        user.run("log", "main", "error", "exec_fail", "", *failure, "--session", session)
    user.run("learn")
    pattern, [rule] = user.run("patterns").stdout.split()[0], user.json("pending")
    advice = re.findall("`approval-bot (.*?)`", user.run("show", pattern, expect=1).stderr)
    assert user.run(*advice[0].split()).stdout.count(pattern) == 3
    assert "`approval-bot pending`" in user.run("show", "zzzzzzz", expect=1).stderr
    assert re.search("As of .*:\nWent wrong", user.run("show", rule["id"]).stdout)
    user.run("approve", rule["id"], "--yes")
    assert f"{rule['id']}, since installed" in user.run("patterns").stdout
    for command in ("patterns", "genes", "report"):
        assert "`approval-bot learn`" in user.run(command).stderr
        assert not user.run(command, "--json").stderr


def test_a_guards_exceptions_are_said_in_words_where_they_have_any(user):
    unless = [f"--unless={one}" for one in ("PATH=* *", "export PATH=*", ". *", "nvm *")]
    guard = user.json("propose", "guard", "--command", "npm *", "--say", "No.", *unless)["id"]
    assert "also sets PATH or sources a script or has “nvm …”." in user.run("show", guard).stdout
