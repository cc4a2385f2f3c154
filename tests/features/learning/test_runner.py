import json
import sys

from approval_bot.core.target import Target
from approval_bot.disk.programs import Program
from approval_bot.features.learning import runner
from approval_bot.store import targets
from tests.support.desk import open_desk
from tests.support.learning import HINT, Loop

TOKEN = "123456:" + "made-up-" * 5


def line(session, **more):
    event = {"ts": "2027-03-01T09:00:00Z", "agent": "main", "type": "error", "source": "exec_fail"}
    return json.dumps(event | {"signal": "Invalid date", "session": session} | more) + "\n"


async def test_only_harvest_gets_the_models_key_and_no_step_gets_the_token(tmp_path, monkeypatch):
    seen, run = [], Program.run

    async def watched(program, timeout, given):
        seen.append(f"{program.env} {given}")
        return await run(program, timeout, given)

    monkeypatch.setattr(Program, "run", watched)
    monkeypatch.setenv("APPROVAL_BOT_TELEGRAM_TOKEN", TOKEN)
    async with open_desk(tmp_path / "home", telegram_token=TOKEN, LLM_API_KEY="model-key") as desk:
        await runner.here(desk.gateway, "ingest", [], "")
        assert await runner.apart(desk.gateway, "replay") == {"patterns": 0, "signals": 0}
        await runner.apart(desk.gateway, "harvest")
    assert ["model-key" in handed for handed in seen] == [False, False, True]
    assert all("APPROVAL_BOT_HOME" in handed and TOKEN not in handed for handed in seen)


async def test_no_child_is_started_while_there_is_nothing_to_learn_from(desk, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/nowhere")
    await desk.tick()
    log = (desk.home / "work.log").read_text()
    assert "2027-03-01 · failure-replay · 0 failure patterns found, 0 signal actions\n" in log
    assert "2027-03-01 · skill-harvester · 0 skill proposals, 0 signal resolutions\n" in log


async def test_a_job_that_fails_is_in_the_digest_and_stops_nothing_else(loop, desk):
    await loop.see(times=2, hint=HINT)
    (desk.home / "learning/patterns.json").mkdir(parents=True)
    (digest,) = [shown for shown in await desk.tick() if "Daily digest" in shown.text]
    assert "Failed: the job failure-replay" in digest.text and "patterns.json" in digest.text
    assert len(await loop.pending()) == 1


async def test_the_nightly_run_reads_only_what_is_new_in_every_source(tmp_path):
    old, listed, host = (tmp_path / name / "events.jsonl" for name in ("old", "my logs", "host"))
    for path in (old, listed, host):
        path.parent.mkdir()
        path.write_text(line(path.parent.name))
    sources = f"{tmp_path / 'gone'}, {listed.parent}"
    async with open_desk(
        tmp_path / "home", learn_from=sources, FEEDBACK_LEARNING_DIR=old.parent
    ) as desk:
        paths = (host, tmp_path / "not yet")
        await targets.save(desk.db, Target("h", desk.skills, desk.boot_file, transcripts=paths))
        loop = Loop(desk)
        await loop.learn()
        with old.open("a") as file:
            file.write("{torn\n" + line("later"))
        await loop.learn()
        assert [pattern.total.sessions for pattern in await loop.patterns()] == [4]
        text = (await desk.say("/digest")).text
        assert "gone" in text and "not yet" not in text


async def test_feedback_learnings_genes_are_kept_and_offered_for_one_review(loop, desk, tmp_path):
    def rule(number, action, status="active"):
        return {"id": f"gene_{number}", "status": status, "condition": "editing", "action": action}

    folder = tmp_path / "old"
    folder.mkdir()
    rules = [rule(n, f"Run check-{n}") for n in range(14)]
    rules += [rule(20, HINT, "resolved"), rule(21, "Hide <!-- this")]
    (folder / "genes.json").write_text(json.dumps({"version": "2.1", "rules": rules}))
    found = await runner.here(desk.gateway, "ingest", [str(folder)], "")
    assert "gene_21 was not offered" in found["problems"][0]
    await loop.see(times=2, hint=HINT)
    await loop.learn()
    assert await loop.outcomes() == ["declined"]

    (review,) = desk.chat
    assert b"check-13" in review.files[0].data and not desk.boot_file.exists()
    await desk.tap(review, "Approve all 14")
    assert "Marked resolved" in (await desk.say("/genes resolve gene_3")).text
