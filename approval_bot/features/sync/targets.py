"""A machine's places as targets. Installs go to a copy in the home, which the machine follows."""

import asyncio
from dataclasses import replace
from datetime import timedelta

from approval_bot import hosts
from approval_bot.core.bundle import Bundle, hash_of
from approval_bot.core.errors import Refused
from approval_bot.core.naming import plain_name, slug
from approval_bot.core.proposal import Actor
from approval_bot.core.target import Afar, Target
from approval_bot.core.trouble import Area
from approval_bot.disk import swap
from approval_bot.features.connect import targets
from approval_bot.features.proofs import orders
from approval_bot.features.sync import health, views
from approval_bot.features.sync.exchange import Greeting, Place
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.kinds import skill
from approval_bot.gateway.runtime import children
from approval_bot.store import bundles, proofs, syncs, visits, watched

_NOTED_EVERY = timedelta(minutes=5)
"""Each write wakes every worker, and a machine may come every few seconds."""


async def of(gateway: Gateway, agent: str) -> list[Target]:
    return [one for one in await gateway.targets() if one.afar and one.agents == (agent,)]


async def enrol(gateway: Gateway, agent: str, greeting: Greeting) -> dict[str, Target]:
    """Make this agent's targets match what its machine has. Gives each by its place's name."""
    wanted = {one.name: _target(gateway, agent, greeting.machine, one) for one in greeting.places}
    names = {target.name for target in wanted.values()}
    async with gateway.lock("machines"):
        known = {one.name: one for one in await of(gateway, agent)}
        if taken := (names & await gateway.connected()) - set(known):
            raise Refused(
                f"The gateway has another target named {min(taken)}.",
                "Remove it there, or issue this machine a token under another name.",
            )
        for target in wanted.values():
            await _refuse_if_anothers(gateway, known.get(target.name), target)
        for old in known.values():
            is_its_own = old.afar and old.afar.machine == greeting.machine
            if is_its_own and old.name not in names and old.host not in greeting.unread_hosts:
                await targets.remove(gateway, old.name, Actor(agent, "api"))
        for place in greeting.places:
            target = wanted[place.name]
            if known.get(target.name) != target:
                await _add(gateway, target, is_new=target.name not in known)
            await _note_sync(gateway, target, place.problems)
    return wanted


async def _refuse_if_anothers(gateway: Gateway, known: Target | None, target: Target) -> None:
    """With the same folders it may be one machine under a new name, and they get the same."""
    if not (known and known.afar and target.afar) or known.afar.machine == target.afar.machine:
        return
    if replace(known.afar, machine=target.afar.machine) == target.afar:
        return
    if not await health.is_silent(gateway, known):
        raise Refused(
            f"The machine {known.afar.machine} syncs with this token too, into other folders.",
            "Give this one its own: run `approval-bot token issue NAME` on the gateway. "
            f"If that machine is gone, run `approval-bot targets remove {known.name}` there.",
        )


def _target(gateway: Gateway, agent: str, machine: str, place: Place) -> Target:
    """Places that share a folder or a file on the machine share our copy of it too."""
    if place.host not in ("", *hosts.NAMES):
        raise Refused(f"The host {place.host[:40]!r} is unknown here.", "Upgrade the gateway.")
    copies = gateway.settings.home / "machines" / agent
    return Target(
        name=slug(f"{agent} {place.name}"),
        skills_dir=copies / orders.digest(str(place.skills_dir))[:8] / "skills",
        boot_file=copies / orders.digest(str(place.boot_file))[:8] / "GENES.md",
        agents=(agent,),
        host=place.host,
        afar=Afar(machine, place.skills_dir, place.boot_file),
    )


async def _add(gateway: Gateway, target: Target, *, is_new: bool) -> None:
    # One that was connected before gets its approved skills back.
    for one in await proofs.placed(gateway.db, target.name, skill.NAME):
        is_large = await bundles.is_large_one(gateway.db, one.hash)
        if await children.call_if(is_large, gateway, _hash_on_disk, one.name, target) == one.hash:
            await watched.accept(gateway.db, skill.folder(one.name, target), one.hash)
    if is_new:
        await gateway.post(views.joined(target), f"joined:{target.name}:{gateway.now().date()}")
    await targets.add(gateway, target)


async def _hash_on_disk(gateway: Gateway, name: str, target: Target) -> str | None:
    return hash_of(await skill.on_disk(name, target))


async def _note_sync(gateway: Gateway, target: Target, problems: list[str]) -> None:
    db, now, subject = gateway.db, gateway.now(), health.subject(target)
    last = await syncs.last(db, target.name)
    if not last or abs(now - last) >= _NOTED_EVERY:
        await syncs.mark(db, target.name, now)
    before = await gateway.troubles.within(Area.OTHER)
    await gateway.troubles.record_all(Area.OTHER, subject, [one[:600] for one in problems])
    if target.host and before != await gateway.troubles.within(Area.OTHER):
        await visits.request_proof(db, target.name)


async def approved_skills(gateway: Gateway, target: Target) -> dict[str, str]:
    """The proposal that put each skill there, by the skill's name."""
    live = await gateway.features.kinds[skill.NAME].must_load(gateway, target, target)
    return {one.wanted.skill: one.wanted.proposal for one in live}


async def take_baseline(gateway: Gateway, target: Target, name: str, bundle: Bundle) -> None:
    """The card can then show a difference, and undo has something to go back to."""
    async with gateway.lock(f"target-{target.name}"):
        if bundle and slug(name) and plain_name(name) not in await approved_skills(gateway, target):
            folder, home = skill.folder(name, target), gateway.settings.home
            await asyncio.to_thread(swap.recover, folder, home)
            await asyncio.to_thread(swap.replace_folder, folder, bundle, home)
            await watched.accept_bundle(gateway.db, folder, bundle)
