import asyncio
import base64
import json
import socket

import pytest

from approval_bot.api import admission, endpoints, server, tokens
from approval_bot.core.bundle import MAX_BYTES
from approval_bot.core.errors import Refused
from approval_bot.features.learning.sources import captured
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.delivery import digest
from approval_bot.gateway.views.digest import as_file
from approval_bot.store import proposals
from tests.support.desk import APPROVER, open_desk
from tests.support.remote import client_for, free_port, serving, skill_body

GENE = {"kind": "gene", "when": "installing packages", "do": "use pnpm"}
EVENT = {"type": "error", "signal": "trailing comma", "ts": "2027-03-01T10:00:00+02:00"}


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path / "home", api_port=free_port()) as opened, serving(opened):
        yield opened


@pytest.fixture
async def scout(desk):
    async with await client_for(desk, "scout") as client:
        yield client


def events_of(desk):
    return [e for reading in captured.read(desk.gateway.settings.inbox, {}) for e in reading.events]


async def test_a_skill_arrives_byte_for_byte_under_the_name_of_the_token(desk, scout):
    body, binary = skill_body("tidy-logs", reason="It keeps happening"), bytes(range(256))
    body["files"] += [
        {"path": "data/table.bin", "base64": base64.encodebytes(binary).decode()},
        {"path": "run.sh", "text": "#!/bin/sh\r\necho é\n", "executable": True},
    ]
    receipt = (await scout.post("/v1/proposals", json=body)).json()

    proposal = await desk.approve(await desk.gateway.proposal(receipt["id"]))
    assert (receipt["status"], receipt["agent"]) == ("pending", "scout")
    assert (proposal.route, proposal.account) == ("api", "token:scout")
    assert (desk.skills / "tidy-logs/data/table.bin").read_bytes() == binary
    assert (desk.skills / "tidy-logs/run.sh").read_bytes() == "#!/bin/sh\r\necho é\n".encode()
    assert (desk.skills / "tidy-logs/run.sh").stat().st_mode & 0o100


async def test_a_repeated_request_makes_one_proposal_and_an_id_cannot_be_reused(desk, scout):
    body = {**GENE, "id": "k7m2xqa"}
    replies = await asyncio.gather(*(scout.post("/v1/proposals", json=body) for _ in range(5)))
    other = await scout.post("/v1/proposals", json={**body, "do": "use npm"})

    assert {reply.json()["id"] for reply in replies} == {"k7m2xqa"}
    assert other.status_code == 422
    assert [p.name for p in await proposals.latest(desk.db)] == [replies[0].json()["name"]]


async def test_a_waiting_agent_hears_the_outcome_and_its_reason(desk, scout):
    proposal_id = (await scout.post("/v1/proposals", json=GENE)).json()["id"]
    path = f"/v1/proposals/{proposal_id}"
    waiting = asyncio.create_task(scout.get(path, params={"wait": 300}))

    assert (await scout.get(path, params={"wait": 0.3})).json()["status"] == "pending"
    assert not waiting.done()
    await decide.reject(desk.gateway, proposal_id, APPROVER, "We use yarn")
    receipt = (await waiting).json()
    assert (receipt["status"], receipt["decision_reason"]) == ("rejected", "We use yarn")


async def test_stopping_answers_those_who_wait(tmp_path):
    async with (
        open_desk(tmp_path, api_port=free_port()) as desk,
        await client_for(desk, "scout") as scout,
    ):
        async with serving(desk):
            path = "/v1/proposals/" + (await scout.post("/v1/proposals", json=GENE)).json()["id"]
            waiting = asyncio.create_task(scout.get(path, params={"wait": 300}))
            await scout.get(path, params={"wait": 0.5})
        assert (await waiting).json()["status"] == "pending"


async def test_an_agent_reads_only_its_own_outcomes(desk, scout):
    theirs = await desk.gene("deploying", "run the tests", agent="builder")
    assert (await scout.get(f"/v1/proposals/{theirs.id}")).status_code == 404


async def test_the_description_lists_every_route_and_none_decides(desk, scout):
    description = (await scout.get("/openapi.json", headers={"Authorization": ""})).json()
    operations = {(m, p): op for p, ops in description["paths"].items() for m, op in ops.items()}
    assert {key: "security" in operation for key, operation in operations.items()} == {
        ("get", "/health"): False,
        ("post", "/v1/proposals"): True,
        ("get", "/v1/proposals/{proposal_id}"): True,
        ("post", "/v1/events"): True,
        ("post", "/v1/checkins"): True,
        ("post", "/v1/sync"): True,
        ("get", "/v1/sync/skills/{content_hash}"): True,
        ("post", "/v1/sync/letters"): True,
        ("post", "/v1/sync/findings"): True,
        ("post", "/v1/sync/caught-up"): True,
    }
    path = "/v1/proposals/" + (await scout.post("/v1/proposals", json=GENE)).json()["id"]
    for method, where in (("POST", f"{path}/approve"), ("PATCH", path), ("DELETE", path)):
        assert (await scout.request(method, where, json={"status": "approved"})).is_client_error
    assert (await scout.get(path)).json()["status"] == "pending"


