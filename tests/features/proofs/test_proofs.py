import json
import shutil

from approval_bot.core.target import Target
from approval_bot.core.times.clock import stamp
from approval_bot.disk.inbox import Letter
from approval_bot.features.connect import targets
from approval_bot.features.proofs import orders, verify, visits
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.features import Request
from approval_bot.store import installs
from tests.support.desk import APPROVER, open_desk


def session_lists(claude, *names, described=": As listed."):
    claude.desk.clock.advance(minutes=1)
    content = "\n".join(f"- {name}{described}" for name in names)
    listing = {"type": "skill_listing", "content": content, "isInitial": True}
    entry = {"attachment": listing, "timestamp": stamp(claude.desk.clock())}
    (claude.site.transcripts[0] / "-work" / "s.jsonl").write_text(json.dumps(entry))


async def shown(desk, name):
    proposal = await desk.skill(name)
    await desk.work()
    return await desk.approve(proposal)


async def test_a_skill_that_no_session_lists_stays_in_the_digest_until_it_loads(desk, claude):
    tidy = await shown(desk, "tidy")
    await claude.round()
    assert "Installed, not verified: No Claude Code session" in desk.card(tidy).text
    session_lists(claude, "another")
    await claude.verify()
    assert "Installed, not loaded: The latest Claude Code session left" in desk.card(tidy).text
    desk.clock.advance(days=9)
    await claude.round()
    assert "Installed, not loaded: tidy on claude-code" in (await desk.say("/digest")).text

    session_lists(claude, "tidy")
    desk.clock.advance(hours=1)
    await claude.round()
    assert "Proof: - tidy: As listed." in desk.card(tidy).text
    assert "not loaded" not in (await desk.say("/digest")).text


async def test_the_card_says_plainly_when_the_agent_sees_only_a_skills_name(desk, claude):
    tidy = await shown(desk, "tidy")
    session_lists(claude, "tidy", described="")
    await claude.round()
    assert "⚠️ claude-code: loaded without its description" in desk.card(tidy).text
    assert "over its budget" in desk.card(tidy).text


async def test_a_skill_that_was_deleted_is_not_loaded_whatever_an_old_session_said(desk, claude):
    tidy = await shown(desk, "tidy")
    session_lists(claude, "tidy")
    await claude.round()
    shutil.rmtree(claude.site.skills_dir / "tidy")
    await claude.verify()
    assert "is gone" in desk.card(tidy).text


async def test_an_undone_or_replaced_skill_leaves_the_digest(desk, claude):
    gone, old = await shown(desk, "gone"), await shown(desk, "old")
    session_lists(claude)
    await claude.round()
    await decide.undo(desk.gateway, gone.id, APPROVER)
    desk.clock.advance(minutes=1)
    await desk.approve(await desk.skill("old", body="Mended."))
    assert "not loaded" in desk.card(old).text
    assert "not loaded" not in (await desk.say("/digest")).text


async def test_a_file_alone_is_never_called_loaded(desk, hermes):
    tidy = await shown(desk, "tidy")
    await hermes.round()
    assert "not verified: The Hermes program was not on the PATH" in desk.card(tidy).text


async def test_with_no_host_the_card_says_why_it_is_not_verified(desk):
    tidy = await shown(desk, "tidy")
    await desk.work()
    assert "Not verified: no host is connected" in desk.card(tidy).text


async def test_a_report_that_answers_no_order_changes_nothing(desk, claude):
    tidy = await shown(desk, "tidy")
    [install] = await installs.of(desk.db, tidy.id)
    proved = [orders.Proved(tidy.id, install.done_at, orders.Proof(True, "Trust me."))]
    report = orders.dump(orders.Report("old", "claude-code", proved))
    desk.gateway.inbox.send(Letter(orders.REPORT, report))
    desk.gateway.inbox.send(Letter(orders.REPORT, {"proved": 3}))
    await desk.work()
    assert "Trust me" not in desk.card(tidy).text
    assert len(list(desk.gateway.inbox.aside.glob("*.letter"))) == 1


