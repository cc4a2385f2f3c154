"""A bare copy of a remote repository, in which commits are made straight from bytes.

With no work tree, no ignore file, filter or merge can come between what was reviewed and what is
pushed, and a crash leaves nothing to repair.
"""

import asyncio
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from approval_bot.core.bundle import File
from approval_bot.core.errors import Refused
from approval_bot.disk.programs import NETWORK, Program, environment
from approval_bot.text.redact import redact

LONGEST_RUN = 120
_THEIRS, _OURS = "refs/approval-bot/theirs", "refs/approval-bot/ours"
_EMAIL = "approval-bot@localhost"
# What git needs to reach a remote. Helpers that it runs get none of our secrets.
_KEPT = (
    *(*NETWORK, "FTP_PROXY", "SSL_CERT_DIR", "XDG_CONFIG_HOME", "SSH_AUTH_SOCK"),
    *("GIT_SSH", "GIT_SSH_COMMAND", "GIT_ASKPASS", "GIT_SSL_CAINFO", "GIT_CONFIG_GLOBAL"),
)


@dataclass(frozen=True)
class Commit:
    """It replaces all that is at or under `path` with `files`, whose paths start at the root."""

    author: str
    at: datetime
    message: str
    path: str
    files: tuple[File, ...]


@dataclass(frozen=True)
class Repository:
    folder: Path
    url: str

    async def create(self) -> str:
        """Clone it afresh. Gives the remote's main branch."""
        await asyncio.to_thread(shutil.rmtree, self.folder, ignore_errors=True)
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        await _git("clone", "--bare", "--no-local", "--quiet", "--", self.url, str(self.folder))
        return (await self._run("symbolic-ref", "--short", "HEAD")).decode().strip()

    async def fetch(self, branch: str) -> str | None:
        """The branch's last commit, if it has one. The caller keeps other users of the copy out."""
        if not await self._succeeds("fsck", "--connectivity-only", "--no-dangling"):
            await self.create()
        for left_by_a_crash in (self.folder / "refs").rglob("*.lock"):
            left_by_a_crash.unlink()
        ref = f"refs/heads/{branch}"
        if not await self._run("ls-remote", "--", self.url, ref):
            return None
        await self._run("fetch", "--quiet", "--no-tags", "--", self.url, f"+{ref}:{_THEIRS}")
        return (await self._run("rev-parse", _THEIRS)).decode().strip()

    async def contains(self, tip: str, commit: str) -> bool:
        return await self._succeeds("merge-base", "--is-ancestor", commit, tip)

    async def read(self, tip: str, path: str) -> bytes:
        """Empty if there is no such file."""
        listed = await self._run("ls-tree", tip, "--", path)
        return await self._run("cat-file", "blob", f"{tip}:{path}") if listed else b""

    async def changed(self, old: str | None, new: str, paths: Sequence[str]) -> list[str]:
        """The files under `paths` that differ, or all of them if `old` is not known."""
        known = old and await self._succeeds("cat-file", "-e", old)
        command, *trees = ("diff-tree", old, new) if old and known else ("ls-tree", new)
        names = await self._run(command, "-r", "-z", "--name-only", *trees, "--", *paths)
        return names.decode(errors="replace").split("\0")[:-1]

    async def check_out(self, tip: str, folder: Path) -> None:
        """Write the commit's exact bytes into an empty folder, with links as plain files."""
        (self.folder / "info").mkdir(exist_ok=True)
        (self.folder / "info" / "attributes").write_text("* -text -filter -ident\n")
        options = ("-c", "core.symlinks=false", f"--work-tree={folder}")
        await self._run(*options, "read-tree", "--reset", "-u", tip)

    async def commit(self, parent: str | None, commits: Sequence[Commit]) -> list[str]:
        """Their ids, which are the same whenever the same is asked."""
        stream = b"".join(_import_stream(parent, commits))
        return (await self._run("fast-import", "--quiet", "--force", given=stream)).decode().split()

    async def push(self, commit: str, branch: str) -> None:
        await self._run("push", "--quiet", "--", self.url, f"{commit}:refs/heads/{branch}")

    async def _run(self, *arguments: str, given: bytes = b"") -> bytes:
        return await _git(f"--git-dir={self.folder}", *arguments, given=given)

    async def _succeeds(self, *arguments: str) -> bool:
        try:
            await self._run(*arguments)
        except Refused:
            return False
        return True


def _import_stream(parent: str | None, commits: Sequence[Commit]) -> Iterator[bytes]:
    def data(content: bytes) -> bytes:
        return b"data %d\n%b\n" % (len(content), content)

    def quoted(path: str) -> str:
        return '"' + "".join(f"\\{byte:03o}" for byte in path.encode()) + '"'

    yield f"reset {_OURS}\n{f'from {parent}' if parent else ''}\n".encode()
    for mark, commit in enumerate(commits, 1):
        author = " ".join(re.sub(r"[<>\0]", " ", commit.author).split())
        signature = f"<{_EMAIL}> {int(commit.at.timestamp())} +0000"
        yield f"commit {_OURS}\nmark :{mark}\nauthor {author} {signature}\n".encode()
        yield f"committer approval-bot {signature}\n".encode()
        yield data(commit.message.encode())
        yield f"D {quoted(commit.path)}\n".encode()
        for file in commit.files:
            yield f"M {755 if file.executable else 644} inline {quoted(file.path)}\n".encode()
            yield data(file.data)
        yield f"\nget-mark :{mark}\n".encode()


async def _git(*arguments: str, given: bytes = b"") -> bytes:
    env = {"PATH": os.defpath, **environment(os.environ, *_KEPT)}
    env |= {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    git = Program(("git", "-c", "gc.autoDetach=false", *arguments), env)
    try:
        ended = await git.run(LONGEST_RUN, given)
    except FileNotFoundError:
        raise Refused("git is not on the bot's PATH.", "Install it.") from None
    except TimeoutError:
        raise Refused(f"git did not finish in {LONGEST_RUN} s.", "Check the network.") from None
    if ended.code:
        said = " ".join(" ".join(ended.err.decode(errors="replace").splitlines()[:2]).split())
        raise Refused(
            f"git says: {redact(said)[:300]}",
            "Check the address, and that the bot's account may push there.",
        )
    return ended.out
