"""The real hosts, each in a scratch home and talking only to a scripted model on loopback.

    with ScriptedModel() as model, OpenClaw(tmp_path, model) as host:
        host.turn("Hello")  # one turn in a fresh agent session
        assert "Hello" in model.requests[-1].text

`tests/hosts/install.sh` installs them. Give `host.env` to any process that should find the host.
"""

import json
import os
import signal
import socket
import subprocess
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import yaml

from tests.support.model import ScriptedModel

BIN = Path(os.environ.get("APPROVAL_BOT_TEST_HOSTS", "~/.cache/approval-bot-hosts"), "bin")
BIN = BIN.expanduser()
PATIENCE = 400
HOST_VARIABLES = ("ANTHROPIC_", "CLAUDE", "CODEX_", "HERMES_", "OPENAI_", "OPENCLAW_")
_PROGRAMS = {"claude", "codex", "hermes", "openclaw"}


def without_hosts(path, scratch):
    """The same PATH, but a folder that holds a host gives way to links to its other programs."""
    folders = path.split(os.pathsep)
    for at, folder in enumerate(folders):
        if any(os.path.exists(Path(folder, name)) for name in _PROGRAMS):
            links = scratch / str(at)
            links.mkdir()
            for name in set(os.listdir(folder)) - _PROGRAMS:
                (links / name).symlink_to(Path(folder, name).absolute())
            folders[at] = str(links)
    return os.pathsep.join(folders)


