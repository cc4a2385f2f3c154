"""The loop's jobs, and where their slow steps run. `steps` is imported only by who runs one."""

import json
import os
from collections.abc import Awaitable, Callable
from datetime import time
from functools import partial
from pathlib import Path
from typing import Any

from approval_bot.capture import journal
from approval_bot.core.proposal import Status
from approval_bot.core.times.schedule import DAY, SUNDAY
from approval_bot.features.learning.settings import Learning, Sources
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Job, Named
from approval_bot.gateway.runtime import children, queues
from approval_bot.store import events, genes, home, old_genes, patterns, proposals

NIGHTLY = time(3, 30)
_PERFORM = Named("features.learning.steps:perform")

Runner = Callable[..., Awaitable[Any]]


async def apart(gateway: Gateway, step: str) -> Any:
    """For the bot: as a task, in a child process."""
    return json.loads(await queues.complete(gateway, step, "scheduled"))


async def here(gateway: Gateway, step: str, *arguments: Any) -> Any:
    """For a command: in this process, unless that would read hosts' files beside a secret."""
    reads = step == "ingest" or (step == "replay" and await configured_sources(gateway))
    if reads and gateway.settings.secret_values():
        return await children.call_with_gateway(gateway, _PERFORM, step, *arguments)
    return await _PERFORM(gateway, step, *arguments)


def nightly(run: Runner) -> list[Job]:
    return [
        Job("failure-replay", NIGHTLY, partial(_replay, run)),
        Job("skill-harvester", NIGHTLY, partial(_harvest, run), needs="failure-replay"),
    ]


async def _replay(run: Runner, gateway: Gateway) -> str:
    found = {"patterns": 0, "signals": 0}
    captured = any((gateway.settings.inbox / journal.FOLDER).glob("*"))
    if captured or await patterns.exist(gateway.db) or await configured_sources(gateway):
        found = await run(gateway, "replay")
    return "{patterns} failure patterns found, {signals} signal actions".format(**found)


async def _harvest(run: Runner, gateway: Gateway) -> str:
    db, found = gateway.db, {"proposals": 0, "resolutions": 0}
    long_ago = gateway.now() - gateway.settings.group(Learning).retire_after_days * DAY
    old = any(gene.in_force and gene.promoted_at <= long_ago for gene in await genes.every(db))
    if old or await patterns.exist(db) or await old_genes.every(db):
        found = await run(gateway, "harvest")
    return "{proposals} skill proposals, {resolutions} signal resolutions".format(**found)


async def weekly(gateway: Gateway) -> str:
    db, now = gateway.db, gateway.now()
    decided = await proposals.decided_since(db, now - 7 * DAY)
    if not (
        decided.keys() - {Status.WITHDRAWN} or await patterns.exist(db) or await genes.every(db)
    ):
        return "nothing to report"
    written = await apart(gateway, "weekly-report")
    await home.set_weekly_report(db, home.WeeklyReport(written["path"], written["summary"], now))
    return f"wrote {Path(written['path']).name}"


WEEKLY = Job("weekly-report", time(4), weekly, SUNDAY)


async def configured_sources(gateway: Gateway) -> list[tuple[Path, str]]:
    """What the nightly run reads, each with the name of its agent if the files do not say."""
    settings = gateway.settings
    old = [settings.learning_dir / name for name in ("events.jsonl", "genes.json", "capsules.json")]
    # Alone, genes.json is only our own view.
    found = [(path, "") for path in old if path.exists() and old[0].exists()]
    found += [(path, "") for path in settings.learning_dir.glob("capsules.json.original-*")]
    found += [(Path(path), "") for path in settings.group(Sources).learn_from]
    for target in await gateway.targets():
        agent = next(iter(target.agents), "")
        # A host makes its transcript folder with its first session.
        found += [(path, agent) for path in target.transcripts if path.exists()]
        found += [(path, "") for path in target.learnings if path.exists()]
    # One agent session of a database is `PATH#SESSION`.
    for source, agent in await events.to_read_again(gateway.db):
        path = Path(source if os.path.exists(source) else source.rpartition("#")[0])
        if os.path.isfile(path) and not any(
            path.is_relative_to(known.resolve()) for known, _ in found
        ):
            found.append((path, agent))
    return found
