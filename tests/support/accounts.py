"""Real accounts, as numeric ids that root switches to, laid out by deploy/install.sh.

Everything is in one scratch folder. The machine's own accounts and folders are not touched.
"""

import grp
import os
import pwd
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.process import CHECKOUT, Product

_NOT_NEEDED = ("site-packages", "test", "config-*", "idlelib", "playwright", "mypy*", "llama*")


def _unused_ids(count):
    taken = {user.pw_uid for user in pwd.getpwall()} | {group.gr_gid for group in grp.getgrall()}
    return [number for number in range(60_100, 60_500) if number not in taken][:count]


def _is_public(path):
    path = Path(path).resolve()
    return all(each.stat().st_mode & 0o001 for each in (path, *path.parents))


def _copy(source, destination):
    shutil.copytree(source, destination, ignore=shutil.ignore_patterns(*_NOT_NEEDED))
    subprocess.run(["chmod", "-R", "a+rX", destination], check=True)
    return destination


def _public_python(folder):
    """This interpreter and its packages, copied if other accounts cannot reach them."""
    python, base = Path(sys.executable).resolve(), Path(sys.base_prefix).resolve()
    packages, env = Path(sysconfig.get_path("purelib")), {}
    if not _is_public(python):
        library = Path(sysconfig.get_path("stdlib")).resolve()
        copied = _copy(library, folder / library.relative_to(base))
        for shared in library.parent.glob("lib*.so*"):
            shutil.copy(shared, copied.parent)
        python = shutil.copy(python, folder / "python")
        env = {"PYTHONHOME": str(folder), "LD_LIBRARY_PATH": str(copied.parent)}
    if not _is_public(packages):
        packages = _copy(packages, folder / "packages")
    _copy(CHECKOUT / "approval_bot", folder / "source" / "approval_bot")
    return python, {**env, "PYTHONPATH": f"{folder / 'source'}:{packages}"}


class Account(Product):
    """`run` is the product's command under this account, and `shell` a line of its shell."""

    def __init__(self, machine, uid, groups, env):
        folder = machine.root / "home" / str(uid)
        member = f"--groups={','.join(map(str, groups))}" if groups else "--clear-groups"
        self.uid, self._become = uid, ("setpriv", f"--reuid={uid}", f"--regid={uid}", member)
        command = (*self._become, machine.python, "-m", "approval_bot")
        super().__init__(folder, {**machine.env, **env}, command)
        if "APPROVAL_BOT_HOME" not in env:
            del self.env["APPROVAL_BOT_HOME"]
        for path in (folder, folder / "user"):
            os.chown(path, uid, uid)

    def shell(self, line, *arguments):
        words = [*self._become, "sh", "-ec", line, "sh", *map(str, arguments)]
        env = {"PATH": os.defpath, "LC_ALL": "C"}
        return subprocess.run(words, env=env, cwd=self.folder, capture_output=True, text=True)


class Machine:
    def __init__(self, root):
        self.root = root
        self.home, self.inbox = root / "var/lib/approval-bot", root / "var/spool/approval-bot"
        self.served, self.token = (
            root / "srv/approval-bot",
            root / "etc/approval-bot/telegram-token",
        )
        self._bot, self._group, *self._free = _unused_ids(5)
        self.python, env = _public_python(root / "opt")
        self.env = {**env, "APPROVAL_BOT_INBOX": str(self.inbox)}
        # Listed beforehand, so that they get ids that no account of this machine has.
        bot, etc = self._bot, root / "etc"
        etc.mkdir()
        (etc / "passwd").write_text(f"root:x:0:0::/:\napproval-bot:x:{bot}:{bot}::/:\n")
        groups = f"root:x:0:\napproval-bot:x:{bot}:\napproval-agents:x:{self._group}:\n"
        (etc / "group").write_text(groups)
        install(root)

    def bot(self, env):
        """With the groups that the installer gave it, and the token in its file."""
        env = dict(env)
        self.token.write_text(env.pop("APPROVAL_BOT_TELEGRAM_TOKEN"))
        env |= {
            "APPROVAL_BOT_HOME": str(self.home),
            "APPROVAL_BOT_TELEGRAM_TOKEN_FILE": str(self.token),
            "APPROVAL_BOT_SKILLS_DIR": str(self.served / "skills"),
            "APPROVAL_BOT_BOOT_FILE": str(self.served / "GENES.md"),
        }
        rows = [line.split(":") for line in (self.root / "etc/group").read_text().splitlines()]
        return Account(self, self._bot, [row[2] for row in rows if "approval-bot" in row[3]], env)

    def account(self, *, is_agent=True):
        return Account(self, self._free.pop(), [self._group] if is_agent else [], {})


def install(root):
    env = {"PATH": os.environ["PATH"], "DESTDIR": str(root)}
    subprocess.run(["sh", CHECKOUT / "deploy/install.sh"], env=env, check=True)


@contextmanager
def scratch_machine():
    """Not under pytest's own folder, which only its owner can enter."""
    umask = os.umask(0o022)
    try:
        with tempfile.TemporaryDirectory(prefix="approval-bot-", dir="/tmp") as folder:
            os.chmod(folder, 0o755)
            yield Machine(Path(folder))
    finally:
        os.umask(umask)
