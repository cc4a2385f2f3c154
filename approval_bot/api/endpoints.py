"""The API. An agent can propose, report and read its own outcomes. No route decides."""

import asyncio
import logging
import sqlite3
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.types import Message, Scope

from approval_bot import __version__
from approval_bot.agent.letters import CheckingIn
from approval_bot.api import bodies
from approval_bot.api.admission import CANNOT_STORE, Denied, Door, RateLimit, replay
from approval_bot.api.waiting import Waiters
from approval_bot.capture import journal
from approval_bot.core.errors import Refused
from approval_bot.disk.inbox import Letter
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.intake import checkins, letters, receipts
from approval_bot.store import proposals

log = logging.getLogger(__name__)

ROUTE = "api"
LONGEST_WAIT = 300
_SEE_DESCRIPTION = "See /openapi.json, and send JSON as application/json."
_PROBLEMS = {
    401: "The token is missing, wrong or revoked.",
    413: "The request is too large.",
    422: "Refused. Sending the same again will not help.",
    429: "Too many requests. See Retry-After.",
    503: CANNOT_STORE,
}


@dataclass
class Shared:
    gateway: Gateway
    waiters: Waiters
    letters_turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    events_turn: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(frozen=True)
class Caller:
    shared: Shared
    agent: str

    async def hand_in(self, letter: Letter) -> None:
        gateway = self.shared.gateway
        # The first lock makes requests queue in order, where the second would have them poll.
        async with self.shared.letters_turn, gateway.lock("inbox"):
            await letters.handle(
                gateway, replace(letter, account=f"token:{self.agent}", route=ROUTE)
            )


async def _caller(request: Request) -> Caller:
    return Caller(request.app.state.shared, request.state.agent)


Calling = Annotated[Caller, Depends(_caller)]
Proposed = Annotated[
    bodies.SkillBody | bodies.GeneBody | bodies.GuardBody, Body(discriminator="kind")
]

_WITH_TOKEN: dict[str, Any] = {
    "prefix": "/v1",
    "dependencies": [Depends(HTTPBearer())],  # For the description: `Door` has checked it.
    "responses": {n: {"model": bodies.Problem, "description": why} for n, why in _PROBLEMS.items()},
}

for_anyone = APIRouter()
for_agents = APIRouter(**_WITH_TOKEN)


@for_anyone.get("/health")
async def get_health(request: Request) -> bodies.Health:
    """Answers only if the bot and its database do."""
    return bodies.Health(
        ok=True, route_ok=not await route_health.troubles(request.app.state.shared.gateway)
    )


@for_agents.post("/proposals", response_model=bodies.Receipt)
async def propose(body: Proposed, caller: Calling) -> dict[str, Any]:
    """Propose a skill, a gene or a guard. A repeat gets the earlier proposal's receipt."""
    gateway = caller.shared.gateway
    letter = await asyncio.to_thread(body.letter, caller.agent)
    await caller.hand_in(replace(letter, id=body.id))
    return await receipts.describe(gateway, await gateway.proposal(body.id))


@for_agents.get(
    "/proposals/{proposal_id}",
    response_model=bodies.Receipt,
    responses={404: {"model": bodies.Problem, "description": "It is not one of this agent's."}},
)
async def get_proposal(
    proposal_id: str, caller: Calling, wait: Annotated[float, Query(ge=0, le=LONGEST_WAIT)] = 0
) -> dict[str, Any]:
    """Read a receipt. While it is `pending` or `approved`, hold on for up to `wait` seconds."""
    gateway = caller.shared.gateway
    proposal = await proposals.get(gateway.db, proposal_id.lower())
    if not proposal or caller.agent not in await proposals.proposers(gateway.db, proposal.id):
        cause = f"No proposal from {caller.agent} has the id {proposal_id[:40]!r}."
        raise Denied(404, cause, "Check it against `propose`.")
    await caller.shared.waiters.wait(proposal, wait)
    return await receipts.describe(gateway, await gateway.proposal(proposal.id))


@for_agents.post("/events")
async def log_events(body: bodies.EventsBody, caller: Calling) -> bodies.Accepted:
    """Record failures and feedback, all or none. Secrets are removed before they are stored."""
    records = []
    async with caller.shared.events_turn:
        for event in body.events:
            records.append(event.as_record(caller.agent))
            # Not in a thread: every step of a tap would then wait for the interpreter's lock.
            await asyncio.sleep(0)
    await asyncio.to_thread(journal.append, str(caller.shared.gateway.settings.inbox), *records)
    return bodies.Accepted(accepted=len(body.events))


@for_agents.post("/checkins", response_model=bodies.RouteState)
async def check_in(body: bodies.CheckinBody, caller: Calling) -> dict[str, Any]:
    """Report a job in, and learn whether cards reach the approver."""
    await caller.hand_in(CheckingIn(body.name, body.note, body.every).letter())
    return await checkins.route_state(caller.shared.gateway)


async def _explain(request: Request, error: Exception) -> Response:
    match error:
        case Denied():
            denied = error
        case Refused():
            denied = Denied(422, error.cause, error.remedy)
        case RequestValidationError():
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            problem = first["msg"].removeprefix("Value error, ")
            denied = Denied(422, f"{where[:200]}: {problem[:200]}.", _SEE_DESCRIPTION)
        case HTTPException():
            status = 422 if error.status_code == 400 else error.status_code
            denied = Denied(status, f"{error.detail}.", _SEE_DESCRIPTION, error.headers)
        case _:
            log.warning("The API cannot store a request: %s", error)
            denied = Denied(503, _PROBLEMS[503], "Try again later.")
    return denied.response()


def build(gateway: Gateway, waiters: Waiters, requests_per_minute: int) -> FastAPI:
    api = _without_door(gateway, waiters)
    limit = RateLimit(requests_per_minute)
    api.add_middleware(Door, gateway=gateway, limit=limit, aside=_answer_aside)
    return api


async def _answer_aside(gateway: Gateway, scope: Scope, body: Path) -> list[Message]:
    """In a child process, for a request that has passed the door."""
    answer: asyncio.Queue[Message] = asyncio.Queue()
    nothing_more: asyncio.Queue[Message] = asyncio.Queue()
    api = _without_door(gateway, Waiters(gateway))
    await api(scope, replay(body.read_bytes(), nothing_more.get), answer.put)
    return [answer.get_nowait() for _ in range(answer.qsize())]


def _without_door(gateway: Gateway, waiters: Waiters) -> FastAPI:
    api = FastAPI(
        title="approval-bot",
        version=__version__,
        description="Propose skills and rules, log events, and read outcomes. No route decides.",
        docs_url=None,  # These pages would load scripts from other sites.
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    api.state.shared = Shared(gateway, waiters)
    api.include_router(for_anyone)
    api.include_router(for_agents)
    for router in gateway.features.api_routers:
        api.include_router(router.resolve(), **_WITH_TOKEN)
    for kind in (Refused, RequestValidationError, HTTPException, OSError, sqlite3.OperationalError):
        api.add_exception_handler(kind, _explain)
    return api
