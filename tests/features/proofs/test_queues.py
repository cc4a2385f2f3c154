import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from approval_bot.features.drift import watching
from approval_bot.features.proofs import verify, visits
from approval_bot.features.proofs.worker import OrderWatcher
from approval_bot.gateway.decisions import decide
from approval_bot.hosts.hermes.driver import DRIVER as HERMES
from approval_bot.hosts.openclaw.driver import DRIVER as OPENCLAW
from approval_bot.store import watched
from tests.support.bundles import skill_text
from tests.support.desk import APPROVER
from tests.support.process import write_skill
from tests.support.queues import hermes_stages, workshop_stages


def creates(hermes, name, **text):
    content = skill_text(name, **text)
    return hermes_stages(hermes.site.state, action="create", name=name, content=content)


async def test_a_decision_on_the_card_empties_the_hosts_queue(desk, hermes):
    records = [creates(hermes, "alpha"), creates(hermes, "zulu")]
    first, second = await hermes.round()
    assert "in the queue of Hermes" in first.text and await hermes.verify() == []
    await desk.tap(first, "Approve")
    await desk.tap(second, "Reject")
    await hermes.round()
    assert not any(record.exists() for record in records)
    assert (hermes.site.skills_dir / "alpha" / "SKILL.md").read_text() == skill_text("alpha")
    assert not (hermes.site.skills_dir / "zulu").exists()

    again = creates(hermes, "zulu")
    assert await hermes.verify() == [] and not again.exists()


async def test_a_record_stays_until_its_skill_is_installed(desk, hermes):
    record = creates(hermes, "a")
    [card] = await hermes.round()
    hermes.site.skills_dir.write_text("In the way.")
    await desk.tap(card, "Approve")
    await hermes.round()
    assert "not installed" in card.text and record.exists()


async def test_a_proposal_decided_in_the_host_closes_its_card(desk, hermes):
    record = creates(hermes, "a")
    [card] = await hermes.round()
    record.unlink()
    await hermes.verify()
    assert "Withdrawn by Hermes" in card.text and not card.buttons


async def test_a_further_record_makes_a_revision_and_only_its_bytes_land(desk, hermes):
    creates(hermes, "a", body="One.")
    [first] = await hermes.round()
    hermes_stages(hermes.site.state, action="patch", name="a", old_string="One", new_string="Two")
    [second] = await hermes.verify()
    assert "Superseded" in first.text
    hermes_stages(hermes.site.state, action="patch", name="a", old_string="Two", new_string="Ten")
    await desk.tap(second, "Approve")
    [third] = await hermes.round()
    assert "Two." in (hermes.site.skills_dir / "a" / "SKILL.md").read_text()
    assert "+Ten." in third.text and len(list(hermes.site.state.glob("pending/*/*"))) == 1


async def test_a_skill_is_removed_from_its_category_and_undo_puts_it_back_there(desk, hermes):
    folder = write_skill(hermes.site.skills_dir / "devops", "my_skill")
    await watched.move_baselines(desk.db, [str(hermes.site.skills_dir)], [])
    await watching.look(desk.gateway)
    hermes_stages(hermes.site.state, action="delete", name="my_skill")
    [card] = await hermes.round()
    await desk.tap(card, "Approve")
    assert not folder.exists()
    await desk.tap(card, "Undo")
    assert (folder / "SKILL.md").exists()


async def test_what_cannot_get_a_card_is_in_the_digest_and_stays_in_the_host(desk, hermes):
    broken = hermes_stages(hermes.site.state, action="create", name="a", content="No frontmatter.")
    odd = hermes_stages(hermes.site.state, action="transmute", name="b")
    assert await hermes.round() == []
    digest = (await desk.say("/digest")).text
    assert "a waits in the host" in digest and "no frontmatter" in digest
    assert "b waits in the host" in digest
    assert broken.exists() and odd.exists()


async def test_a_change_to_the_memory_is_done_only_once_the_worker_has_made_it(
    desk, hermes, monkeypatch
):
    made = []
    monkeypatch.setattr(HERMES, "remember", lambda site, change: made.append(change))
    record = hermes_stages(hermes.site.state, "memory", action="add", content="Likes tea.")
    [card] = await hermes.round()
    await desk.tap(card, "Approve")
    assert "Installing…" in card.text and not made
    await hermes.round()
    assert "Done." in card.text and not record.exists()
    await decide.undo(desk.gateway, card.buttons["Undo"].split()[1], APPROVER)
    await hermes.round()
    assert [(one.add, one.remove) for one in made] == [(("Likes tea.",), ()), ((), ("Likes tea.",))]