class RealHost:
    name: str
    skills_dir: Path

    def __init__(self, folder, model):
        assert (BIN / self.name).exists(), f"No {self.name} in {BIN}: run tests/hosts/install.sh."
        self.model = model
        self.home = Path(folder, "user")
        self.home.mkdir(parents=True, exist_ok=True)
        self.folder = self.home
        self._running = ExitStack()

    def __enter__(self):
        # Hosts look for updates and catalogues. This proxy of ours refuses every such call.
        dead_end = f"http://127.0.0.1:{self._running.enter_context(ScriptedModel()).port}"
        self.env = {
            "HOME": str(self.home),
            "PATH": f"{BIN}{os.pathsep}{os.defpath}",
            "LANG": "C.UTF-8",
            "HTTP_PROXY": dead_end,
            "HTTPS_PROXY": dead_end,
            "NO_PROXY": "127.0.0.1,localhost",
        }
        self.set_up()
        return self

    def __exit__(self, *_):
        self._running.close()

    def run(self, *arguments, check=True):
        done = subprocess.run(
            [BIN / self.name, *map(str, arguments)],
            env=self.env,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def serving(self, ready):
        """The host's gateway, once `ready` holds for what it has printed."""
        log = self.state / "gateway.out"
        with log.open("w") as output:
            process = subprocess.Popen(
                [BIN / self.name, "gateway", "run"],
                env=self.env,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            deadline = time.monotonic() + PATIENCE
            while not ready(log.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.5)
            yield
        finally:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGTERM)
                process.wait(20)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


class OpenClaw(RealHost):
    name = "openclaw"

    def set_up(self):
        self.state = self.home / ".openclaw"
        self.workspace = self.state / "workspace"
        self.skills_dir = self.workspace / "skills"
        self.config = self.state / "openclaw.json"
        self.port = _free_port()
        self.local = ["--local"]
        self.env |= {"OPENCLAW_NO_AUTO_UPDATE": "1", "OPENCLAW_DISABLE_BONJOUR": "1"}
        self.workspace.mkdir(parents=True, exist_ok=True)
        (self.workspace / "AGENTS.md").write_text("# Workspace\n\nAnswer briefly.\n")
        provider = {
            "baseUrl": self.model.url,
            "apiKey": "none",
            "api": "openai-completions",
            "models": [{"id": "m", "name": "m", "contextWindow": 200000, "maxTokens": 4096}],
        }
        defaults = {"model": {"primary": "scripted/m"}, "heartbeat": {"every": "0m"}}
        settings = {
            "models": {"catalogRefresh": {"enabled": False}, "providers": {"scripted": provider}},
            "agents": {"defaults": defaults | {"skipBootstrap": True}},
            "gateway": {
                "mode": "local",
                "bind": "loopback",
                "port": self.port,
                "auth": {"mode": "token", "token": uuid.uuid4().hex},
            },
            "logging": {"file": str(self.state / "openclaw.log")},
            "update": {"checkOnStart": False},
        }
        self.config.write_text(json.dumps(settings, indent=2) + "\n")

    def turn(self, message, session=None, agent="main"):
        """Half a minute or more on its own, and a few seconds within `gateway()`."""
        session = session or uuid.uuid4()
        asked = ("--agent", agent, "--session-id", session, "--message", message, "--json")
        answer = json.loads(self.run("agent", *self.local, *asked))
        return answer.get("result", answer)

    @contextmanager
    def gateway(self):
        with self.serving(lambda log: "] ready" in log):
            self.local = []
            try:
                yield self
            finally:
                self.local = ["--local"]


class Hermes(RealHost):
    name = "hermes"

    def set_up(self):
        self.state = self.home / ".hermes"
        self.skills_dir = self.state / "skills"
        self.config = self.state / "config.yaml"
        self.skills_dir.mkdir(parents=True, exist_ok=True)
        model = {
            "provider": "custom",
            "default": "m",
            "base_url": self.model.url,
            "api_key": "none",
            "context_length": 200000,
        }
        # Or each turn waits for downloads that cannot succeed.
        security = {"tirith_enabled": False, "allow_lazy_installs": False}
        settings = {"model": model, "security": security}
        self.config.write_text("# Kept by hand.\n" + yaml.safe_dump(settings))

    def turn(self, message, *flags):
        return self.run("chat", "--quiet", "--query", message, *flags)

    def gateway(self):
        return self.serving(lambda _: (self.state / "gateway.pid").exists())


class Codex(RealHost):
    name = "codex"

    def set_up(self):
        self.state = self.home / ".codex"
        self.skills_dir = self.home / ".agents" / "skills"
        self.config = self.state / "config.toml"
        self.state.mkdir(exist_ok=True)
        self.config.write_text(
            'model = "m"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false\n'
            'sandbox_mode = "danger-full-access"\n'
            "[analytics]\nenabled = false\n"
            "[features]\nplugins = false\n"
            f'[model_providers.scripted]\nname = "scripted"\nbase_url = "{self.model.url}"\n'
            'wire_api = "responses"\n'
        )

    def turn(self, message, *flags):
        return self.run("exec", "--skip-git-repo-check", *flags, message)


class CodexInCodeMode(Codex):
    """With a model that it lists, Codex offers one tool, `exec`, which takes a script."""

    def set_up(self):
        super().set_up()
        self.config.write_text(self.config.read_text().replace('"m"', '"gpt-6.3-astra"'))


class ClaudeCode(RealHost):
    name = "claude"
    key = "made-up-key"

    def set_up(self):
        self.state = self.home / ".claude"
        self.skills_dir = self.state / "skills"
        self.config = self.state / "settings.json"
        self.state.mkdir(exist_ok=True)
        # On macOS a login is in the keychain, under a name that this variable changes.
        self.env["CLAUDE_CONFIG_DIR"] = str(self.state)
        # In its settings, because approval-bot passes no such variable on when it runs a host.
        offline = {
            "ANTHROPIC_BASE_URL": self.model.origin,
            "ANTHROPIC_API_KEY": self.key,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }
        settings = {"env": offline, "permissions": {"allow": ["Bash"]}}
        self.config.write_text(json.dumps(settings, indent=2) + "\n")

    def turn(self, message, *flags):
        return self.run("--print", *flags, "--", message)


def _free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]
