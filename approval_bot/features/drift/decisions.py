"""What the approver can do about a change that was made outside the gate."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.message import Message
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Actor, Draft
from approval_bot.core.surroundings.memories import Memory
from approval_bot.core.target import ALL
from approval_bot.disk.files import explain
from approval_bot.features.drift import notices, remedies, views
from approval_bot.features.drift.survey import Survey, Surveyor
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import terminal_decisions
from approval_bot.gateway.features import Request
from approval_bot.gateway.intake import admission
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


async def make_rule(gateway: Gateway, survey: Survey, drift: Drift) -> str:
    """The rule gets a card like any other, which shows what it would contradict or push out."""
    if not drift.is_memory:
        raise Refused("Only a memory can be made a rule.")
    text = (await bundles.get(gateway.db, drift.after or "")).files[0].data.decode()
    agents: Sequence[str] = ()
    with suppress(Refused):
        agents = (await gateway.target(drift.target)).agents
    draft = Draft(
        "gene",
        Rule.sentence(Memory(text, True).gist).bundle(),
        agent=next(iter(agents), ""),
        reason="An agent saved it to its own memory.",
        targets=(ALL,),
        route="memory",
    )
    proposal, is_new = await admission.submit(gateway, draft)
    return "proposed as a rule" if is_new else f"found to be a rule that is {proposal.status}"


async def distrust(gateway: Gateway, trust_id: str, actor: Actor) -> Message:
    terminal_decisions.refuse_if_off(gateway, actor)
    trust_id = trust_id.strip().lower()
    if (name := (await drifts.trusted(gateway.db)).get(trust_id)) is None:
        raise Refused("No trusted source has that id.", "/drift lists them.")
    async with gateway.db.transaction():
        await drifts.distrust(gateway.db, trust_id)
        await history.record(gateway.db, gateway.now(), None, "stopped trusting", actor, name)
    return views.distrusted(name)


def _command(act: Act) -> Callable[[Request], Awaitable[Message]]:
    return lambda request: settle(request.gateway, request.text, request.actor, act)


keep_command = _command(keep)
revert_command = _command(remedies.take_back)
switch_on_command = _command(switch_on)
trust_command = _command(trust)
make_rule_command = _command(make_rule)


async def distrust_command(request: Request) -> Message:
    return await distrust(request.gateway, request.text, request.actor)
