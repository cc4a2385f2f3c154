"""A home that the release wrote opens whole."""

import hashlib
import json
import shutil
import subprocess

from tests.release.shapes import lost_fields
from tests.release.stored import read
from tests.support.process import CHECKOUT, write_skill

PROPOSAL = """id kind agent account status created_at targets hash reason replaces replaced_by
    decided_at decided_by decided_via decision_reason"""
KEPT = {
    "history": PROPOSAL,
    "pending": "id",
    "installed": "kind id targets locked",
    "genes": """id status origin type condition action check context project agents occurrences
        last_seen promoted_at resolved_at active proposal""",
    "events": """id ts agent type source context signal hint heat session tool project call_id
        fix""",
    "patterns": "id type source tool agents count sessions first_seen last_seen outcome",
    "capsules python": "id problem steps check project approved_at",
    "targets": "name host agents project skills_dir boot_file git",
    "token list": "agent issued_at",
    "drift": "id target path change outcome",
}


def skills(user):
    return user.folder / "user/.claude/skills"


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path: (path.read_bytes(), path.stat().st_mode & 0o100) for path in files}


def rows(records, names):
    return sorted(json.dumps({name: each.get(name) for name in names}) for each in records)


def test_the_released_migrations_never_change():
    found = {
        file.name: hashlib.sha256(file.read_bytes()).hexdigest()
        for file in CHECKOUT.glob("approval_bot/**/migrations/00[1-5]_*")
    }
    assert found == json.loads(read("migrations.json"))


def test_every_list_holds_what_it_held(user, stored, ids):
    answers, before = stored.json("answers.json"), contents(skills(user))
    letters = {ids["skill letter"], ids["gene letter"]}
    for line, names in KEPT.items():
        today, released = user.json(*line.split()), answers[line]
        for each in (*today, *released):
            if each.get("id") in letters:
                each.pop("created_at", None)  # They were taken just now.
        assert released and rows(today, names.split()) == rows(released, names.split()), line
    ours = skills(user) / "propose-skills-and-rules/SKILL.md"
    assert contents(skills(user)) | {ours: None} == before | {ours: None}


def test_no_json_field_is_lost(user, stored):
    answers = stored.json("answers.json")
    shown = [line for line in answers if line.startswith("show ")]
    for line in answers.keys() - shown:
        assert lost_fields(answers[line], user.json(*line.split(), expect=None)) == [], line
    for line in {(answers[e]["kind"], answers[e]["status"]): e for e in shown}.values():
        assert lost_fields(answers[line], user.json(*line.split())) == [], line


def test_the_history_keeps_who_did_what_and_when(user, stored, ids):
    today = {each["id"]: each["events"] for each in user.json("history")}
    for proposal in stored.json("answers.json")["history"]:
        if proposal["id"] not in (ids["skill letter"], ids["gene letter"]):
            kept = today[proposal["id"]][: len(proposal["events"])]
            names = ("at", "action", "who", "route")
            assert rows(kept, names) == rows(proposal["events"], names)


def test_letters_and_journal_lines_in_the_inbox_are_taken(user, ids):
    assert len(list(user.home.glob("inbox/*.letter"))) == 2
    for label in ("skill letter", "gene letter"):
        assert user.json("approve", ids[label], "--yes")["status"] == "installed"
    assert (skills(user) / "late-skill/go.sh").stat().st_mode & 0o100
    assert "write it down" in user.run("boot", "--agent", "claude-code").stdout
    assert [each["signal"] for each in user.json("events")].count("The disk quota ran out") == 1


def test_earlier_versions_come_back(user, ids):
    user.do("undo", ids["updated"], "--yes")
    assert "Run the tests." in (skills(user) / "deploy-check/SKILL.md").read_text()
    for label, name in (("undone", "rotate-keys"), ("rejected", "force-push")):
        user.do("reopen", ids[label], "--yes")
        user.do("approve", ids[label], "--yes")
        assert (skills(user) / name / "SKILL.md").is_file()

    assert ids["retired gene"] not in [e["id"] for e in user.json("genes") if e["active"]]
    retirements = [e for e in user.json("history") if e["kind"] not in ("skill", "gene")]
    for each in retirements:
        if each["id"] not in (ids["curriculum"], ids["note"]):
            user.do("undo", each["id"], "--yes")
    assert "Use wc." in (skills(user) / "count-lines/SKILL.md").read_text()
    assert ids["retired gene"] in [e["id"] for e in user.json("genes") if e["active"]]


def test_locks_rejections_and_edits_still_answer_a_repeated_proposal(user, ids):
    locked = write_skill(user.folder, "tidy-logs", body="Delete them all.")
    user.do("propose", "skill", locked, expect=1)
    user.do("unlock", "tidy-logs")
    user.do("propose", "skill", locked)
    agent = ("--agent", "claude-code")
    again = user.propose_skill("force-push", *agent, body="Overwrite the remote branch.")
    assert again == ids["rejected"]
    assert user.propose_gene("a test fails", "look at it", *agent) == ids["edited gene"]


def test_what_waited_installs_with_all_that_it_carried(user, ids):
    for label in ("old gene", "taught gene", "note"):
        user.do("approve", ids[label], "--yes")
    genes = {each["proposal"]: each for each in user.json("genes")}
    old, taught = genes[ids["old gene"]], genes[ids["taught gene"]]
    assert (old["origin"], old["occurrences"]) == ("buried the answer", 4)
    assert (taught["type"], taught["occurrences"], taught["context"]) == ("error", 2, "saving")
    assert "Careful coding" in (user.folder / "openclaw/workspace/MEMORY.md").read_text()


def test_learning_goes_on_without_asking_anything_twice(user):
    before = {each["id"] for each in user.json("history")}
    events = len(user.json("events"))
    user.do("learn")
    assert {each["id"] for each in user.json("history")} == before
    assert len(user.json("events")) == events


def test_a_commit_that_was_owed_is_pushed(user):
    remote = user.folder / "fleet.git"
    subprocess.run(["git", "init", "-q", "--bare", remote], check=True)
    user.do("approve", user.propose_skill("later", "--target", "fleet"), "--yes")
    listing = ["git", "-C", remote, "ls-tree", "-r", "--name-only", "main"]
    assert "skills/share-notes/SKILL.md" in subprocess.check_output(listing, text=True)


def test_disconnecting_gives_each_host_its_own_files_back(user):
    for host in ("claude-code", "codex", "hermes", "openclaw"):
        user.do("disconnect", host, "--yes")
    assert (user.folder / "user/.claude/settings.json").read_text() == '{"theme": "dark"}\n'
    left = contents(user.folder / "user")
    assert [path for path, (data, _) in left.items() if b"approval-bot" in data] == []
    assert skills(user) / "tidy-logs/SKILL.md" in left


def test_connecting_again_doubles_no_hook(user):
    user.do("connect", "claude-code", "--yes")
    hooks = json.loads((user.folder / "user/.claude/settings.json").read_text())["hooks"]
    assert len(hooks["UserPromptSubmit"]) == len(hooks["PostToolUseFailure"]) == 1


def test_its_backup_is_restored(user, facts):
    shutil.rmtree(user.home)
    shutil.rmtree(skills(user) / "tidy-logs")
    user.do("restore", "backup.db", "--yes")
    assert {each["id"]: each["status"] for each in user.json("history")} == facts["backed_up"]
    assert (skills(user) / "tidy-logs/notes/café.md").read_bytes() == "Größe ✓\n".encode()
    assert lost_fields(facts["backup"], user.json("backup", "backup.db")) == []
