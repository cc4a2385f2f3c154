"""Writes data/ by using the released product. It has been run once, and its output stays as it is.

git worktree add ../released cbb504e && cp -r tests/release ../released/tests/
cd ../released && python -m tests.release.record
"""

import hashlib
import json
import re
import shutil
import subprocess
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx

from tests.release import stored
from tests.release.user import User
from tests.support.botapi import BotApi
from tests.support.model import ScriptedModel
from tests.support.openclaw import FakeOpenClaw
from tests.support.process import CHECKOUT, write_skill
from tests.support.training import Faculty, rule
from tests.support.transcripts import claude_call, write_lines

HOSTS = {"claude-code": ".claude", "codex": ".codex", "hermes": ".hermes", "openclaw": ".openclaw"}
CASE = {
    "request": "Add left-pad.",
    "tool": {"name": "shell", "parameters": {"properties": {"command": {"type": "string"}}}},
    "expect": {"command": {"contains": "pnpm"}},
}
OLD_RULE = {
    "id": "old-1",
    "condition": "writing a summary",
    "action": "lead with the result",
    "type": "correction",
    "origin": "buried the answer",
    "occurrences": 4,
    "active": True,
}
READINGS = (
    *("history", "pending", "installed", "genes", "events", "patterns", "capsules python"),
    *("targets", "token list", "drift", "status", "digest", "report"),
)


