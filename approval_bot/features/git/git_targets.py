"""A target that is a git repository. Installs go to a copy in the home, and each owes a commit."""

import asyncio
import re
import shutil
from dataclasses import replace

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.proposal import BOT, Install, Proposal, Step
from approval_bot.core.target import GitBranch, Target
from approval_bot.core.trouble import Area
from approval_bot.disk.files import expanded
from approval_bot.disk.git import Repository
from approval_bot.features.git import views as view
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files
from approval_bot.store import (
    boot_blocks,
    git_changes,
    git_remotes,
    history,
    installs,
    proposals,
)
from approval_bot.store.git_changes import Change

SKILLS, BOOT_FILE = "skills", "GENES.md"
_BRANCH = re.compile(r"\w[\w-]*(?:[./]\w[\w-]*)*", re.ASCII)


def repository(gateway: Gateway, name: str, url: str) -> Repository:
    return Repository(gateway.settings.home / "git" / name / "repository.git", url)


def push_subject(target: str) -> str:
    return f"the push to {target}"


async def every(gateway: Gateway) -> list[Target]:
    return [target for target in await gateway.targets() if target.git]


async def prepare(gateway: Gateway, target: Target, address: str) -> Target:
    """Copy `URL` or `URL#BRANCH`. What it holds is the baseline. The caller saves the target."""
    name, (url, branch) = target.name, _read_address(address)
    if any(other.name == name for other in await gateway.targets()):
        raise Refused(f"There is a target named {name} already.", "Remove it first.")
    remote = repository(gateway, name, url)
    copy = remote.folder.with_name("copy")
    async with gateway.lock(f"git-{name}"):
        main = await remote.create()
        branch = branch or main
        tip = await remote.fetch(branch)
        await asyncio.to_thread(shutil.rmtree, copy, ignore_errors=True)
        copy.mkdir()
        if tip:
            await remote.check_out(tip, copy)
    async with gateway.db.transaction():
        await git_remotes.start(gateway.db, name, tip)
        await boot_blocks.forget(gateway.db, copy / BOOT_FILE)
    git = GitBranch(url, branch)
    return replace(target, skills_dir=copy / SKILLS, boot_file=copy / BOOT_FILE, git=git)


def _read_address(address: str) -> tuple[str, str]:
    url, _, branch = address.strip().partition("#")
    if re.match(r"https?://[^/]*@|\w+://[^/]*:[^/]*@", url):
        raise Refused(
            "The address holds a password or a token, which would be stored and shown.",
            "Give the bot's account an SSH key or a git credential helper instead.",
        )
    if not url or (branch and not _BRANCH.fullmatch(branch)):
        raise Refused(f"{address[:200]!r} is not a repository.", "Give URL or URL#BRANCH.")
    is_local = ":" not in url.partition("/")[0]
    return str(expanded(url).absolute()) if is_local else url, branch


async def owe_commit(
    gateway: Gateway, proposal: Proposal, target: Target, install: Install
) -> None:
    """In the transaction that records an install or an undo. It runs no git."""
    if not target.git:
        return
    if not (commit := gateway.features.kinds[proposal.kind].commit(proposal, target, install)):
        return
    undone = install.step is Step.UNDOING
    entries = reversed(await history.of(gateway.db, proposal.id))
    causes = ("undone" if undone else "approved", history.REDIRECTED)
    decision = next(entry for entry in entries if entry.action in causes)
    message = view.commit_message(commit.verb, proposal, decision, undone=undone)
    about = (target.name, proposal.id, gateway.now(), decision.who, message)
    if commit.folder:
        path = f"{SKILLS}/{commit.folder}"
        await git_changes.add(gateway.db, Change(*about, path, commit.bundle))
    else:
        block = (await gene_files.block_of(gateway, target)).text
        await _owe_block(gateway, Change(*about, BOOT_FILE, block=block))
    await proposals.touch(gateway.db, proposal.id)


async def follow_rules(gateway: Gateway, target: Target) -> None:
    """Owe a commit when the block has changed with no install, as when a gene is resolved."""
    db, now = gateway.db, gateway.now()
    async with db.transaction():
        block = (await gene_files.block_of(gateway, target)).text
        if block == await git_remotes.block(db, target.name):
            return
        # An install that is under way will make the commit, in its approver's name.
        for step in (Step.WAITING, Step.UNDOING):
            if any(
                i.target == target.name and not i.held_up for i in await installs.at_step(db, step)
            ):
                return
        change = Change(
            target.name, None, now, BOT.name, view.RULES_CHANGED, BOOT_FILE, block=block
        )
        await _owe_block(gateway, change)


async def _owe_block(gateway: Gateway, change: Change) -> None:
    await git_changes.add(gateway.db, change)
    await git_remotes.set_block(gateway.db, change.target, change.block or "")


async def card_lines(gateway: Gateway, proposal: Proposal) -> Message | None:
    lines = [
        view.not_pushed(name, await gateway.troubles.of(Area.OTHER, push_subject(name)))
        for name in await git_changes.targets_owed(gateway.db, proposal.id)
    ]
    return Message(tuple(lines)) if lines else None
