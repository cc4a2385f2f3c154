"""Teaching in a sentence, and replies that could mean anything."""

import pytest

from approval_bot.core.proposal import Status
from approval_bot.routes.chat.answer import Incoming, answer
from approval_bot.store import proposals
from tests.support.desk import APPROVER
from tests.support.process import write_skill

SENTENCE = "Always use pnpm, never npm"


async def waiting(desk):
    return await proposals.with_status(desk.db, Status.PENDING)


async def wordings(desk):
    return [proposal.name for proposal in await waiting(desk)]


@pytest.mark.parametrize("typed", ["{}", "/rule {}", "/rule: {}", "/rule\n{}"])
@pytest.mark.parametrize("words", [SENTENCE, "__init__.py stays empty", "总是用 pnpm，不要用 npm"])
async def test_a_sentence_makes_a_card_in_the_approvers_own_words(desk, typed, words):
    card = await desk.say(typed.format(words))
    [taught] = await waiting(desk)
    assert (taught.name, taught.by_approver, desk.boot_file.exists()) == (words, True, False)
    await desk.tap(card, "Approve")
    assert f" {words}\n" in desk.boot_file.read_text()


async def test_a_bare_rule_command_asks_for_the_sentence(desk):
    await desk.say("When: deploying\nDo: run the tests", reply_to=await desk.say("/rule"))
    assert await wordings(desk) == ["When deploying: run the tests"]


@pytest.mark.parametrize("words", ["thanks!", "what is waiting?", "I'm off to lunch"])
async def test_chatter_and_questions_get_a_hint_and_no_card(desk, words):
    assert "/help" in (await desk.say(words)).text
    assert await waiting(desk) == []


async def test_words_that_were_taken_for_a_question_can_still_be_made_a_rule(desk):
    hint = await desk.say("Can you always use pnpm?")
    await desk.tap(hint, "a rule")
    assert (await wordings(desk), hint.buttons) == (["Can you always use pnpm?"], {})


async def test_in_a_group_only_the_command_teaches(desk):
    await answer(desk.gateway, Incoming("1", APPROVER, text=SENTENCE, in_group=True))
    assert await waiting(desk) == []
    await answer(desk.gateway, Incoming("2", APPROVER, f"rule {SENTENCE}", in_group=True))
    assert await wordings(desk) == [SENTENCE]


async def test_teaching_again_reopens_a_rejected_rule_and_never_doubles_an_installed_one(desk):
    await desk.tap(await desk.say(SENTENCE), "Reject")
    await desk.tap(await desk.say(SENTENCE), "Approve")
    assert "already" in (await desk.say(SENTENCE)).text
    assert desk.boot_file.read_text().count(SENTENCE) == 1
    assert await waiting(desk) == []


@pytest.mark.parametrize("words", ["ok", "looks good", "apply it", "only in the shop repo"])
async def test_a_reply_in_free_words_changes_nothing_and_asks_what_is_meant(desk, words):
    proposal = await desk.gene("editing JSON", "parse it first")
    (card,) = await desk.work()
    question = await desk.say(words, reply_to=card)
    assert (words in question.text, await waiting(desk)) == (True, [proposal])
    await desk.tap(question, "Approve")
    assert (await desk.status(proposal), question.buttons) == (Status.INSTALLED, {})


async def test_a_reply_becomes_the_wording_or_the_reason_at_a_tap(desk):
    await desk.gene("editing JSON", "parse it first")
    (card,) = await desk.work()
    await desk.tap(await desk.say("run jq on it", reply_to=card), "its wording")
    [revised] = await waiting(desk)
    assert revised.name == "When editing JSON: run jq on it"
    await desk.tap(await desk.say("we have no jq", reply_to=desk.chat[-1]), "this reason")
    assert (await desk.gateway.proposal(revised.id)).decision_reason == "we have no jq"


