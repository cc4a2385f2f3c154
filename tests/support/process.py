"""The real `approval-bot` command, run as a user would, in a scratch home.

with BotApi() as api, Product(tmp_path, api.env) as product:
    product.start()
    proposal = product.propose_skill("tidy-logs")
    api.phone.tap(api.phone.wait_for("tidy-logs"), "Approve")
    product.wait_for_status(proposal, "installed")
"""

import json
import os
import signal
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from tests.support import forking
from tests.support.bundles import skill_text

COMMAND = (sys.executable, "-m", "approval_bot")
CHECKOUT = Path(__file__).parents[2]
NOWHERE = "http://127.0.0.1:9"


def zone_where_it_is(hour):
    return f"Etc/GMT{(datetime.now(UTC).hour - hour + 12) % 24 - 12:+d}"


AFTER_MIDNIGHT = zone_where_it_is(0)
"""No job or digest is due then, or falls due in the middle of a test."""


def wait_until(condition, what="a condition", timeout=30, every=0.02):
    """The first true value of `condition()`. `what` may be a function, called on failure."""
    deadline = time.monotonic() + timeout
    while not (found := condition()):
        assert time.monotonic() < deadline, (
            f"Waited {timeout} s for {what() if callable(what) else what}"
        )
        time.sleep(every)
    return found


def write_skill(parent, name, body=None, description=None, files=None):
    """A skill folder. `files` maps more paths to text or bytes; scripts get their run bit."""
    text = skill_text(name, body, description)
    folder = Path(parent) / name
    for path, content in {"SKILL.md": text, **(files or {})}.items():
        data = content.encode() if isinstance(content, str) else content
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
        (folder / path).chmod(0o755 if data.startswith(b"#!") else 0o644)
    return folder


class Product:
    """`env` holds the settings, and may be changed between runs. Nothing else is inherited."""

    def __init__(self, folder, env=None, command=COMMAND):
        self.folder = Path(folder)
        self.home = self.folder / "home"
        self.skills = self.home / "skills"
        self.command = tuple(map(str, command))
        # Benchmarks measure the process itself, so only tests save the time of its imports.
        self.forks = command == COMMAND and "PYTEST_CURRENT_TEST" in os.environ
        self.process = None
        self._log = self.folder / "run.log"
        (self.folder / "user").mkdir(parents=True, exist_ok=True)
        self.env = {
            "PATH": os.defpath,
            "HOME": str(self.folder / "user"),
            "LANG": "C.UTF-8",
            "APPROVAL_BOT_HOME": str(self.home),
            "APPROVAL_BOT_TIMEZONE": AFTER_MIDNIGHT,
            "APPROVAL_BOT_TELEGRAM_API_URL": NOWHERE,
            **({"PYTHONPATH": str(CHECKOUT)} if command == COMMAND else {}),
            **(env or {}),
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.running:
            self.kill()
        if self.log:
            print(f"The bot's log:\n{self.log}")  # pytest shows it when a test fails.

    # The running bot

    def start(self, *arguments):
        """Starts `run`, or another long command, and returns at once."""
        assert not self.running
        arguments = arguments or ["run"]
        if self.forks:
            streams = (os.devnull, self._log, self._log)
            self.process = forking.command(arguments, self.env, self.folder, streams)
            return self
        with self._log.open("ab") as log:
            self.process = self.spawn(*arguments, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        return self

    def stop(self, how=signal.SIGTERM):
        """Asks the bot to stop, and gives its exit code."""
        self.process.send_signal(how)
        return self.process.wait(30)

    def kill(self):
        """kill -9, for the bot and any workers that it started."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def log(self):
        """All that the bot has printed, over every start."""
        return self._log.read_text(errors="replace") if self._log.exists() else ""

    def wait_for_log(self, words, timeout=30):
        wait_until(
            lambda: words.lower() in self.log.lower(), lambda: f"{words!r} in:\n{self.log}", timeout
        )

    # Commands

    def spawn(self, *arguments, **streams):
        line = [*self.command, *map(str, arguments)]
        return subprocess.Popen(
            line, env=self.env, cwd=self.folder, start_new_session=True, text=True, **streams
        )

    def run(self, *arguments, typed="", expect=0, timeout=60):
        """Runs a command to its end. `expect` is its exit code, or None for any."""
        if self.forks:
            done = forking.run(arguments, self.env, self.folder, typed, timeout)
        else:
            line = [*self.command, *map(str, arguments)]
            how = {"input": typed, "capture_output": True, "text": True, "timeout": timeout}
            done = subprocess.run(line, env=self.env, cwd=self.folder, **how)
        assert expect in (None, done.returncode), (
            f"{arguments} exited {done.returncode}:\n{done.stdout}{done.stderr}"
        )
        return done

    def json(self, *arguments, expect=0):
        return json.loads(self.run(*arguments, "--json", expect=expect).stdout)

    def propose_skill(self, name, *flags, **content):
        """Writes a skill (see `write_skill`), proposes it, and gives its id."""
        folder = write_skill(self.folder / "drafts", name, **content)
        return self.json("propose", "skill", folder, *flags)["id"]

    def propose_gene(self, when, do, *flags):
        return self.json("propose", "gene", "--when", when, "--do", do, *flags)["id"]

    def status(self, proposal):
        return self.json("show", proposal)["status"]

    def wait_for_status(self, proposal, status, timeout=30):
        wait_until(
            lambda: self.status(proposal) == status,
            lambda: f"{proposal} to be {status}, not {self.status(proposal)}",
            timeout,
            every=0.1,
        )
