"""A guard as a kind of proposal, and its retirement."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.guard import KIND, RETIREMENT, Guard, without_guard
from approval_bot.core.proposal import Draft, Install, Installed, Proposal
from approval_bot.core.target import ALL, Target
from approval_bot.core.visit import Wanted
from approval_bot.features.guards import views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import hook_view
from approval_bot.gateway.kinds.base import Kind, LiveInstall, MinorKind, Peer, Rewording
from approval_bot.gateway.views.card import Face
from approval_bot.store import guards, proofs
from approval_bot.store.guards import Standing


async def for_hooks(gateway: Gateway) -> list[dict[str, Any]]:
    """The guards' part of the compiled view."""
    return [
        {"id": one.id, "project": one.project, "targets": one.targets} | one.guard.as_json()
        for one in await guards.standing(gateway.db)
    ]


def retirement_of(one: Standing, reason: str = "") -> Draft:
    notice = File("retire.txt", b"Let these calls through again.\n")
    return Draft(
        RETIREMENT,
        Bundle.of([notice]),
        name=one.guard.calls,
        key=f"retire:guard:{one.id}",
        summary=one.guard.say,
        reason=reason,
        targets=one.targets,
        project=one.project,
        subject=one.id,
    )


def _reworded(bundle: Bundle, text: str) -> Bundle:
    old = Guard.read(bundle)
    say = Rule("", old.say).reworded(text).text  # So that `Do:` and `old → new` work here too.
    return Guard.of(old.match, say, always=old.always).bundle()


class _ChangesTheView:
    """Which guards stand follows from the decisions, so only the hooks' file is left to write."""

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await hook_view.write(gateway)

    revert = apply


class GuardKind(_ChangesTheView, Kind):
    from_agents = True
    is_diffed = False
    heeds_project = True

    def prepare(self, draft: Draft) -> Draft:
        sent = Guard.read(draft.bundle)
        guard = Guard.of(sent.match, sent.say, always=sent.always)
        return replace(
            draft,
            bundle=guard.bundle(),
            name=guard.calls,
            summary=guard.say,
            key=guard.key(draft.project),
            hold=True,  # Until its backtest is known.
        )

    def usual_targets(self, draft: Draft, targets: Sequence[Target]) -> tuple[str, ...]:
        """One guard serves all hosts, unless an agent with a target of its own asks for it."""
        return () if any(draft.agent in target.agents for target in targets) else (ALL,)

    def essence(self, bundle: Bundle) -> str:
        return bundle.hash

    def prose(self, bundle: Bundle) -> Bundle:
        return without_guard(bundle)

    async def peers(self, gateway: Gateway, draft: Draft, on: Sequence[Target]) -> list[Peer]:
        every = await guards.standing(gateway.db)
        others = [one for one in every if one.guard.key(one.project) != draft.key]
        return [Peer(one.guard.calls, one.guard.say, one.id) for one in others]

    def face(self, proposal: Proposal, *, replacing: bool) -> Face:
        return views.face(proposal)

    async def wording(self, gateway: Gateway, proposal: Proposal) -> str:
        return proposal.summary

    @property
    def rewording(self) -> Rewording:
        return _reworded

    def commit(self, proposal: Proposal, target: Target, install: Install) -> None:
        return None

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        return await guards.find_standing(gateway.db, proposal.id) is not None

    async def installed(self, gateway: Gateway) -> list[Installed]:
        """One that a rule carries is listed as that rule."""
        return [
            Installed(KIND, one.guard.calls, one.id, one.targets, False)
            for one in await guards.standing(gateway.db)
            if one.rule != one.id
        ]

    async def must_load(self, gateway: Gateway, owner: Target, reader: Target) -> list[LiveInstall]:
        placed = await proofs.placed(gateway.db, owner.name, KIND) if owner == reader else []
        standing = {one.id for one in await guards.standing(gateway.db)} if placed else set()
        return [
            LiveInstall(one, Wanted(one.proposal, one.since, guard=True))
            for one in placed
            if one.proposal in standing
        ]

    async def retirement(self, gateway: Gateway, item: Installed) -> Draft:
        if (found := await guards.find_standing(gateway.db, item.id or "")) is None:
            raise Refused("That guard is no longer installed.")
        return retirement_of(found)


class GuardRetirement(_ChangesTheView, MinorKind):
    label = "Remove guard"
    retires = KIND

    def face(self, proposal: Proposal, *, replacing: bool) -> Face:
        return views.retirement_face(proposal)

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        return await guards.find_standing(gateway.db, proposal.subject) is None
