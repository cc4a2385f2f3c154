"""The routes that `sync` calls. Each reaches only the targets of the token's own agent."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated, BinaryIO

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import StreamingResponse

from approval_bot.core.errors import Refused
from approval_bot.disk.inbox import Letter
from approval_bot.features.sync import findings, shipping, targets
from approval_bot.features.sync.exchange import (
    BASELINE,
    Findings,
    Greeting,
    Parcel,
    Shipments,
    Taken,
    WorkersLetter,
)
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import letters
from approval_bot.gateway.runtime import children
from approval_bot.store import bundles


async def _gateway(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.shared.gateway
    return gateway


async def _agent(request: Request) -> str:
    return str(request.state.agent)


Ours = Annotated[Gateway, Depends(_gateway)]
Agent = Annotated[str, Depends(_agent)]

ROUTER = APIRouter(prefix="/sync")


@ROUTER.post("")
async def sync(body: Greeting, gateway: Ours, agent: Agent) -> Shipments:
    """Name this machine's places, and learn what each should hold."""
    enrolled = await targets.enrol(gateway, agent, body)
    return Shipments(shipments=[await shipping.shipment(gateway, *one) for one in enrolled.items()])


@ROUTER.get("/skills/{content_hash}", response_model=Parcel)
async def get_skill(content_hash: str, gateway: Ours, agent: Agent) -> Parcel | StreamingResponse:
    """The files of a skill that one of this agent's places should hold."""
    for target in await targets.of(gateway, agent):
        if any(one.hash == content_hash for one in await shipping.skills_on(gateway, target)):
            if await bundles.is_large_one(gateway.db, content_hash):
                return await _from_a_child(gateway, content_hash)
            return Parcel.of(await bundles.get(gateway.db, content_hash))
    raise HTTPException(404, f"No such skill is installed for {agent}")


async def _from_a_child(gateway: Gateway, content_hash: str) -> StreamingResponse:
    """By way of a file that has lost its name, so nothing is left if the machine hangs up."""
    with NamedTemporaryFile(prefix="approval-bot-") as file:
        path = Path(file.name)
        await children.call_with_gateway(gateway, _write_parcel, content_hash, path)
        return StreamingResponse(_pieces(path.open("rb")), media_type="application/json")


async def _write_parcel(gateway: Gateway, content_hash: str, path: Path) -> None:
    parcel = Parcel.of(await bundles.get(gateway.db, content_hash))
    path.write_bytes(parcel.model_dump_json().encode())


def _pieces(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while piece := file.read(256 * 1024):
            yield piece


@ROUTER.post("/letters")
async def take_letter(body: WorkersLetter, gateway: Ours, agent: Agent) -> Taken:
    """Hand in a host worker's report, or a change from its host's queue. A repeat counts once."""
    letter = Letter(body.type, body.fields, body.bundle(), body.id, f"token:{agent}", "api")
    name = letter.text("target")
    target = next((one for one in await targets.of(gateway, agent) if one.name == name), None)
    if target is None:
        raise Refused(f"{agent} has no target named {name[:80]!r}.", "Run `approval-bot sync`.")
    if letter.type == BASELINE:
        await targets.take_baseline(gateway, target, letter.text("name", 200), letter.bundle)
    else:
        async with gateway.lock("inbox"):
            await letters.handle(gateway, letter)
    return Taken(taken=True)


@ROUTER.post("/findings")
async def take_findings(body: Findings, gateway: Ours, agent: Agent) -> Taken:
    """Record what was new in this machine's transcripts."""
    await findings.store(gateway, agent, body)
    return Taken(taken=True)


@ROUTER.post("/caught-up")
async def hear_caught_up(gateway: Ours, agent: Agent) -> Taken:
    """Say that this machine has sent its hosts' whole history, which brings their first cards."""
    for hook in gateway.features.on_connected:
        await hook(gateway)
    return Taken(taken=True)