async def test_a_version_that_no_test_has_met_is_read_and_mentioned_once(desk, openclaw):
    workshop_stages(openclaw.site.state, "a", schema=19)
    said = [message.text for message in await openclaw.round()]
    assert len(said) == 2 and sum("untested" in text for text in said) == 1
    workshop_stages(openclaw.site.state, "b", schema=19)
    [card] = await openclaw.verify()
    assert card.buttons and "schema" not in (await desk.say("/digest")).text


async def test_a_queue_that_we_can_no_longer_read_is_reported_and_closes_no_card(desk, openclaw):
    workshop_stages(openclaw.site.state, "a")
    [card] = await openclaw.round()
    with closing(sqlite3.connect(openclaw.site.state / "state" / "openclaw.sqlite")) as db:
        db.executescript(
            "ALTER TABLE skill_workshop_proposals RENAME TO drafts; PRAGMA user_version = 19"
        )
    assert await openclaw.verify() == [] and card.buttons
    digest = (await desk.say("/digest")).text
    assert digest.count("proposals can no longer be read. Upgrade approval-bot") == 1
    found = {check.check: check for check in await verify.checks(desk.gateway)}
    assert "Upgrade approval-bot" in found["openclaw-main queue"].cause


async def test_each_skill_of_a_batch_gets_its_card_and_is_decided_alone(desk, hermes):
    edits = [{"action": "create", "name": n, "content": skill_text(n)} for n in ("alpha", "zulu")]
    record = hermes_stages(hermes.site.state, action="batch", operations=edits)
    first, second = await hermes.round()
    await desk.tap(first, "Approve")
    assert await hermes.round() == [] and "alpha" not in record.read_text()
    await desk.tap(second, "Approve")
    await hermes.round()
    assert not record.exists()
    assert (hermes.site.skills_dir / "zulu" / "SKILL.md").read_text() == skill_text("zulu")


async def test_a_record_that_the_host_holds_twice_is_one_proposal(desk, hermes):
    write_skill(hermes.site.skills_dir, "a", body="Step one.")
    await watched.move_baselines(desk.db, [str(hermes.site.skills_dir)], [])
    await watching.look(desk.gateway)
    patch = {"action": "patch", "name": "a", "old_string": "one.", "new_string": "one. Two."}
    record = hermes_stages(hermes.site.state, **patch)
    [card] = await hermes.round()
    shutil.copy(record, record.with_stem(f"{record.stem}.sync-conflict"))
    hermes_stages(hermes.site.state, action="batch", operations=[patch])
    assert await hermes.verify() == []
    await desk.tap(card, "Approve")
    await hermes.round()
    assert (hermes.site.skills_dir / "a" / "SKILL.md").read_text().count("Two.") == 1
    assert not list(record.parent.iterdir())


async def test_a_slow_host_holds_up_no_other(desk, hermes, openclaw, monkeypatch):
    started, visited = asyncio.Event(), []

    async def visit(gateway, target):
        if target.host == "openclaw":
            started.set()
            await asyncio.Event().wait()
        visited.append(target.host)

    monkeypatch.setattr(visits, "visit", visit)
    workers = desk.crew
    slow = asyncio.create_task(workers["hosts: openclaw"].step(desk.gateway))
    await started.wait()
    await workers["hosts: hermes"].step(desk.gateway)
    assert visited == ["hermes"] and slow.cancel()


async def test_a_superseded_duplicate_goes_back_with_the_reason_of_its_successor(
    desk, openclaw, monkeypatch
):
    closed = {}

    def close(site, decided, reason):
        closed.update(dict.fromkeys(decided.records, reason))

    monkeypatch.setattr(OPENCLAW, "close", close)
    workshop_stages(openclaw.site.state, "a")
    workshop_stages(openclaw.site.state, "a", "Newer.", record="again")
    card = (await openclaw.round())[-1]
    assert "Newer." in card.text and not closed
    await desk.say("/reject Too vague.", reply_to=card)
    await openclaw.round()
    assert set(closed) == {"a", "again"} and closed["a"].endswith("Too vague.")


async def test_a_worker_that_dies_in_a_visit_hands_the_decision_back_on_its_return(
    desk, hermes, monkeypatch
):
    record = creates(hermes, "alpha")
    [card] = await hermes.round()
    await desk.tap(card, "Reject")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(type(HERMES), "close", lambda *_: sys.exit())
        await hermes.round()
    hermes.watch = OrderWatcher(hermes.watch.home, hermes.watch.inbox, "hermes")
    await hermes.round()
    assert not record.exists()
