import asyncio
import json

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft
from approval_bot.features.trials.flow import DRAFTING, TRYING
from approval_bot.gateway.intake import admission
from tests.support import model as script
from tests.support.botapi import BotApi
from tests.support.desk import open_desk
from tests.support.lessons import CASE, DO, RIGHT, WHEN, follows_the_rule
from tests.support.process import Product, wait_until


@pytest.fixture(autouse=True)
def _script(server):
    server.script = follows_the_rule


@pytest.fixture
async def desk(tmp_path, server):
    async with open_desk(tmp_path / "home", trial_runs=4, **server.env) as desk:
        yield desk


async def gene_with(desk, cases):
    draft = Draft("gene", Rule.of(WHEN, DO).bundle(json.dumps(cases).encode()))
    gene = (await admission.submit(desk.gateway, draft)).proposal
    await desk.work()
    return gene


async def finish(desk, work, gene):
    await work.run(desk.gateway, gene.id)
    await desk.work()
    return desk.card(gene)


async def test_the_cases_and_the_cost_are_shown_before_anything_is_spent(desk, server):
    gene = await gene_with(desk, [CASE, CASE])
    assert "🧪 Trial: 24 model calls" in desk.card(gene).buttons
    plan = await desk.say(f"/trial_{gene.id}")
    assert CASE["request"] in plan.text
    assert 'date equals "2026-03-14"' in plan.text
    assert "24 calls" in plan.text
    assert not server.requests


async def test_a_second_tap_spends_nothing_more_and_the_card_gets_the_counts(desk, server):
    gene = await gene_with(desk, [CASE])
    plan = await desk.say(f"/trial {gene.id}")
    await desk.tap(desk.card(gene), "Trial")
    assert "running already" in await desk.tap(plan, "Trial")
    card = await finish(desk, TRYING, gene)
    assert "4 of 4 with the rule · 0 of 4 with nothing · 0 of 4 with a placebo" in card.text
    assert "The rule helps" in card.text and "p = 0.029" in card.text
    assert len(server.requests) == 12
    assert await desk.status(gene) == "pending"


async def test_a_gene_without_cases_says_so_and_the_model_can_draft_some(desk, server):
    gene = await desk.gene(WHEN, DO, reason="The date was refused twice.")
    await desk.work()
    assert "has no trial cases" in desk.card(gene).text
    server.queue({"cases": [CASE]})
    await desk.tap(desk.card(gene), "Draft trial cases: 1 model call")
    card = await finish(desk, DRAFTING, gene)
    assert "refused twice" in server.requests[0].user
    assert "1 model-drafted case" in card.text
    await desk.tap(card, "Trial")
    assert "The rule helps" in (await finish(desk, TRYING, gene)).text


@pytest.mark.parametrize(
    ("reply", "words"), [({"cases": []}, "found none"), ({"cases": [{}]}, "cannot be used")]
)
async def test_drafting_that_gives_no_cases_says_why(desk, server, reply, words):
    gene = await desk.gene(WHEN, DO)
    server.queue(reply)
    await desk.say(f"/draftcases {gene.id}")
    assert words in (await finish(desk, DRAFTING, gene)).text
    assert len(server.requests) == 1


async def test_an_outage_shows_no_counts_and_resuming_makes_only_the_missing_calls(desk, server):
    gene = await gene_with(desk, [CASE])
    server.queue(RIGHT, script.bad_key())
    await desk.tap(desk.card(gene), "Trial")
    card = await finish(desk, TRYING, gene)
    assert "refused the key" in card.text
    assert "with the rule" not in card.text
    await desk.tap(card, "Resume: 11 model calls")
    assert "4 of 4 with the rule" in (await finish(desk, TRYING, gene)).text
    assert len(server.requests) == 13


async def test_cancelling_stops_a_call_in_flight(desk, server):
    gene = await gene_with(desk, [CASE])
    server.queue(script.slow(RIGHT, 100))
    await desk.tap(desk.card(gene), "Trial")
    running = asyncio.create_task(TRYING.run(desk.gateway, gene.id))
    while not server.requests:
        await asyncio.sleep(0.01)
    await desk.tap(desk.card(gene), "Cancel")
    await asyncio.wait_for(running, 30)
    assert len(server.requests) == 1
    assert "Not tried yet" in desk.card(gene).text


async def test_bad_cases_are_refused_on_arrival(desk):
    with pytest.raises(Refused, match=r"1\.expect"):
        await gene_with(desk, [CASE | {"expect": {}}])


async def test_without_a_model_a_card_offers_no_trial(tmp_path):
    async with open_desk(tmp_path) as desk:
        gene = await gene_with(desk, [CASE])
        assert not any("Trial" in label for label in desk.card(gene).buttons)
        assert "No model is set up" in (await desk.say(f"/trial {gene.id}")).text


def propose(product):
    (product.folder / "cases.json").write_text(json.dumps([CASE]))
    return product.propose_gene(WHEN, DO, "--trials", "cases.json")


def test_the_terminal_asks_before_it_spends(tmp_path, server):
    product = Product(tmp_path, server.env)
    gene = propose(product)
    assert "30 calls" in product.run("trial", gene, typed="n\n", expect=1).stderr
    assert not server.requests
    found = product.json("trial", gene, "--runs", 5, "--yes")
    assert found["right"] == {"rule": 5, "nothing": 0, "placebo": 0}
    assert (found["calls"], found["verdict"]) == (15, "helps")


def test_the_bot_takes_taps_during_a_trial_and_never_loads_the_models_library(tmp_path, server):
    with BotApi() as api, Product(tmp_path, api.env | server.env) as product:
        product.forks = False  # Its imports are the subject.
        product.env |= {"PYTHONPROFILEIMPORTTIME": "1", "APPROVAL_BOT_TRIAL_RUNS": "4"}
        product.start()
        propose(product)
        server.queue(script.slow(RIGHT, 100))
        card = api.phone.wait_for(DO, button="Trial")
        api.phone.tap(card, "Trial")
        api.phone.tap(api.phone.wait_for_edit(card, "is running"), "Approve")
        api.phone.wait_for_edit(card, "Installed", "is running")
        wait_until(lambda: server.requests, "the first call")
        product.kill()

        product.start()
        api.phone.wait_for_edit(card, "4 of 4 with the rule", "0 of 4 with a placebo")
        assert " telegram\n" in product.log
        assert " openai\n" not in product.log
