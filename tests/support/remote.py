"""The API on loopback, an agent's machine, and git remotes."""

import asyncio
import fcntl
import os
import signal
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

import httpx

from approval_bot.api import server, tokens
from approval_bot.capture.outgoing import SENDER_LOCK
from tests.support.bundles import skill_text
from tests.support.desk import APPROVER
from tests.support.process import Product, wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health", trust_env=False).is_success


def skill_body(name, **more):
    return {"kind": "skill", "files": [{"path": "SKILL.md", "text": skill_text(name)}], **more}


def url_of(desk):
    return f"http://127.0.0.1:{desk.gateway.settings.public_values()['APPROVAL_BOT_API_PORT']}"


@asynccontextmanager
async def serving(desk):
    """The real server in this process, for a desk that was opened with an `api_port`."""
    task = asyncio.create_task(server.serve(desk.gateway))
    try:
        await asyncio.to_thread(wait_until, lambda: answers(url_of(desk)), "the API")
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def client_for(desk, agent):
    token = await tokens.issue(desk.gateway, agent, APPROVER)
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.AsyncClient(base_url=url_of(desk), headers=headers, trust_env=False, timeout=60)


class RemoteAgent(Product):
    """Commands on a machine that has only the API's address and a token."""

    def __init__(self, folder, url, token):
        super().__init__(folder, {"APPROVAL_BOT_API_URL": url, "APPROVAL_BOT_API_TOKEN": token})

    def __exit__(self, *_):
        super().__exit__()
        self.stop_senders()

    def senders(self):
        """The process ids of the background senders that its commands started."""
        locks = list(self.home.glob(f"inbox/outgoing/*/{SENDER_LOCK}"))
        return [int(wait_until(lock.read_text)) for lock in locks if _is_held(lock)]

    def stop_senders(self):
        for lock in self.home.glob(f"inbox/outgoing/*/{SENDER_LOCK}"):
            if _is_held(lock):
                os.kill(int(wait_until(lock.read_text)), signal.SIGKILL)
                wait_until(lambda lock=lock: not _is_held(lock))
            lock.unlink()


def _is_held(lock):
    with lock.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def git(folder, *arguments):
    identity = ("-c", "user.name=Colleague", "-c", "user.email=colleague@localhost")
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
    line = ["git", "-C", folder, *identity, *map(str, arguments)]
    return subprocess.run(line, env=env, check=True, capture_output=True, text=True).stdout.strip()


class GitRemote:
    """A bare repository, and another machine's clone of it."""

    def __init__(self, folder, branch="trunk"):
        self.path, self.clone, self.branch = folder / "remote.git", folder / "clone", branch
        git(folder, "init", "--bare", f"--initial-branch={branch}", self.path)
        git(folder, "clone", self.path, self.clone)

    def pull(self):
        git(self.clone, "pull", "--ff-only", "origin", self.branch)
        return self.clone

    def log(self, form="%s"):
        """Oldest first."""
        return git(self.path, "log", "--all", "--reverse", f"--format={form}").splitlines()

    def push(self, files):
        """Someone else's commit."""
        if self.log():
            self.pull()
        for path, text in files.items():
            (self.clone / path).parent.mkdir(parents=True, exist_ok=True)
            (self.clone / path).write_text(text)
        git(self.clone, "add", "--force", ".")
        git(self.clone, "commit", "-m", "By hand")
        git(self.clone, "push", "origin", f"HEAD:{self.branch}")

    def hook(self, name, script):
        path = self.path / "hooks" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path
