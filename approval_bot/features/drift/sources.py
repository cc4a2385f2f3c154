"""Where a change came from. A source is named only if it accounts for the bytes that were read."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from approval_bot import hosts
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.surroundings.places import Sort
from approval_bot.disk.programs import Program, environment
from approval_bot.disk.snapshots import UNREAD, VERSION
from approval_bot.features.drift.survey import Ground
from approval_bot.hosts.surroundings import surroundings_of
from approval_bot.store.drifts import Channel, Source

_MANIFESTS = (".claude-plugin/plugin.json", "package.json", "openclaw.plugin.json", "plugin.yaml")
_VERSION = re.compile(r"""(?:^version|"version") *: *["']?([^"'\s,]+)""", re.MULTILINE)
_LONGEST_GIT = 20


async def source_of(path: Path, ground: Ground, before: Bundle, after: Bundle) -> Source | None:
    if ground.sort is Sort.PLUGIN and (version := _version(after)) not in ("", _version(before)):
        return Source(Channel.PLUGIN, f"plugin {path}", path.name, version)
    is_skill, surroundings = ground.sort is Sort.SKILL, surroundings_of(ground.target)
    if is_skill and after and (package := surroundings.package(path, before, after)):
        if package.name:
            return Source(Channel.PACKAGE, f"package {package.name}", package.name, package.version)
        host = hosts.named(ground.target.host)
        return Source(Channel.HOST, f"host {host.name}", host.title)
    if ground.sort in (Sort.SKILL, Sort.PLUGIN):
        return await _commit(path, before, after)
    return await _commit(path.parent, before, after) if ground.sort is Sort.INSTRUCTIONS else None


def _version(plugin: Bundle) -> str:
    if note := plugin.get(VERSION):
        return note.data.decode()
    manifests = (file.text or "" for name in _MANIFESTS if (file := plugin.get(name)))
    return next((found[1] for text in manifests if (found := _VERSION.search(text))), "")


async def _commit(folder: Path, before: Bundle, after: Bundle) -> Source | None:
    """The last commit, if every file that changed is exactly as it is there."""
    top = next((one for one in (folder, *folder.parents) if os.path.exists(one / ".git")), None)
    old, new = ({file.path: file for file in bundle} for bundle in (before, after))
    changed = {name for name in old | new if old.get(name) != new.get(name)}
    if top is None or changed & {UNREAD, VERSION}:
        return None
    files = {str((folder / name).relative_to(top)): new.get(name) for name in changed}
    scope = next(iter(files)) if len(files) == 1 else str(folder.relative_to(top))
    listed = (await _git(top, "ls-tree", "-r", "-z", "HEAD", "--", scope)).split("\0")[:-1]
    blobs = {row.partition("\t")[2]: row.split()[2] for row in listed}
    if not all(_matches(file, blobs.get(name)) for name, file in files.items()):
        return None
    last = ("log", "-1", "--no-show-signature")
    moved = await _git(top, *last, "--walk-reflogs", "--format=%gs")
    is_checkout = moved.startswith("checkout")
    if not (subject := await _git(top, *last, "--format=%s", "--", scope)) and not is_checkout:
        return None
    channel = Channel.PULL if moved.startswith("pull") else Channel.COMMIT
    channel = Channel.CHECKOUT if is_checkout else channel
    return Source(channel, f"git {top}", top.name, subject.strip()[:200])


def _matches(file: File | None, blob: str | None) -> bool:
    if file is None or blob is None:
        return file is None and blob is None
    algorithm = "sha1" if len(blob) == 40 else "sha256"
    return any(
        hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data)).hexdigest() == blob
        for data in (file.data, file.data.replace(b"\r\n", b"\n"))
    )


async def _git(top: Path, *arguments: str) -> str:
    """Empty if it fails. Agents can write a repository's settings, so nothing here runs a program
    that those name, as `git status` or a fetch would."""
    safely = ("--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never")
    env = {"PATH": os.defpath, **environment(os.environ)}
    env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
    with suppress(OSError):
        ended = await Program(("git", *safely, "-C", str(top), *arguments), env).run(_LONGEST_GIT)
        return "" if ended.code else ended.out.decode(errors="replace")
    return ""
