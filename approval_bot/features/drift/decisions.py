"""What the approver can do about a change that was made outside the gate."""

from collections.abc import Awaitable, Callable
from functools import partial

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.message import Message
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Actor, Draft, Status
from approval_bot.core.surroundings.memories import Memory
from approval_bot.disk.files import explain
from approval_bot.features.drift import ledger, memory_views, notices, remedies, views
from approval_bot.features.drift.survey import Survey, Surveyor
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import authoring, one_tap, terminal_decisions
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Request
from approval_bot.gateway.runtime.large import leave_if_busy
from approval_bot.gateway.views.text import shown
from approval_bot.store import bundles, drifts, history
from approval_bot.store.drifts import Drift

Act = Callable[[Gateway, Survey, Drift], Awaitable[str]]
"""It gives the verb for what it has done."""


async def settle(gateway: Gateway, name: str, actor: Actor, act: Act) -> Message:
    """Do it to one change, or to all of one message that still wait."""
    terminal_decisions.refuse_if_off(gateway, actor)
    done: list[tuple[str, Drift]] = []
    failed = []
    async with gateway.lock("drift"):
        named, survey = await notices.named(gateway, name), await Surveyor().take(gateway)
        for drift in [
            one for one in named if (one.is_off if act is switch_on else not one.outcome)
        ]:
            try:
                verb = await act(gateway, survey, drift)
            except (Refused, OSError) as error:
                failed.append(explain(error))
                continue
            async with gateway.db.transaction():
                await notices.close(gateway, [drift], f"{verb} by {actor.name}")
                await history.record(gateway.db, gateway.now(), None, verb, actor, drift.path)
            done.append((verb, drift))
    if done:
        await terminal_decisions.announce(gateway, actor, views.settled_in_terminal(done))
    if failed or not done:
        raise Refused(*views.unsettled(len(done), failed, named))
    return views.settled([verb for verb, _ in done])


async def keep(gateway: Gateway, survey: Survey, drift: Drift) -> str:
    await remedies.keep(gateway, survey, drift)
    return "kept"


async def switch_on(gateway: Gateway, survey: Survey, drift: Drift) -> str:
    await remedies.switch_on(gateway, drift)
    return "switched on again"


async def trust(gateway: Gateway, survey: Survey, drift: Drift) -> str:
    if drift.source is None:
        raise Refused("Nothing shows where this change came from.", "Keep it or revert it.")
    await remedies.keep(gateway, survey, drift)
    await drifts.trust(gateway.db, drift.source, new_id())
    return "kept and trusted"


async def make_rule(request: Request, gateway: Gateway, survey: Survey, drift: Drift) -> str:
    if not drift.is_memory:
        raise Refused("Only a memory can be made a rule.")
    memory = Memory((await bundles.get(gateway.db, drift.after or "")).files[0].data.decode(), True)
    draft = Draft(
        "gene",
        Rule.sentence(memory.gist).bundle(),
        account=request.actor.name,
        reason="An agent saved it to its own memory.",
        route="memory",
        by_approver=True,
    )
    async with gateway.db.transaction():
        proposal = await authoring.submit(gateway, draft, request.actor)
        if request.tapped:
            words = shown(memory_views.quoted(memory))
            proposal = await one_tap.approve(gateway, proposal, words, request.actor)
        await cards.show(gateway, proposal, request.place)
    return "proposed as a rule" if proposal.status is Status.PENDING else "made a rule"


async def distrust(gateway: Gateway, trust_id: str, actor: Actor) -> Message:
    terminal_decisions.refuse_if_off(gateway, actor)
    trust_id = trust_id.strip().lower()
    if (name := (await drifts.trusted(gateway.db)).get(trust_id)) is None:
        raise Refused("No trusted source has that id.", "List the changes and the trusted sources.")
    async with gateway.db.transaction():
        await drifts.distrust(gateway.db, trust_id)
        await history.record(gateway.db, gateway.now(), None, "stopped trusting", actor, name)
    return views.distrusted(name)


def _command(act: Act) -> Callable[[Request], Awaitable[Message]]:
    async def run(request: Request) -> Message:
        gateway = request.gateway
        await notices.leave_if_large(gateway, await notices.named(gateway, request.text))
        await leave_if_busy(gateway, "drift", *await ledger.installers_locks(gateway))
        return await settle(gateway, request.text, request.actor, act)

    return run


keep_command = _command(keep)
revert_command = _command(remedies.take_back)
switch_on_command = _command(switch_on)
trust_command = _command(trust)


async def make_rule_command(request: Request) -> Message:
    return await _command(partial(make_rule, request))(request)


async def distrust_command(request: Request) -> Message:
    return await distrust(request.gateway, request.text, request.actor)
