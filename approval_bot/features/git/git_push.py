"""Make the commits that git targets are owed, on top of what the remote has, and push them."""

import asyncio
import time
from dataclasses import dataclass, field, replace

from approval_bot.core import boot_block
from approval_bot.core.bundle import File
from approval_bot.core.errors import Refused
from approval_bot.core.route import Check
from approval_bot.core.target import Target
from approval_bot.core.times.backoff import pause_after
from approval_bot.core.trouble import Area
from approval_bot.disk.files import explain
from approval_bot.disk.git import Commit, Repository
from approval_bot.features.git import git_targets
from approval_bot.features.git import views as view
from approval_bot.features.git.git_targets import BOOT_FILE, SKILLS
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.runtime import children
from approval_bot.store import bundles, git_changes, git_remotes, proposals
from approval_bot.store.git_changes import Change

FIRST_PAUSE, LONGEST_PAUSE = 2.0, 300.0
LOOK_EVERY = 3600
"""Seconds between looks for other people's commits."""
AT_ONCE = 10


@dataclass
class Pusher:
    """The worker. After a failure, it leaves that target alone for longer each time."""

    _failures: dict[str, int] = field(default_factory=dict)
    _tried: dict[str, float] = field(default_factory=dict)

    async def step(self, gateway: Gateway) -> bool:
        targets = await git_targets.every(gateway)
        for gone in self._failures.keys() - {target.name for target in targets}:
            del self._failures[gone]
            await gateway.troubles.clear(Area.OTHER, git_targets.push_subject(gone))
        await asyncio.gather(*(self._visit(gateway, target) for target in targets))
        return False

    def next_retry(self) -> float | None:
        return FIRST_PAUSE if self._failures else None

    def _pause(self, name: str) -> float:
        return pause_after(self._failures[name], FIRST_PAUSE, LONGEST_PAUSE)

    async def _visit(self, gateway: Gateway, target: Target) -> None:
        name = target.name
        await git_targets.follow_rules(gateway, target)
        owed = await git_changes.owed(gateway.db, name, 1)
        wait = self._pause(name) if name in self._failures else 0 if owed else LOOK_EVERY
        if name in self._tried and time.monotonic() - self._tried[name] < wait:
            return
        if await push(gateway, target):
            self._failures[name] = self._failures.get(name, 0) + 1
        else:
            self._failures.pop(name, None)
        self._tried[name] = time.monotonic()


async def push_owed(gateway: Gateway) -> None:
    """One try, for a command that has no running bot to leave it to."""
    for target in await git_targets.every(gateway):
        await git_targets.follow_rules(gateway, target)
        if await git_changes.owed(gateway.db, target.name, 1):
            await push(gateway, target)


async def checks(gateway: Gateway) -> list[Check]:
    causes = {t.name: await push(gateway, t) for t in await git_targets.every(gateway)}
    return [Check(f"repository of {name}", not why, *_split(why)) for name, why in causes.items()]


def _split(refusal: Refused | None) -> tuple[str, ...]:
    return (refusal.cause, refusal.remedy) if refusal else ()


async def push(gateway: Gateway, target: Target) -> Refused | None:
    """Push all that is owed. A failure is noted for the cards and the digest, and returned."""
    failure = None
    async with gateway.lock(f"git-{target.name}"):
        try:
            await _push(gateway, target)
        except Refused as refusal:
            failure = refusal
        except OSError as error:
            failure = Refused(explain(error), "Check the free space in the home.")
    what, cause = git_targets.push_subject(target.name), str(failure or "")
    async with gateway.db.transaction():
        # git's words can differ at each try, and are not worth an edit of every card.
        if cause and not await gateway.troubles.of(Area.OTHER, what):
            await git_changes.touch_cards(gateway.db, target.name)
        await gateway.troubles.record(Area.OTHER, what, cause)
    return failure


async def _push(gateway: Gateway, target: Target) -> None:
    assert target.git
    db, name, place = gateway.db, target.name, target.git
    remote = git_targets.repository(gateway, name, place.url)
    tip = await remote.fetch(place.branch)
    # A push can succeed and its answer be lost.
    landed = {
        number: change
        for number, change in (await git_changes.owed(db, name, AT_ONCE)).items()
        if tip and change.attempt and await remote.contains(tip, change.attempt)
    }
    if landed:
        await _pushed(gateway, name, landed, landed[max(landed)].attempt)
    await _notice_others(gateway, name, remote, tip)
    while changes := await git_changes.owed(db, name, AT_ONCE):
        is_large = any([await bundles.is_large_one(db, c.bundle) for c in changes.values()])
        made = await children.call_if(is_large, gateway, _commit_all, remote, tip, changes)
        await git_changes.note_attempt(db, dict(zip(changes, made, strict=True)))
        await remote.push(tip := made[-1], place.branch)
        await _pushed(gateway, name, changes, tip)


async def _commit_all(
    gateway: Gateway, remote: Repository, tip: str | None, changes: dict[int, Change]
) -> list[str]:
    boot = await remote.read(tip, BOOT_FILE) if tip else b""
    return await remote.commit(tip, [await _commit(gateway, c, boot) for c in changes.values()])


async def _commit(gateway: Gateway, change: Change, boot: bytes) -> Commit:
    if change.block is None:
        bundle = await bundles.find(gateway.db, change.bundle) or ()
        files = tuple(replace(file, path=f"{change.path}/{file.path}") for file in bundle)
    else:
        files = (File(change.path, boot_block.splice_bytes(boot, change.block, change.path)),)
    return Commit(change.author, change.at, change.message, change.path, files)


async def _pushed(gateway: Gateway, name: str, changes: dict[int, Change], tip: str | None) -> None:
    db = gateway.db
    async with db.transaction():
        await git_changes.drop(db, changes)
        await git_remotes.set_tip(db, name, tip)
        for proposal in {change.proposal for change in changes.values() if change.proposal}:
            await proposals.touch(db, proposal)


async def _notice_others(gateway: Gateway, name: str, remote: Repository, tip: str | None) -> None:
    seen = await git_remotes.tip(gateway.db, name)
    if tip is None or tip == seen:
        return
    paths = await remote.changed(seen, tip, (SKILLS, BOOT_FILE))
    async with gateway.db.transaction():
        await git_remotes.set_tip(gateway.db, name, tip)
        if paths:
            await gateway.post(view.changed_by_others(name, paths))