async def test_rules_past_the_boot_budget_are_not_loaded_and_the_digest_names_them(desk, claude):
    rules = [await desk.gene(f"case {letter}", letter * 400) for letter in "abc"]
    for rule in rules:
        desk.clock.advance(minutes=1)
        await desk.approve(rule)
    await claude.round()
    states = [(await installs.of(desk.db, rule.id))[0].loaded for rule in rules]
    assert states == [False, None, None]
    assert "aaaa" not in claude.site.boot_file.read_text()
    assert "case a" in (await desk.say("/digest")).text


async def test_a_worker_that_never_answers_is_reported(desk, claude):
    assert "not heard from" in (await desk.say("/digest")).text
    await claude.round()
    assert "not heard from" not in (await desk.say("/digest")).text


async def test_doctor_warns_when_the_host_has_our_token(desk, hermes):
    token = "123456789:" + "a" * 35
    (hermes.site.state / ".env").write_text(f"TELEGRAM_BOT_TOKEN={token}\n")
    await hermes.round()
    for ours, fine in ((token, False), (token[:-1] + "b", True)):
        async with open_desk(desk.home, telegram_token=ours) as other:
            found = {check.check: check.ok for check in await verify.checks(other.gateway)}
        assert found["hermes token"] is fine
    assert token.encode() not in b"".join(f.read_bytes() for f in desk.home.glob("*.db*"))


async def test_a_real_turn_that_cannot_run_says_why_and_is_not_repeated(desk, hermes):
    tidy = await shown(desk, "tidy")
    await desk.say(f"/try {tidy.id} Tidy up.")
    [result] = await hermes.round()
    assert "No turn ran for tidy" in result.text and "Tidy up." in result.text
    assert await hermes.verify() == []


async def test_twelve_agents_share_one_queue_and_each_card_says_who_gets_the_skill(desk, tmp_path):
    for number in range(12):
        folder, agent = tmp_path / f"w{number}", f"agent-{number}"
        await targets.add(desk.gateway, Target(f"t{number}", folder / "s", folder / "B", (agent,)))
    own = await desk.skill("mine", agent="agent-7")
    two = await desk.skill("ours", targets=("t1", "t2"))
    every = await desk.skill("everyones", targets=("all",))
    await desk.work()
    assert "for agent-7" in desk.card(own).text
    assert "for agent-1" in desk.card(two).text and "and agent-2" in desk.card(two).text
    assert "To 12 places" in desk.card(every).text
    for proposal in (own, two, every):
        await desk.approve(proposal)
    counts = [len(list(tmp_path.glob(f"w*/s/{name}"))) for name in ("mine", "ours", "everyones")]
    assert counts == [1, 2, 12]


async def test_a_worker_that_crashes_is_reported_and_its_proof_is_asked_for_again(
    desk, claude, monkeypatch
):
    target = targets.of_site(claude.site)
    await targets.add(desk.gateway, target)
    tidy = await shown(desk, "tidy")
    session_lists(claude, "tidy")
    with monkeypatch.context() as broken:
        broken.setattr(orders, "worker_line", lambda *_: ["/bin/sh", "-c", "echo No. >&2; exit 1"])
        await visits.visit(desk.gateway, target)
    assert "The host worker failed. No." in (await desk.say("/digest")).text
    desk.clock.advance(minutes=1)
    await visits.visit(desk.gateway, target)
    assert "worker failed" not in (await desk.say("/digest")).text
    assert "Proof: " in desk.card(tidy).text


async def test_a_real_turn_is_for_the_id_that_was_typed_and_not_the_card_replied_to(desk, hermes):
    tidy, other = await shown(desk, "tidy"), await shown(desk, "other")
    await verify.try_command(Request(desk.gateway, APPROVER, f"{tidy.id}\nTidy up.", other.id))
    [result] = await hermes.round()
    assert "No turn ran for tidy" in result.text and tidy.id not in result.text
