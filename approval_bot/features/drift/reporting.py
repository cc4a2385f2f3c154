"""Decide what each change deserves: a message, a place among the memories, or a digest line."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from approval_bot.core.bundle import Bundle
from approval_bot.core.naming import new_id
from approval_bot.core.surroundings.places import Sort
from approval_bot.core.times.schedule import DAY
from approval_bot.disk import snapshots
from approval_bot.features.drift import alarms, ledger, memories, notices, reading
from approval_bot.features.drift.sources import source_of
from approval_bot.features.drift.survey import Ground, Survey, Surveyor
from approval_bot.features.drift.views import BeforeAndAfter
from approval_bot.gateway.context import Gateway
from approval_bot.hosts.surroundings import surroundings_of
from approval_bot.store import bundles, drifts, genes, watched
from approval_bot.store.drifts import Drift, Remedy
from approval_bot.store.watched import Watched


async def read_and_report(gateway: Gateway) -> None:
    async with gateway.lock("drift"):
        survey = await Surveyor().take(gateway)
        if not await ledger.needs_reading(gateway, survey):
            return
        changes = await reading.catch_up(gateway, survey)
        new, stale = await ledger.differences(gateway, survey)
        if await ledger.is_installing(gateway):
            return
        by_source: dict[str, list[Drift]] = {}
        for (path, is_block), state in new.items():
            change = await _examine(gateway, _ground(survey, path, is_block), path, state)
            drift = change.drift
            if path in changes.suspect:  # There is no earlier version to go back to.
                drift = replace(drift, source=None, remedy=drift.remedy and Remedy.SWITCH_OFF)
            if await _needs_decision(gateway, change):
                by_source.setdefault(drift.source.key if drift.source else "", []).append(drift)
            else:
                await _note(gateway, change)
        replaced = {(one.path, one.is_block) for some in by_source.values() for one in some}
        async with gateway.db.transaction():
            gone = [told for told in stale if (told.path, told.is_block) not in replaced]
            await notices.close(gateway, gone, "no longer there")
            await memories.close_those_gone(gateway)
        for together in by_source.values():
            await _tell(gateway, together, stale)
        await watched.stamp(gateway.db, changes.unstamped)


def _ground(survey: Survey, path: str, is_block: bool) -> Ground:
    if is_block:
        return Ground(path, Sort.BLOCK, survey.boot_files[os.path.realpath(path)][0])
    ground = survey.ground_of(path)
    assert ground
    return ground


async def _examine(gateway: Gateway, ground: Ground, path: str, state: Watched) -> BeforeAndAfter:
    before = await bundles.find(gateway.db, state.accepted) or Bundle()
    after = await bundles.find(gateway.db, state.seen) or Bundle()
    project, found = ground.project, alarms.warnings(before, after)
    if ground.sort is Sort.MEMORY:
        project = surroundings_of(ground.target).project_of_memory(path) or project
    elif ground.sort is Sort.INSTRUCTIONS:
        rules = await genes.in_force(gateway.db)
        found += alarms.contradictions(alarms.added_passages(before, after), rules, project)
    drift = Drift(
        id=new_id(),
        target=ground.target.name,
        path=path,
        sort=ground.sort,
        before=state.accepted,
        after=state.seen,
        at=gateway.now(),
        project=project,
        remedy=_remedy(Path(path), ground.sort, before, after),
        source=await source_of(Path(path), ground, before, after),
        alarms=found,
    )
    return BeforeAndAfter(drift, before, after)


def _remedy(path: Path, sort: Sort, before: Bundle, after: Bundle) -> Remedy:
    if not os.access(next(filter(os.path.exists, path.parents)), os.W_OK):
        return Remedy.NONE
    if sort is Sort.BLOCK:
        damaged = any(block and not snapshots.block_text(block) for block in (before, after))
        return Remedy.NONE if damaged else Remedy.REVERT
    if sort is not Sort.PLUGIN and snapshots.is_restorable(before):
        return Remedy.REVERT
    return Remedy.SWITCH_OFF if after else Remedy.NONE


async def _needs_decision(gateway: Gateway, change: BeforeAndAfter) -> bool:
    db, drift = gateway.db, change.drift
    if drift.alarms or drift.is_block:
        return True
    if drift.sort not in (Sort.SKILL, Sort.PLUGIN):
        return False
    if drift.sort is Sort.PLUGIN:
        touched = {file.path for file in set(change.before) ^ set(change.after)}
        if not change.after or touched == {snapshots.VERSION}:
            return False
    if drift.source is None:
        return True
    # Going to and fro between branches brings the same versions again and again.
    is_familiar = drift.source.is_git and await drifts.was_accepted(db, drift.path, drift.after)
    return not (is_familiar or await drifts.is_trusted(db, drift.source))


async def _note(gateway: Gateway, change: BeforeAndAfter) -> None:
    db, drift = gateway.db, change.drift
    asked, notes = await memories.sort_out(gateway, change)
    async with db.transaction():
        state = await watched.get(db, drift.path)
        if state is None or (state.accepted, state.seen) != (drift.before, drift.after):
            return  # An install has just overtaken it.
        await watched.put(db, drift.path, replace(state, accepted=state.seen))
        if drift.sort not in (Sort.MEMORY, Sort.DIARY):
            await drifts.add(db, replace(drift, outcome=drifts.NOTED))
            return
        # Such a file changes all day, so only its latest copy is kept.
        await watched.discard_copy(db, drift.before)
        for _ in range(notes):
            note = replace(drift, id=new_id(), before=None, after=None, outcome=drifts.NOTED)
            await drifts.add(db, note)
        await memories.ask(gateway, asked)


async def _tell(gateway: Gateway, together: Sequence[Drift], stale: Sequence[Drift]) -> None:
    places = {(one.path, one.is_block) for one in together}
    overtaken = [told for told in stale if (told.path, told.is_block) in places]
    known = {(alarm.reason, alarm.quote) for told in overtaken for alarm in told.alarms}
    raised = {(alarm.reason, alarm.quote) for one in together for alarm in one.alarms}
    is_urgent = bool(raised - known)
    if not is_urgent and await ledger.is_holding_back(gateway):
        return
    is_busy = await ledger.notices_within(gateway, DAY) >= ledger.FREE_NOTICES
    notice = new_id()
    together = [replace(one, notice=notice) for one in together]
    message = await notices.describe(gateway, together)
    async with gateway.db.transaction():
        await notices.close(gateway, overtaken, "changed again")
        for drift in together:
            await drifts.add(gateway.db, drift)
        await notices.post(gateway, notice, replace(message, silent=is_busy and not is_urgent))