async def test_a_token_is_stored_hashed_and_stops_when_revoked(desk, scout):
    token = scout.headers["Authorization"].split()[1]
    assert (await scout.post("/v1/events", json={"events": []})).is_success
    stored = b"".join(path.read_bytes() for path in desk.home.rglob("*") if path.is_file())
    assert token.split("_")[1].encode() not in stored

    for wrong in ("", token, f"Basic {token}", f"Bearer {token.replace('scout', 'builder')}"):
        reply = await scout.post("/v1/proposals", json=GENE, headers={"Authorization": wrong})
        assert reply.status_code == 401
    with pytest.raises(Refused, match="already"):
        await tokens.issue(desk.gateway, "Scout", APPROVER)
    await tokens.revoke(desk.gateway, "scout", APPROVER)
    assert (await scout.post("/v1/proposals", json=GENE)).status_code == 401
    assert not await proposals.latest(desk.db)


@pytest.mark.parametrize("name", ["", "..", "a/b", "two words", "é", "x" * 65])
async def test_a_token_needs_a_plain_name(tmp_path, name):
    async with open_desk(tmp_path) as desk:
        with pytest.raises(Refused, match="cannot name an agent"):
            await tokens.issue(desk.gateway, name, APPROVER)


async def test_bad_requests_get_a_cause_and_a_remedy(desk, scout):
    def with_file(**file):
        return skill_body("x") | {"files": [*skill_body("x")["files"], file]}

    cases = [
        ({**GENE, "agent": "builder"}, "agent"),
        ({**GENE, "status": "approved"}, "status"),
        ({**GENE, "kind": "retirement"}, "kind"),
        ({**GENE, "do": " "}, "condition and an action"),
        ({**GENE, "do": "\ud800"}, "do"),
        ({**GENE, "id": "../../x"}, "id"),
        ({**GENE, "targets": ["nowhere"]}, "nowhere"),
        ({"kind": "skill", "files": []}, "SKILL.md"),
        (with_file(path="../out.txt", text="x"), "leaves the skill's folder"),
        (with_file(path="/out.txt", text="x"), "leaves the skill's folder"),
        (with_file(path="skill.md", text="x"), "letter case"),
        (with_file(path="a", base64="***"), "base64"),
        (with_file(path="a", text="\ud800"), "text"),
        (with_file(path="a"), "either text or base64"),
    ]
    raw = [(b"{", "JSON"), (b"\xff", "body"), (b"[" * 100_000, "body"), (b"", "body")]
    for content, words in [(json.dumps(body), words) for body, words in cases] + raw:
        headers = {"Content-Type": "application/json"}
        reply = await scout.post("/v1/proposals", content=content, headers=headers)
        assert reply.status_code == 422, content[:200]
        assert words in reply.json()["cause"] and reply.json()["remedy"]
    assert not await proposals.latest(desk.db)


async def test_a_body_past_the_limit_is_refused_however_it_is_sent(scout, monkeypatch):
    assert admission.MAX_BODY > MAX_BYTES * 4 / 3 + 500 * 2100
    monkeypatch.setattr(admission, "MAX_BODY", 3 << 20)

    async def with_no_length():
        for _ in range(4):
            yield b" " * (1 << 20)

    for content in (b" " * (4 << 20), with_no_length(), b"[" + b"[]," * 900_000):
        assert (await scout.post("/v1/proposals", content=content)).status_code == 413


async def test_one_agents_flood_does_not_stop_another(tmp_path):
    settings = {"api_port": free_port(), "api_requests_per_minute": 2}
    async with (
        open_desk(tmp_path, **settings) as desk,
        serving(desk),
        await client_for(desk, "noisy") as noisy,
        await client_for(desk, "calm") as calm,
    ):
        replies = [await c.get("/v1/proposals/k7m2xqa") for c in (noisy, noisy, noisy, calm)]
    assert [reply.status_code for reply in replies] == [404, 404, 429, 404]
    assert 0 < int(replies[2].headers["Retry-After"]) <= 30


def test_the_allowance_comes_back_with_time_and_is_not_hoarded():
    now = 0
    limit = admission.RateLimit(2, lambda: now)
    for now, allowed in ((0, 2), (30, 1), (3600, 2)):  # noqa: B007
        for _ in range(allowed):
            limit.spend("scout")
        with pytest.raises(admission.Denied):
            limit.spend("scout")


async def test_events_take_the_tokens_name_and_lose_their_secrets(desk, scout):
    token = scout.headers["Authorization"].split()[1]
    arguments = json.dumps({"command": f"echo {token}"})
    event = {**EVENT, "agent": "builder", "context": f"ran {token}", "arguments": arguments}
    assert (await scout.post("/v1/events", json={"events": [event]})).json() == {"accepted": 1}
    for bad in ({**EVENT, "type": "oops"}, {"type": "error"}, {**EVENT, "record": "instructions"}):
        assert (await scout.post("/v1/events", json={"events": [EVENT, bad]})).status_code == 422

    (stored,) = events_of(desk)
    assert (stored.agent, stored.at.hour, stored.context) == ("scout", 8, "ran [redacted]")
    assert token not in next(desk.home.glob("inbox/events/*")).read_text()


async def test_trouble_with_storage_asks_for_another_try(desk, scout, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(endpoints.journal, "append", full)
    assert (await scout.post("/v1/events", json={"events": [EVENT]})).status_code == 503


async def test_a_port_that_is_taken_is_named_in_the_digest(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with open_desk(tmp_path, api_port=taken.getsockname()[1]) as desk:
            await server.serve(desk.gateway)
            assert "cannot listen on 127.0.0.1" in as_file(await digest.gather(desk.gateway))
            taken.close()
            async with serving(desk):
                assert "cannot listen" not in as_file(await digest.gather(desk.gateway))