@pytest.mark.parametrize("decision", ["show", "reject", "approve"])
async def test_a_reworded_original_can_come_back(desk, decision):
    original = await desk.gene("editing JSON", "parse it first")
    (card,) = await desk.work()
    await desk.say("Do: run jq on it", reply_to=card)
    await desk.say(f"/{decision} {(await waiting(desk))[0].id}")
    await desk.tap(card, "back")
    assert await wordings(desk) == [original.name]
    await desk.tap(card, "Approve")
    assert "parse it first" in desk.boot_file.read_text()
    assert "jq" not in desk.boot_file.read_text()


async def test_the_original_can_be_proposed_again_once_its_rewording_is_rejected(desk):
    original = await desk.gene("editing JSON", "parse it first")
    await desk.tap(await desk.say(f"/edit {original.id} run jq on it"), "Reject")
    again = await desk.gene("editing JSON", "parse it first")
    assert (again.name, again.status) == (original.name, Status.PENDING)


async def test_edit_with_no_words_asks_for_them_and_takes_no_chatter(desk):
    await desk.say(SENTENCE)
    prompt = await desk.say(f"/edit {(await waiting(desk))[0].id}")
    await desk.say("never mind", reply_to=prompt)
    assert await wordings(desk) == [SENTENCE]
    await desk.say("pnpm → bun", reply_to=prompt)
    assert await wordings(desk) == ["Always use bun, never npm"]


@pytest.mark.parametrize(
    "words", ["npm → yarn", "Npm -> yarn", "`npm` → `yarn`", "run  npm => Run yarn"]
)
async def test_a_few_words_of_a_skill_are_mended_as_a_revision(desk, words):
    first = await desk.skill("build", {"go.sh": b"true\n"}, body="Run npm, and not pnpm.")
    await desk.work()
    await desk.tap(await desk.say(words, reply_to=desk.chat[0]), "Approve")
    assert await desk.status(first) is Status.SUPERSEDED
    assert "Run yarn, and not pnpm." in (desk.skills / "build/SKILL.md").read_text()
    assert (desk.skills / "build/go.sh").read_bytes() == b"true\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("twice → once", "2 times"),
        ("thrice → once", "is not in it"),
        ("make it shorter", "old words → new words"),
        ("name: build → name: other", "name"),
    ],
)
async def test_a_mend_that_is_not_clear_changes_nothing(desk, words, cause):
    proposal = await desk.skill("build", body="Check twice, then twice more.")
    assert cause in (await desk.say(f"/edit {proposal.id} {words}")).text
    assert await waiting(desk) == [proposal]


async def test_an_installed_skill_is_read_by_name_and_mended_by_a_reply(desk):
    write_skill(desk.skills, "team-runbook", "Page the first on-call.")
    shown = await desk.say("/show Team Runbook")
    assert "Page the first on-call." in shown.text
    card = await desk.say("first → second", reply_to=shown)
    assert "first" in (desk.skills / "team-runbook/SKILL.md").read_text()
    await desk.tap(card, "Approve")
    assert "Page the second on-call." in (await desk.say("/show team-runbook")).text


@pytest.mark.parametrize("command", ["rule never use npm", "reword {} use jq", "gene {} disable"])
async def test_a_command_that_fails_before_its_answer_is_recorded_leaves_nothing(
    desk, monkeypatch, command
):
    gene = await desk.approve(await desk.gene("editing JSON", "parse it first"))
    update = Incoming("1", APPROVER, command.format(gene.id))
    before = await desk.db.value("SELECT count(*) FROM history")
    with monkeypatch.context() as broken, pytest.raises(TypeError):
        broken.setattr("approval_bot.store.last_times.mark", None)
        await answer(desk.gateway, update)
    assert await desk.db.value("SELECT count(*) FROM history") == before
    await answer(desk.gateway, update)
    await answer(desk.gateway, update)
    assert await desk.db.value("SELECT count(*) FROM history") == before + 1
