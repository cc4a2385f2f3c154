"""Approved rules that stay in a boot file as ordinary text, once its host is disconnected."""

import re
from collections.abc import Sequence
from pathlib import Path

from approval_bot.capture.approved import project_rules, view
from approval_bot.core import boot_block
from approval_bot.core.target import Site, Target
from approval_bot.disk.files import edit_text
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files, room
from approval_bot.hosts.documents import text_of

_HEADING = "Rules that were approved earlier:"
_LEFT = re.compile(rf"({_HEADING}\r?\n)((?:- .*\n)*)(\r?\n)?".encode())


async def lines_for(gateway: Gateway, target: Target) -> list[str]:
    """A project's rules too, labelled, since the hook that gave them goes."""
    blocks = (await room.of(gateway)).blocks(target)
    return [boot_block.line(gene) for block in blocks for gene in block.included]


def lines_synced(site: Site, inbox: Path) -> list[str]:
    """As its block and its hook have them, where there is no database to ask."""
    text = text_of(site.boot_file)
    start, end = boot_block.find(text, str(site.boot_file)) or (0, 0)
    hooked = view.entries(str(inbox), project_rules.PART, site.agent)
    blocks = [(text[start:end], ""), *((one["text"], one["project"]) for one in hooked)]
    return [line for block, project in blocks for line in boot_block.lines_in(block, project)]


def leave(boot_file: Path, lines: Sequence[str]) -> None:
    """They go where the block was, at the top."""
    gene_files.put_block(boot_file, "\n".join([_HEADING, *lines, "", ""]))


async def take_back(gateway: Gateway, target: Target) -> None:
    """The block is coming back. A line that the user has changed since is theirs, and stays."""
    if _HEADING not in text_of(target.boot_file):
        return
    ours = {line.encode() for line in await lines_for(gateway, target)}

    def without_ours(left: re.Match[bytes]) -> bytes:
        theirs = [line for line in left[2].splitlines(keepends=True) if line.rstrip() not in ours]
        return b"".join([left[1], *theirs, left[3] or b""]) if theirs else b""

    async with gateway.lock("gene-files"):
        edit_text(target.boot_file, lambda data: _LEFT.sub(without_ours, data))
