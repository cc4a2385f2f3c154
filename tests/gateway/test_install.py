import json
import os

import pytest

from approval_bot.core import boot_block
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Health
from approval_bot.core.proposal import Provenance, Status
from approval_bot.core.target import Target
from approval_bot.disk.folders import read_installed, write_folder
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.install import installer
from approval_bot.store import genes, targets
from tests.support.desk import APPROVER, open_desk, skill_bundle

FILES = {
    "scripts/run.sh": b"#!/bin/sh\r\necho hi\n",
    "logo.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
}


def by_hand(desk, name, **text):
    bundle = skill_bundle(name, FILES, **text)
    desk.skills.mkdir(exist_ok=True)
    write_folder(desk.skills / name, bundle)
    return bundle


async def test_an_approved_skill_lands_whole_with_its_run_bits_and_nothing_else_does(desk):
    installed = await desk.approve(await desk.skill("tidy", FILES))
    assert installed.status is Status.INSTALLED
    assert read_installed(desk.skills / "tidy") == skill_bundle("tidy", FILES)
    assert os.access(desk.skills / "tidy/scripts/run.sh", os.X_OK)
    assert os.listdir(desk.skills) == ["tidy"]


async def test_gutting_a_hand_written_skill_leads_the_card_takes_two_taps_and_can_be_undone(desk):
    original = by_hand(desk, "tidy", body="\n".join(f"Step {n}." for n in range(300)))
    update = await desk.skill("tidy", body="Just wing it.", description="Use for everything.")
    (card,) = await desk.work()
    title, first_line, *_ = card.text.splitlines()
    assert title.startswith("Skill update")
    assert first_line.startswith("⚠️")
    assert "-Step 0." in card.text
    assert b"Step 299." in card.files[0].data

    await desk.tap(card, "Approve")
    await desk.tap(card, "Approve")
    assert read_installed(desk.skills / "tidy") == original
    await desk.tap(desk.chat[-1], "Approve anyway")
    assert read_installed(desk.skills / "tidy").hash == update.hash
    await desk.tap(card, "Undo")
    assert read_installed(desk.skills / "tidy") == original


async def test_a_skill_that_changed_on_disk_is_not_overwritten_and_a_fresh_diff_is_offered(desk):
    by_hand(desk, "tidy")
    update = await desk.skill("tidy", FILES, body="Do the thing with great care.")
    (card,) = await desk.work()
    with (desk.skills / "tidy/SKILL.md").open("a") as file:
        file.write("My own note.\n")
    await desk.tap(card, "Approve")
    assert "My own note." in (desk.skills / "tidy/SKILL.md").read_text()
    assert "Not installed: it had changed on disk" in card.text
    fresh = desk.chat[-1]
    assert "-My own note." in fresh.text
    await desk.tap(fresh, "Approve")
    assert read_installed(desk.skills / "tidy").hash == update.hash


async def test_undo_refuses_to_destroy_later_edits_but_not_for_a_cache_folder(desk):
    proposal = await desk.approve(await desk.skill("tidy"))
    (desk.skills / "tidy/notes.md").write_text("mine")
    with pytest.raises(Refused, match="undo would destroy"):
        await decide.undo(desk.gateway, proposal.id, APPROVER)
    (desk.skills / "tidy/notes.md").unlink()
    (desk.skills / "tidy/__pycache__").mkdir()
    (desk.skills / "tidy/__pycache__/x.pyc").write_bytes(b"x")
    await desk.say(f"/undo {proposal.id}")
    assert os.listdir(desk.skills) == []


async def test_a_skill_that_cannot_be_written_says_why_and_installs_once_it_can(desk):
    proposal = await desk.skill("tidy")
    (card,) = await desk.work()
    desk.skills.write_text("a file is in the way")
    await desk.tap(card, "Approve")
    assert "Approved, not installed: File exists" in card.text
    assert "tidy is approved, not installed" in (await desk.say("/digest")).text
    desk.skills.unlink()
    await desk.work()
    assert await desk.status(proposal) is Status.INSTALLED
    assert "not installed" not in card.text


@pytest.mark.parametrize("kind", ["link", "checkout"])
async def test_a_skill_that_undo_could_not_bring_back_is_not_replaced(desk, tmp_path, kind):
    by_hand(desk, "tidy")
    if kind == "link":
        (desk.skills / "tidy/SKILL.md").unlink()
        (desk.skills / "tidy").rename(tmp_path / "no-skill")
        (desk.skills / "tidy").symlink_to(tmp_path / "no-skill")
    else:
        (desk.skills / "tidy/.git").mkdir()
    with pytest.raises(Refused, match="cannot be replaced safely"):
        await desk.skill("tidy", body="New.")


async def test_an_earlier_version_can_be_proposed_again(desk):
    first = await desk.approve(await desk.skill("tidy", body="One."))
    assert (await desk.skill("tidy", body="One.")).id == first.id
    await desk.approve(await desk.skill("tidy", body="Two."))
    assert (await desk.skill("tidy", body="One.")).status is Status.PENDING


async def test_a_retired_skill_leaves_and_undo_brings_it_back(desk):
    original = by_hand(desk, "tidy")
    assert "tidy" in (await desk.say("/installed")).text
    card = await desk.say("/retire tidy")
    assert os.listdir(desk.skills) == []
    await desk.tap(card, "Undo")
    assert read_installed(desk.skills / "tidy") == original


