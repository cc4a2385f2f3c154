"""What a machine is given. It comes from the database, so an edit of our copy goes nowhere."""

import json
from pathlib import Path

from approval_bot.core.naming import plain_name
from approval_bot.core.target import Target
from approval_bot.features.proofs import visits
from approval_bot.features.sync import targets
from approval_bot.features.sync.exchange import Shipment, Skill
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files, hook_view
from approval_bot.gateway.kinds import retirement, skill
from approval_bot.hosts.documents import contents
from approval_bot.store import syncs, watched


async def shipment(gateway: Gateway, place: str, target: Target) -> Shipment:
    # The order is read first, so that it asks about nothing that is not shipped with it.
    if target.host:
        await visits.visit(gateway, target)
    order = contents(visits.order_file(gateway, target))
    return Shipment(
        place=place,
        target=target.name,
        skills=await skills_on(gateway, target),
        removed=await _removed_from(gateway, target),
        block=(await gene_files.block_of(gateway, target)).text,
        hooks=await hook_view.compiled(gateway, [target]),
        order=json.loads(order) if order else None,
    )


async def _removed_from(gateway: Gateway, target: Target) -> list[str]:
    """They are named, so that a gateway that has merely never heard of a skill removes none."""
    decided = await syncs.names_decided(gateway.db, target.name, skill.NAME, retirement.OF_SKILL)
    return sorted({plain_name(name) for name in decided if not skill.folder(name, target).exists()})


async def skills_on(gateway: Gateway, target: Target) -> list[Skill]:
    approved: dict[str, str] = {}
    for owner in await gateway.targets():
        if owner.skills_dir == target.skills_dir:
            approved |= await targets.approved_skills(gateway, owner)
    held = await watched.within(gateway.db, [target.skills_dir])
    hashes = {Path(path).name: state.accepted for path, state in held.items()}
    return [
        Skill(name=name, hash=content, proposal=approved.get(name, ""))
        for name, content in sorted(hashes.items())
        if content
    ]
