import pytest

from approval_bot.core.target import Target
from approval_bot.features.connect import targets as connecting
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.gateway.delivery import digest
from approval_bot.store import effects, guard_stops, installs, patterns, targets
from tests.support import guards
from tests.support.desk import open_desk
from tests.support.learning import HINT, Loop


async def recur(loop, times=2):
    loop.clock.advance(days=2)
    made = await loop.see(times=times, tool="book")
    await loop.use([event.session for event in made])
    await loop.learn()


async def test_the_events_that_made_a_rule_do_not_make_it_stale(loop, desk):
    gene = await loop.installed_gene(times=5)
    loop.clock.advance(days=1)
    await loop.learn()
    assert await loop.status(gene) == "active"
    assert (
        "too early: 5 times in 5 of 5 sessions before, 0 of 0 with it"
        in (await desk.say("/genes")).text
    )


async def test_a_rule_whose_mistake_goes_on_turns_stale_and_is_escalated_once(loop, desk):
    gene = await loop.installed_gene()
    await recur(loop, 3)
    await loop.learn()
    assert await loop.status(gene) == "stale" and HINT in desk.boot_file.read_text()
    (alarm,) = desk.find("This rule isn't working: main made the mistake 3 times since 1 Mar.")
    assert list(alarm.buttons) == ["Enforce it", "Reword", "Remove", "Leave it"]
    assert "2 of 2 sessions before, 3 of 3 with it" in alarm.text
    await digest.send(loop.gateway)
    assert "Not working: " in (await desk.work())[-1].text

    await desk.say("Give `day` as 2026-03-14, year first", reply_to=alarm)
    await desk.approve((await loop.pending())[0])
    await loop.learn()
    assert HINT not in desk.boot_file.read_text()
    assert "year first\n   too early" in (await desk.say("/genes")).text


@pytest.mark.parametrize(
    ("button", "answer"),
    [("Enforce", "command"), ("Reword", "Reply"), ("Remove", "Removed"), ("Leave", "")],
)
async def test_each_way_out_of_a_rule_that_is_not_working_works(loop, desk, button, answer):
    await loop.installed_gene()
    await recur(loop, 3)
    await desk.tap(desk.find("isn't working")[0], button)
    assert answer in desk.chat[-1].text
    nags = "Not working: " in (await desk.say("/digest")).text
    assert nags == (button in ("Enforce", "Reword"))


async def test_a_mistake_that_became_rarer_is_not_escalated(loop, desk):
    await loop.use(["fine", "well"])
    gene = await loop.installed_gene()
    loop.clock.advance(days=2)
    await loop.use("abcdefghijklmno")
    await recur(loop, 3)
    said = "rarer, too early to be sure: 2 times in 2 of 4 sessions before, 3 of 18 with it"
    assert said in (await desk.say("/rules")).text
    assert await loop.status(gene) == "active" and not desk.find("isn't working")


@pytest.mark.parametrize("days_waited", [0, 40])
async def test_the_effect_has_the_cards_counts_whoever_gets_the_rule(loop, desk, days_waited):
    await targets.save(desk.db, Target("a", desk.home / "s", desk.home / "a.md", ("another",)))
    made = await loop.see(times=5, tool="exec_command", hint=HINT, agent="codex")
    await loop.use([event.session for event in made] + ["fine"], tool="Bash", agent="codex")
    await loop.learn()
    (rule,) = await loop.pending()
    assert "5 times in 5 sessions" in desk.card(rule).text
    loop.clock.advance(days=days_waited)
    await desk.approve(rule)
    await loop.learn()
    assert "5 times in 5 of 6 sessions before" in (await desk.say("/rules")).text


async def test_a_card_that_is_read_on_a_later_day_says_when_its_today_was(loop, desk):
    await loop.see(times=2, tool="book", hint=HINT)
    await loop.learn()
    (rule,) = await loop.pending()
    assert "As of" not in desk.card(rule).text
    loop.clock.advance(days=3)
    assert "As of 1 Mar" in (await desk.say(f"/show {rule.id}")).text