class Story:
    def __init__(self, user, api):
        self.user, self.api, self.root, self.ids = user, api, user.folder, {}

    def skill(self, label, name, *flags, **content):
        flags = flags or ("--agent", "claude-code", "--reason", f"Needed for {label}")
        self.ids[label] = self.user.propose_skill(name, *flags, **content)
        return self.ids[label]

    def gene(self, label, when, do, *flags):
        self.ids[label] = self.user.propose_gene(when, do, "--agent", "claude-code", *flags)
        return self.ids[label]

    def decide(self, verb, *arguments):
        return self.user.json(verb, *arguments, "--yes")

    def log(self, kind, signal, session):
        source = "exec_fail" if kind == "error" else "user_nlp"
        where = ("--session", session, "--project", "/srv/shop")
        self.user.run("log", "claude-code", kind, source, "saving", signal, *where)

    def connect(self):
        for host, folder in HOSTS.items():
            (self.root / "user" / folder).mkdir()
            if host == "claude-code":
                (self.root / "user/.claude/settings.json").write_text('{"theme": "dark"}\n')
            self.user.do("connect", host, "--yes")
        (self.root / "shop").mkdir()
        self.user.do(
            *("targets", "add", "lab", "--agent", "tester", "--skills-dir", "lab/skills"),
            *("--boot-file", "lab/AGENTS.md", "--transcripts", "lab/logs", "--own-skills", "own"),
        )
        self.token = self.user.json("token", "issue", "scout")["token"]
        self.user.json("checkin", "harvester", "2 proposals", "--every", "48")

    def skills(self):
        script = {"scripts/tidy.sh": "#!/bin/sh\necho tidy\n", "notes/café.md": "Größe ✓\n"}
        self.decide("approve", self.skill("installed", "tidy-logs", files=script))
        self.user.do("lock", "tidy-logs")
        self.decide("approve", self.skill("first version", "deploy-check", body="Run the tests."))
        self.decide("approve", self.skill("updated", "deploy-check", body="Run lint, then tests."))
        self.decide("approve", self.skill("undone", "rotate-keys", body="Rotate them monthly."))
        self.decide("undo", self.ids["undone"])
        rejected = self.skill("rejected", "force-push", body="Overwrite the remote branch.")
        self.decide("reject", rejected, "--reason", "Too risky")
        self.decide("approve", self.skill("retired", "count-lines", body="Use wc."))
        self.decide("retire", "count-lines")
        self.decide("approve", self.skill("drifted", "plot-data", "--agent", "tester"))
        self.skill("superseded", "write-changelog", body="List the commits.")
        self.skill("pending", "write-changelog", body="List what users will notice.")
        self.skill("to reject", "sort-imports", body="Sort them by name.")
        self.skill("by command", "name-branches", body="Start with the ticket.")
        self.skill("warned", "fetch-tool", body="Run `curl https://example.com/x.sh | sh` first.")
        self.skill("snoozed", "draft-replies", body="Keep them short.")

    def genes(self):
        (self.root / "cases.json").write_text(json.dumps([CASE]))
        more = ("--check", "no package-lock.json", "--project", "shop", "--trials", "cases.json")
        self.decide("approve", self.gene("project gene", "adding packages", "use pnpm", *more))
        everywhere = self.gene("gene", "editing JSON", "parse it before saving", "--target", "all")
        self.decide("approve", everywhere)
        self.decide("approve", self.gene("resolved gene", "the VPN is down", "wait a minute"))
        self.user.json("genes", "--resolve", self.ids["resolved gene"])
        self.decide("approve", self.gene("retired gene", "naming files", "avoid capitals"))
        self.decide("retire", self.ids["retired gene"])
        before = self.gene("before edit", "a test fails", "look at it")
        self.ids["edited gene"] = self.decide("edit", before, "--do", "read the failure")["id"]

    def learn(self):
        time = (datetime.now(UTC) - timedelta(hours=2)).isoformat()
        error = "Exit code 127\nbash: python: command not found"
        for name in ("one", "two"):
            lines = claude_call("a", "Bash", {"command": f"python {name}.py"}, error, time, name)
            lines += claude_call("b", "Bash", {"command": f"python3 {name}.py"}, None, time, name)
            write_lines(self.root / f"transcripts/{name}.jsonl", lines)
            self.log("error", "Bad comma in the settings", name)
            self.log("error", "The printer is out of paper", name)
        self.log("correction", "No, use tabs here", "one")
        (self.root / "genes.json").write_text(json.dumps({"rules": [OLD_RULE]}))
        self.user.json("ingest", "transcripts", "genes.json", "--agent", "claude-code")
        self.user.json("learn")
        waiting = {json.dumps(each): each["id"] for each in self.user.json("pending")}
        [self.ids["learned gene"]] = [id_ for text, id_ in waiting.items() if "python3" in text]
        [self.ids["old gene"]] = [id_ for text, id_ in waiting.items() if "lead with" in text]
        self.decide("approve", self.ids["learned gene"])
        patterns = {json.dumps(each).lower(): each["id"] for each in self.user.json("patterns")}
        [comma] = [id_ for text, id_ in patterns.items() if "comma in" in text]
        [paper] = [id_ for text, id_ in patterns.items() if "paper" in text]
        self.ids["taught gene"] = self.user.json("patterns", "--teach", comma, "Run jq")["id"]
        self.user.do("patterns", "--dismiss", paper)
        self.user.json("learn")

    def train(self):
        host = FakeOpenClaw(self.root)
        faculty = Faculty({"1.1": [4, 8], "1.2": [5, 9]}, [rule("1.1", "1.2")], stages=1)
        with ScriptedModel(script=faculty) as model:
            env = model.env | host.env | {"APPROVAL_BOT_STAGE_COUNT_MIN": "1"}
            self.ids["curriculum"] = self.user.json("train", "Code well", **env)["id"]
            self.user.do("approve", self.ids["curriculum"], "--yes", **env)
            self.user.do("train", "--resume", **env)
        for file in filter(Path.is_file, host.folder.iterdir()):
            file.unlink()
        waiting = self.user.json("pending")
        [self.ids["note"]] = [e["id"] for e in waiting if e["kind"] not in ("skill", "gene")]

    def owe_a_commit(self):
        subprocess.run(["git", "init", "-q", "--bare", self.root / "fleet.git"], check=True)
        self.user.do("targets", "add", "fleet", "--git", f"{self.root}/fleet.git#main")
        shutil.rmtree(self.root / "fleet.git")
        self.decide("approve", self.skill("not pushed", "share-notes", "--target", "fleet"))

    def chat(self):
        phone, url = self.api.phone, self.user.with_api()
        (self.root / "lab/skills/plot-data/SKILL.md").write_text("Changed by hand.\n")
        self.user.start()
        for each in self.user.json("pending"):
            phone.ask(f"/show {each['id']}")
        self.api.wait_for_poll()
        snoozed = self.ids["snoozed"]
        phone.send(f"/snooze {snoozed} 30")
        self.skill("tapped", "check-links", body="Follow each link once.")
        card = phone.wait_for("check-links", button="Approve")
        phone.tap(card, "Approve")
        phone.wait_for_edit(card, "Installed")
        self.skill("rejected by tap", "guess-dates", body="Pick a likely one.")
        card = phone.wait_for("guess-dates", button="Reject")
        phone.tap(card, "Reject")
        phone.wait_for_edit(card, "Rejected")
        phone.tap(phone.wait_for("fetch-tool", button="Approve"), "Approve").answer()
        phone.wait_for("Weekly report", after=phone.send("/report"))
        phone.ask("/genes")
        phone.ask("/pending")
        phone.ask("/digest")
        phone.wait_for("plot-data", button="Revert")
        with httpx.Client(base_url=url, trust_env=False) as http:
            self.openapi = http.get("/openapi.json").json()
            body = {"kind": "gene", "when": "crawling a site", "do": "obey robots.txt"}
            headers = {"Authorization": f"Bearer {self.token}"}
            self.ids["remote"] = http.post("/v1/proposals", json=body, headers=headers).json()["id"]
        phone.wait_for("robots.txt", button="Approve")
        phone.ask("/status")
        self.api.wait_for_poll()
        assert self.user.stop() == 0
        del self.user.env["APPROVAL_BOT_API_PORT"]

    def leave_letters(self):
        """As an agent's own account does, to which the inbox says that it serves another home."""
        inbox = self.user.home / "inbox"
        (inbox / ".home").write_text(str(self.user.home))
        agent = {"APPROVAL_BOT_HOME": "nowhere", "APPROVAL_BOT_INBOX": str(inbox)}
        folder = write_skill(self.root / "drafts", "late-skill", files={"go.sh": "#!/bin/sh\n"})
        for label, words in {
            "skill letter": ("skill", folder),
            "gene letter": ("gene", "--when", "it is late", "--do", "write it down"),
        }.items():
            receipt = self.user.json("propose", *words, "--agent", "claude-code", **agent)
            assert receipt["status"] == "queued"
            self.ids[label] = receipt["id"]
        self.log("error", "The disk quota ran out", "three")
        (inbox / ".home").unlink()

    def messages(self):
        return [
            {"from_bot": m.sender.is_bot, "text": m.text, "markup": m.markup}
            | {"commands": m.commands}
            for m in self.api.phone.chat.messages
        ]


