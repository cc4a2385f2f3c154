"""The one writer of the file from which hooks learn what was approved."""

import asyncio
import errno
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from approval_bot.capture.approved import view
from approval_bot.capture.projects import project_of, repository_of
from approval_bot.core.errors import Refused
from approval_bot.core.message import Link, say
from approval_bot.core.proposal import BOT
from approval_bot.core.target import Target, readers
from approval_bot.core.trouble import Area
from approval_bot.disk.files import explain, read_regular, write_whole
from approval_bot.gateway.context import Gateway
from approval_bot.store import boot_blocks, history, projects, stale_views

_RESTORED = "The file that tells hooks what you approved was changed outside the gate."
_REPLACED = (errno.EACCES, errno.ELOOP, errno.EISDIR, errno.ENXIO)


async def compiled(gateway: Gateway, targets: Sequence[Target]) -> dict[str, list[dict[str, Any]]]:
    """What these targets' hooks get. Each part's entries name their `targets` and `project`."""
    remembered, names = await projects.repositories(gateway.db), {one.name for one in targets}
    parts: dict[str, list[dict[str, Any]]] = {}
    for part, entries_of in gateway.features.hook_view.items():
        for entry in await entries_of(gateway):
            if reached := [name for name in entry.pop("targets") if name in names]:
                entry["agents"] = sorted(readers(reached, targets))
                if repository := _repository(entry["project"], remembered):
                    entry["repository"] = repository
                parts.setdefault(part, []).append(entry)
    return parts


def _repository(project: str, remembered: Mapping[str, str]) -> str:
    """By this a clone is known on a machine that lacks the project's own folder."""
    if not project or project_of(project) != project:
        return ""
    return repository_of(project) or remembered.get(project, "")


async def step(gateway: Gateway) -> bool:
    """Mend it if it is not as we left it, or if writing the rules' views has failed before it."""
    db, path = gateway.db, _path(gateway)
    written = await boot_blocks.written(db, path)
    lags = written and await stale_views.genes(db)
    problem = ""
    try:
        if lags or _text_at(path, len(written.encode())) != written:
            await write(gateway)
    except (Refused, OSError) as error:
        problem = explain(error)
    await gateway.troubles.record(Area.OTHER, "the hooks' file", problem)
    return False


async def write(gateway: Gateway) -> None:
    """Bring it up to date. An outside edit would reach agents unreviewed, so none is kept."""
    db, path = gateway.db, _path(gateway)
    async with gateway.lock("hook-view"):
        # An agent on another machine may have the name of one here.
        parts = await compiled(gateway, [one for one in await gateway.targets() if not one.afar])
        wanted = json.dumps(parts, ensure_ascii=False) if parts else ""
        written, cut_short = (
            await boot_blocks.written(db, path),
            await boot_blocks.cut_short(db, path),
        )
        found = await asyncio.to_thread(_text_at, path, len((wanted + written).encode()))
        if found == wanted == written and not cut_short:
            return
        if not cut_short:
            await boot_blocks.begin_write(db, path)
        await asyncio.to_thread(_put, path, wanted)
        async with db.transaction():
            await boot_blocks.end_write(db, path, wanted)
            if found not in (written, wanted) and not cut_short:
                await history.record(db, gateway.now(), None, "reverted", BOT, str(path))
                await gateway.post(say(f"⚠️ {_RESTORED} It has been put back. ", Link("installed")))


def _path(gateway: Gateway) -> Path:
    return Path(view.path_in(str(gateway.settings.inbox)))


def _text_at(path: Path, limit: int) -> str | None:
    """Empty if there is no file, and None if what is there cannot be ours."""
    try:
        return read_regular(path, limit)[0].decode(errors="replace") or None
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except Refused:
        return None
    except OSError as error:
        if error.errno not in _REPLACED:
            raise  # A disk that fails is no sign that anyone changed the file.
        return None


def _put(path: Path, text: str) -> None:
    if text:
        write_whole(path, text.encode())
    else:
        path.unlink(missing_ok=True)