async def test_a_session_that_began_before_the_install_did_not_have_the_rule(loop):
    await loop.use("ab")
    gene = await loop.installed_gene()
    loop.clock.advance(days=1)
    for session in "ab":
        await loop.see(tool="book", session=session)
    await loop.learn()
    assert await loop.status(gene) == "active"


async def test_a_failure_in_the_very_second_of_the_install_is_a_recurrence(loop, desk):
    await loop.see(times=2, tool="book", hint=HINT)
    await loop.learn()
    loop.clock.advance(hours=1)
    gene = await desk.approve((await loop.pending())[0])
    await loop.see(times=2, apart=0, tool="book")
    await loop.learn()
    assert await loop.status(gene) == "stale"


async def test_only_sessions_that_used_the_tool_show_that_a_rule_works(loop, desk):
    await loop.installed_gene(times=4)
    loop.clock.advance(days=2)
    await loop.use("abcdef", tool="search")
    await loop.use("ghijk")
    await loop.learn()
    assert (
        "stopped: 4 times in 4 of 4 sessions before, 0 of 5 with it"
        in (await desk.say("/genes")).text
    )
    loop.clock.advance(days=179)
    await loop.learn()
    assert "4 of 4 sessions before" in (await desk.say("/genes")).text


async def test_a_rule_is_not_blamed_for_sessions_that_did_not_load_it(loop):
    gene = await loop.installed_gene()
    await installs.set_loaded(loop.db, gene.id, "default", False, "over the cap")
    await recur(loop)
    await installs.set_loaded(loop.db, gene.id, "default", True, "")
    await loop.learn()
    assert await loop.status(gene) == "active"


async def test_sessions_while_the_host_was_disconnected_did_not_have_the_rule(loop, desk):
    target = Target("a", desk.home / "s", desk.home / "a.md", ("main",))
    await connecting.add(loop.gateway, target)
    await loop.installed_gene()
    loop.clock.advance(days=1)
    await loop.use("ab")
    await connecting.remove(loop.gateway, "a", operator())
    loop.clock.advance(days=1)
    await loop.use("cde")
    await loop.see(tool="book", session="c")
    loop.clock.advance(hours=1)
    await connecting.add(loop.gateway, target)
    loop.clock.advance(days=1)
    await loop.use("f")
    await loop.learn()
    assert "before, 0 of 3 with it" in (await desk.say("/rules")).text


@pytest.mark.parametrize("also_for", [(), ("other",)])
async def test_the_counts_stand_while_the_host_is_away_and_when_it_is_back(loop, desk, also_for):
    target = Target("a", desk.home / "s", desk.home / "a.md", ("main",))
    await connecting.add(loop.gateway, target)
    rule = await loop.installed_gene()
    for name in also_for:
        await connecting.add(desk.gateway, Target(name, desk.home / name, desk.home / "o", (name,)))
        await desk.say(f"/who {rule.id} add {name}")
    loop.clock.advance(days=1)
    await loop.use("ab")
    await loop.use("xyz", agent="stranger")
    await loop.learn()
    counts = "2 of 2 sessions before, 0 of 2 with it"
    assert counts in (await desk.say("/rules")).text
    await connecting.remove(loop.gateway, "a", operator())
    loop.clock.advance(days=1)
    await loop.use("cde")
    await loop.see(tool="book", session="c")
    await loop.see(tool="book", session="")
    await loop.learn()
    assert [counts in each.text for each in (await effects.every(loop.db)).values()] == [True]
    loop.clock.advance(hours=1)
    await connecting.add(loop.gateway, target)
    await loop.learn()
    assert counts in (await desk.say("/rules")).text