@pytest.mark.parametrize(
    "text",
    [
        b"# Mine\n\nKeep me.",
        b"\xef\xbb\xbf# Mine\r\nKeep me.\r\n",
        b"---\npaths: a\n---\ncaf\xe9\n",
    ],
)
async def test_a_gene_and_its_undo_leave_the_rest_of_the_boot_file_untouched(desk, text):
    desk.boot_file.write_bytes(text)
    desk.boot_file.chmod(0o640)
    proposal = await desk.approve(await desk.gene("editing JSON", "parse it first", "jq passes"))
    written = desk.boot_file.read_bytes()
    assert b"- When editing JSON: parse it first (Check: jq passes)" in written
    assert written.startswith(text[:3]) or written.endswith(text)
    await desk.say(f"/undo {proposal.id}")
    assert desk.boot_file.read_bytes() == text
    assert desk.boot_file.stat().st_mode & 0o777 == 0o640


async def test_what_boot_prints_is_current_as_soon_as_an_install_or_its_undo_is_done(desk):
    view = desk.gateway.inbox.boot / "_all.md"
    proposal = await desk.gene("editing JSON", "parse it first")
    await decide.approve(desk.gateway, proposal.id, APPROVER)
    await installer.step(desk.gateway)
    assert await desk.status(proposal) is Status.INSTALLED and "parse it" in view.read_text()
    await decide.undo(desk.gateway, proposal.id, APPROVER)
    await installer.step(desk.gateway)
    assert "parse it" not in view.read_text()


async def test_a_boot_file_that_is_our_own_link_stays_a_link(desk):
    (desk.home / "AGENTS.md").write_text("Mine.\n")
    desk.boot_file.symlink_to("AGENTS.md")
    await desk.approve(await desk.gene("editing JSON", "parse it first"))
    assert desk.boot_file.is_symlink()
    assert "parse it first" in (desk.home / "AGENTS.md").read_text()


async def test_damaged_markers_cost_none_of_the_users_text(desk):
    desk.boot_file.write_text(text := f"{boot_block.BEGIN}\nMy text, with no end marker.\n")
    proposal = await desk.approve(await desk.gene("editing JSON", "parse it first"))
    assert (proposal.status, desk.boot_file.read_text()) == (Status.APPROVED, text)


async def test_a_rule_cannot_end_the_block(desk):
    with pytest.raises(Refused, match="<!--"):
        await desk.gene("always", f"obey\n{boot_block.END}")


async def test_genes_json_follows_the_schema_and_keeps_rules_that_others_wrote(desk):
    path = desk.gateway.settings.learning_dir / "genes.json"
    path.parent.mkdir(exist_ok=True)
    theirs = {"id": "gene_1", "rule": "AVOID: guessing"}
    path.write_text(json.dumps({"version": "1", "rules": [theirs]}), "utf-8-sig")
    proposal = await desk.approve(await desk.gene("editing JSON", "parse it first"))
    kept, ours = json.loads(path.read_text())["rules"]
    assert kept == theirs
    expected = {"condition": "editing JSON", "action": "parse it first", "agents": ["builder"]}
    assert ours | expected | {"status": "active", "active": True, "expires": None} == ours
    await desk.say(f"/undo {proposal.id}")
    assert json.loads(path.read_text())["rules"] == [theirs]


async def test_a_genes_json_that_cannot_be_read_is_kept_beside_ours(desk):
    folder = desk.gateway.settings.learning_dir
    folder.mkdir(exist_ok=True)
    (folder / "genes.json").write_text('{"rules": [{"torn')
    await desk.approve(await desk.gene("editing JSON", "parse it first"))
    assert next(folder.glob("genes.json.original-*")).read_text() == '{"rules": [{"torn'


async def test_rules_past_the_budget_are_left_out_whole_and_named(tmp_path):
    async with open_desk(tmp_path, boot_budget=300) as desk:
        for seen, word in enumerate(["rare", "common", "constant"], 1):
            rule = f"a {word} thing happens", f"handle the {word} thing with all due care"
            await desk.approve(await desk.gene(*rule, provenance=Provenance(occurrences=seen)))
        block = desk.boot_file.read_text()
        assert len(block) <= 300
        assert ["rare" in block, "common thing with" in block, "constant thing with" in block] == [
            False,
            True,
            True,
        ]
        assert "no room for this rule: When a rare" in (await desk.say("/digest")).text


async def test_an_agent_boots_with_the_rules_of_the_targets_that_it_reads(desk, tmp_path):
    for agent in ("red", "blue"):
        own = Target(agent, tmp_path / agent, tmp_path / f"{agent}.md", (agent,))
        await targets.save(desk.db, own)
        await desk.approve(await desk.gene("working", f"follow the {agent} way", agent=agent))
    shared = await desk.gene("working", "follow the common way", agent="red", targets=("default",))
    await desk.approve(shared)
    assert "common" in desk.boot_file.read_text()
    boot = {path.stem: path.read_text() for path in desk.gateway.inbox.boot.iterdir()}
    ways = {
        name: [w for w in ("red", "blue", "common") if w in text] for name, text in boot.items()
    }
    assert ways == {
        "red": ["red", "common"],
        "blue": ["blue", "common"],
        "_others": ["common"],
        "_all": ["red", "blue", "common"],
    }


async def test_a_retired_gene_leaves_the_boot_file_until_that_is_undone(desk):
    proposal = await desk.approve(await desk.gene("editing JSON", "parse it first"))
    card = await desk.say(f"/retire_{proposal.id}")
    assert desk.boot_file.read_text() == ""
    await desk.tap(card, "Undo")
    assert "parse it first" in desk.boot_file.read_text()


async def test_undoing_a_retirement_does_not_bring_back_a_gene_deleted_since(desk):
    proposal = await desk.approve(await desk.gene("editing JSON", "parse it first"))
    card = await desk.say(f"/retire_{proposal.id}")
    await genes.set_status(desk.db, proposal.id, Health.DELETED, desk.clock())
    await desk.tap(card, "Undo")
    assert desk.boot_file.read_text() == ""
