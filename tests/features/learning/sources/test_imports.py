import json

import pytest

from approval_bot.features.learning import runner
from approval_bot.store import events, genes
from approval_bot.store.migrate import MIGRATIONS
from tests.support.transcripts import Run, Shelf, claude_line, codex, codex_line, write_lines


async def ingest(loop, path):
    found = await runner.here(loop.gateway, "ingest", [str(path)], "")
    await loop.desk.work()
    return found


async def test_an_imported_rule_keeps_its_dates_and_its_state(loop, tmp_path):
    stale = {"status": "stale", "promoted_at": "2025-03-01", "expires": "2099-01-02"}
    rules = [{"action": "Use tabs", "expires": "2025-04-01"}, {"action": "Cite sources", **stale}]
    (tmp_path / "genes.json").write_text(json.dumps({"rules": rules}))
    await ingest(loop, tmp_path / "genes.json")
    (proposal,) = await loop.pending()
    assert loop.desk.find("Expired on 2025-04-01", "Use tabs")
    assert all(word in proposal.reason for word in ("2025-03-01", "stale", "2099-01-02"))
    await loop.desk.approve(proposal)
    shown = (await genes.get(loop.db, proposal.id)).as_json()
    assert {name: shown[name][:10] for name in stale} == stale
    loop.clock.advance(days=100 * 365)
    await ingest(loop, tmp_path / "genes.json")
    assert await genes.in_force(loop.db) == []


async def test_old_capsules_are_offered_once_and_the_unclear_ones_named(loop, tmp_path):
    entries = [{"task": "Export invoices", "path": ["open billing", "choose PDF"]}, {"x": 1}]
    (tmp_path / "capsules.json").write_text(json.dumps({"capsules": entries}))
    found = await ingest(loop, tmp_path / "capsules.json")
    await ingest(loop, tmp_path / "capsules.json")
    assert [(p.kind, p.name) for p in await loop.pending()] == [("capsule", "Export invoices")]
    assert found["bad_places"][0]["place"].endswith("capsule 2")


@pytest.mark.parametrize("heading", ["## 2026-03-06: Build broke", "### [2026/03/06] Build broke"])
def test_entries_with_only_a_date_are_read(tmp_path, heading):
    (tmp_path / "ERRORS.md").write_text(f"# Errors\n{heading}\n**Fix:** pin node to 22\n")
    (event,) = Shelf().read(tmp_path).events
    assert (event.type, event.signal, event.hint) == ("error", "Build broke", "pin node to 22")
    assert f"{event.at:%F}" == "2026-03-06"


def test_a_file_with_no_entry_that_we_know_is_named(tmp_path):
    (tmp_path / "ERRORS.md").write_text("# Errors\n## Build broke\nPin node.\n")
    assert Shelf().read(tmp_path).bad_lines[0].place.endswith("ERRORS.md:2")


async def test_records_and_files_that_are_not_understood_are_counted_and_named(loop, tmp_path):
    write_lines(tmp_path / "in/rollout.jsonl", [*codex(), *[codex_line("hologram_call")] * 2])
    other = write_lines(tmp_path / "in/other.jsonl", [{"speaker": "me"}])
    found = await ingest(loop, tmp_path / "in")
    assert found["not_understood"] == {"codex hologram_call": 2}
    assert found["unread_files"] == [str(other)]


async def test_many_files_are_all_stored_with_their_cursors(loop, tmp_path):
    for number in range(300):
        records = codex(Run(f"make part{number}", f"no rule for part{number}", 2))
        write_lines(tmp_path / f"in/{number}.jsonl", records)
    first, again = [await ingest(loop, tmp_path / "in") for _ in range(2)]
    assert (first["failed_calls"], first["new_events"]) == (300, 300)
    assert (again["failed_calls"], again["new_events"]) == (0, 0)


async def test_after_the_upgrade_a_transcript_is_read_again_and_nothing_counts_twice(
    loop, tmp_path
):
    failed = {"call_id": "m", "invocation": {"server": "a", "tool": "b"}, "result": {"Err": "no"}}
    records = codex("[Image #1] No, use pnpm", Run("make", "no rule", 2))
    path = write_lines(
        tmp_path / "rollout.jsonl", [*records, codex_line("mcp_tool_call_end", **failed)]
    )
    await runner.here(loop.gateway, "ingest", [str(path)], "builder")
    # As the first release left it: blind to the MCP call, and with the wrapping on.
    await loop.db.run("DELETE FROM events WHERE call_id = 'm'")
    await loop.db.run("UPDATE events SET identity = 'old', signal = '[Image' WHERE type != 'error'")
    upgrade = (MIGRATIONS / "014_readers.sql").read_text().split(";\n")
    for statement in (each for each in upgrade if "CREATE" not in each and each.strip()):
        await loop.db.run(statement)
    await loop.learn()
    found = sorted([(event.signal, event.agent) async for event, _ in events.listed(loop.db)])
    assert found == [("No, use pnpm", "builder"), ("no", "builder"), ("no rule", "builder")]
    assert await events.to_read_again(loop.db) == []


async def test_an_order_given_in_a_worktree_is_for_its_repository(loop, tmp_path):
    (tmp_path / "shop/.git/worktrees/fix-123").mkdir(parents=True)
    (worktree := tmp_path / "fix-123").mkdir()
    (worktree / ".git").write_text(f"gitdir: {tmp_path}/shop/.git/worktrees/fix-123\n")
    said = claude_line("user", "From now on, use pnpm", loop.clock().isoformat(), cwd=str(worktree))
    await ingest(loop, write_lines(tmp_path / "said.jsonl", [said]))
    await loop.learn()
    assert [proposal.project for proposal in await loop.pending()] == [str(tmp_path / "shop")]