async def test_nor_did_they_have_a_guard_that_stands_alone(loop, desk):
    target = Target("a", desk.home / "s", desk.home / "a.md", ("main",))
    await connecting.add(loop.gateway, target)
    await loop.installed_gene()
    guard = await desk.approve(await guards.propose(desk))
    await patterns.link(loop.db, guard.key, (await loop.patterns())[0].id)
    await connecting.remove(loop.gateway, "a", operator())
    loop.clock.advance(days=1)
    await loop.use("abc")
    await connecting.add(loop.gateway, target)
    loop.clock.advance(days=1)
    await loop.use("d")
    await loop.learn()
    assert (await effects.get(loop.db, guard.id)).after.sessions == 1


async def test_a_rule_shares_the_credit_with_a_guard_that_stopped_calls(loop, desk):
    rule = await loop.installed_gene()
    await desk.say(f"/enforce {rule.id} book")
    (guard,) = await loop.pending()
    await desk.approve(guard)
    stop = guard_stops.Stop("1", guard.id, guard_stops.STOP, loop.clock(), "main", "a", "")
    await guard_stops.add(loop.db, [stop], {})
    await loop.learn()
    assert "with it; its guard stopped 1 call" in (await desk.say("/rules")).text


async def test_a_projects_rule_is_not_blamed_for_failures_elsewhere(loop):
    gene = await loop.installed_gene(project="/w/app")
    loop.clock.advance(days=2)
    await loop.see(times=3, tool="book", project="/w/site")
    await loop.learn()
    assert await loop.status(gene) == "active"


async def test_a_learned_skill_that_does_not_work_is_escalated_too(loop, desk):
    await loop.see(times=2, tool="book", hint="1. Read the form 2. Convert the day 3. Send it")
    await loop.learn()
    await desk.approve((await loop.pending())[0])
    await recur(loop)
    assert len(desk.find("This skill isn't working")) == 1


async def test_after_ninety_quiet_days_retirement_is_proposed_once(loop, desk):
    gene = await loop.installed_gene()
    await recur(loop, 1)
    loop.clock.advance(days=89)
    await loop.learn()
    assert await loop.pending() == []
    loop.clock.advance(days=1)
    await loop.learn()
    (retirement,) = await loop.pending()
    assert await loop.status(gene) == "active"
    await desk.say(f"/reject {retirement.id}")
    loop.clock.advance(days=1)
    await loop.learn()
    assert await loop.pending() == []


async def test_retirement_is_automatic_by_a_setting(tmp_path):
    async with open_desk(tmp_path, retire_automatically=True, retire_after_days=10) as desk:
        loop = Loop(desk)
        gene = await loop.installed_gene()
        loop.clock.advance(days=10)
        await loop.learn()
        assert await loop.status(gene) == "resolved"


@pytest.mark.parametrize(
    ("action", "status"),
    [
        ("resolve", "resolved"),
        ("wont-fix", "wont-fix"),
        ("disable", "disabled"),
        ("delete", "deleted"),
    ],
)
async def test_a_gene_is_taken_out_and_put_back_from_the_chat(loop, desk, action, status):
    gene = await loop.installed_gene()
    shown = await desk.say(f"/gene {gene.id} {action}")
    assert await loop.status(gene) == status and HINT not in desk.boot_file.read_text()
    assert gene.id in (await desk.say(f"/genes {status}")).text
    assert gene.id not in (await desk.say("/genes active")).text
    await desk.tap(shown, "on again")
    assert HINT in desk.boot_file.read_text()
    await desk.tap(await desk.say(f"/rules_{gene.id}"), "off")
    assert HINT not in desk.boot_file.read_text()


async def test_the_list_of_genes_turns_pages_and_keeps_its_filter(desk):
    for number in range(13):
        await desk.approve(await desk.gene(f"task {number}", "wait" if number else "ask"))
    shown = await desk.say("/genes wait")
    await desk.tap(shown, "Next")
    assert shown.text.startswith("12 rules") and shown.text.count("/rules_") == 2
    assert "No rule has the id" in (await desk.say("/genes resolve nope")).text