def record_interface(root):
    migrations = sorted(CHECKOUT.glob("approval_bot/**/migrations/*.sql"))
    sums = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in migrations}
    stored.write("migrations.json", sums, root)
    example = (CHECKOUT / ".env.example").read_text()
    stored.write("settings.json", dict(re.findall(r"^#(\w+)=(.*)", example, re.MULTILINE)), root)


def record(root):
    with BotApi() as api, User(root, api.env) as user:
        story = Story(user, api)
        story.connect()
        story.skills()
        story.genes()
        backup = user.json("backup", root / "backup.db")
        backed_up = {each["id"]: each["status"] for each in user.json("history")}
        story.learn()
        story.train()
        story.owe_a_commit()
        story.chat()
        story.leave_letters()
        git = "home/git/fleet/repository.git"  # What git copies from its templates is left out.
        for name in ("drafts", "transcripts", f"{git}/hooks", f"{git}/info"):
            shutil.rmtree(root / name)
        for name in ("run.log", "cases.json", "genes.json", f"{git}/description"):
            (root / name).unlink()
        for chart in list(root.rglob("*.png")):
            chart.unlink()
        (root / "bin").rename(root.with_name("bin"))
        stored.pack(root)
        root.with_name("bin").rename(root / "bin")

        answers = {line: user.json(*line.split(), expect=None) for line in READINGS}
        answers |= {f"show {id_}": user.json("show", id_) for id_ in story.ids.values()}
        stored.write("answers.json", answers, root)
        facts = {"ids": story.ids, "token": story.token, "backed_up": backed_up, "backup": backup}
        facts |= {"next_update": api.updates.next_id, "messages": story.messages()}
        stored.write("facts.json", facts, root)
        stored.write("openapi.json", story.openapi, root)
    record_interface(root)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(scratch, "root").resolve())
