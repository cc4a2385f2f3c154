"""`sync` in a second home, against the real API on loopback."""

import json
from socket import gethostname

import httpx
import pytest

from approval_bot.capture.approved import view
from approval_bot.capture.match import Match
from approval_bot.core.guard import Guard
from approval_bot.core.proposal import Draft
from approval_bot.core.target import Target
from approval_bot.disk import swap
from approval_bot.disk.files import write_whole
from approval_bot.features.sync.exchange import Skill
from approval_bot.features.sync.machine.skills import Skills
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.intake import admission
from approval_bot.store import events, installs, projects
from tests.support import histories
from tests.support.bundles import skill_text
from tests.support.desk import APPROVER, skill_bundle
from tests.support.process import write_skill
from tests.support.queues import hermes_stages
from tests.support.remote import url_of


async def guard(desk, command, agent, targets=(), project=""):
    bundle = Guard.of(Match(command), "Use pnpm.", always=True).bundle()
    draft = Draft("guard", bundle, agent=agent, targets=targets, project=project)
    return await desk.approve((await admission.submit(desk.gateway, draft)).proposal)


async def undo(desk, *proposals):
    for proposal in proposals:
        await decide.undo(desk.gateway, proposal.id, APPROVER)
    await desk.work()


def refusal(far, command, cwd=""):
    call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "session_id": "s", "cwd": cwd}
    typed = json.dumps(call | {"tool_input": {"command": command}})
    return far.run("hook", "--agent", "claude-code", "--host", "claude-code", typed=typed).stdout


async def test_what_is_approved_arrives_exactly_and_leaves_with_its_undo(desk, far):
    state = await far.connect("claude-code", ".claude")
    files = {"run.sh": b"#!/bin/sh\r\n", "logo.bin": bytes(range(256))}
    first = await desk.skill("tidy", files, agent="scout")
    await desk.work()
    assert f"{state}/skills/tidy"[-40:] in desk.card(first).text
    await desk.skill("still-waiting", agent="scout")
    await desk.approve(first)
    rule = await desk.approve(await desk.gene("installing", "use pnpm", agent="scout"))
    stop = await guard(desk, "npm install *", "scout")
    (desk.gateway.settings.home / "machines").rename(desk.home / "moved")  # Only a copy.
    await far.sync()
    (desk.home / "moved").rename(desk.home / "machines")

    tidy, boot_file = state / "skills/tidy", state / "rules/approval-bot.md"
    assert {name: (tidy / name).read_bytes() for name in files} == files
    assert (tidy / "run.sh").stat().st_mode & 0o100
    assert not (state / "skills/still-waiting").exists()
    assert "use pnpm" in boot_file.read_text() and "Use pnpm." in refusal(far, "npm install a")
    assert [one.loaded for one in await installs.of(desk.db, stop.id)] == [True]

    second = await desk.approve(await desk.skill("tidy", agent="scout", body="Sweep twice."))
    await far.sync()
    assert "Sweep twice." in (tidy / "SKILL.md").read_text() and not (tidy / "run.sh").exists()

    await undo(desk, second, rule, stop)
    await far.sync()
    assert (tidy / "run.sh").exists()
    assert "use pnpm" not in boot_file.read_text() and not refusal(far, "npm install a")


async def test_a_retired_skill_leaves_a_machine_that_has_no_host(desk, far):
    await far.sync()
    await desk.approve(await desk.skill("tidy", agent="scout"))
    await far.sync()
    assert (far.skills / "tidy/SKILL.md").read_text() == skill_text("tidy")
    kind = desk.gateway.features.kinds["skill"]
    [item] = await kind.installed(desk.gateway)
    draft = await kind.retirement(desk.gateway, item)
    await desk.approve((await admission.submit(desk.gateway, draft)).proposal)
    assert (await far.sync())["changes"] == [f"Removed {far.skills / 'tidy'}."]
    assert not (far.skills / "tidy").exists()

    sweep = await desk.approve(await desk.skill("sweep", agent="scout"))
    await far.sync()
    await undo(desk, sweep)
    assert (await far.sync())["changes"] == [f"Removed {far.skills / 'sweep'}."]


async def test_a_token_sees_only_its_own_agents_things_and_decides_nothing(desk, far, machine_of):
    await far.sync()
    unaddressed = await desk.approve(await desk.skill("for-here", agent="stranger"))
    await guard(desk, "local-secret *", "stranger", ("default",))
    await (await machine_of("builder")).sync()
    theirs = await desk.approve(await desk.skill("for-builder", agent="builder"))
    await desk.approve(await desk.gene("building", "keep the secret", agent="builder"))
    await guard(desk, "builders-secret *", "builder")
    waiting = await desk.skill("waiting", agent="scout")

    headers = {"Authorization": f"Bearer {far.env['APPROVAL_BOT_API_TOKEN']}"}
    async with httpx.AsyncClient(base_url=url_of(desk), headers=headers, trust_env=False) as api:
        place = {"name": "default", "skills_dir": "/skills", "boot_file": "/GENES.md"}
        answer = await api.post("/v1/sync", json={"machine": gethostname(), "places": [place]})
        [shipment] = answer.json()["shipments"]
        assert (shipment["skills"], shipment["block"], shipment["hooks"]) == ([], "", {})
        for proposal in (unaddressed, theirs, waiting):
            assert (await api.get(f"/v1/sync/skills/{proposal.hash}")).status_code == 404
        for kind, target in (("host-report", "builder-default"), ("proposal", "scout-default")):
            letter = {"id": "k7m2xqa", "type": kind, "fields": {"target": target}, "files": []}
            assert (await api.post("/v1/sync/letters", json=letter)).status_code == 422
    assert "gateway is elsewhere" in (await far.do("approve", waiting.id, "--yes", expect=1)).stderr


def clone(folder, origin):
    (folder / ".git").mkdir(parents=True)
    (folder / ".git/config").write_text(f'[remote "origin"]\n\turl = {origin}\n')
    return str(folder)


async def test_what_is_for_another_machine_reaches_no_agent_of_that_name_here(desk, far):
    await far.sync()
    await guard(desk, "npm install *", "scout", ("scout-default",))
    await desk.approve(await desk.gene("installing", "use pnpm", agent="scout"))
    await desk.work()
    assert not any("pnpm" in file.read_text() for file in desk.gateway.inbox.boot.glob("*.md"))
    assert view.entries(str(desk.gateway.settings.inbox), "guards", "scout") == []


async def test_a_projects_guard_holds_in_a_clone_where_its_own_folder_is_not(desk, far, tmp_path):
    await far.connect("claude-code", ".claude")
    shop = clone(tmp_path / "shop", "git@example.com:acme/shop.git")
    await guard(desk, "npm install *", "scout", project=shop)
    await far.sync()
    (tmp_path / "shop").rename(tmp_path / "only-on-the-gateway")
    same = clone(far.folder / "checkout", "https://example.com/acme/shop")
    namesake = clone(far.folder / "shop", "https://example.com/rival/shop")
    assert refusal(far, "npm install a", same) and not refusal(far, "npm install a", namesake)


async def test_a_remote_hermes_stages_a_skill_and_it_gets_a_card(desk, far):
    state = await far.connect("hermes", ".hermes")
    assert "write_approval: true" in (state / "config.yaml").read_text()
    record = hermes_stages(state, action="create", name="alpha", content=skill_text("alpha"))
    await far.sync()
    await far.sync()
    await desk.work()
    [card] = desk.find("alpha", "in the queue of Hermes")
    await desk.tap(card, "Approve")
    await far.sync()
    assert (state / "skills/alpha/SKILL.md").read_text() == skill_text("alpha")
    assert not record.exists()


async def test_a_queued_change_to_the_machines_own_skill_is_an_update_with_an_undo(desk, far):
    state = await far.connect("hermes", ".hermes")
    main = write_skill(state / "skills/ops", "deploy", body="Push by hand.") / "SKILL.md"
    hermes_stages(state, action="patch", name="deploy", old_string="by hand", new_string="with CI")
    await far.sync()
    await desk.work()
    [card] = desk.find("Skill update", "deploy")
    await desk.tap(card, "Approve")
    await far.sync()
    assert "Push with CI." in main.read_text()
    await desk.say(f"/undo {card.message.on_reply.split()[1]}")
    await far.sync()
    assert "Push by hand." in main.read_text()


async def test_a_gateway_that_has_never_heard_of_a_skill_removes_none(desk, far, machine_of):
    state = await far.connect("hermes", ".hermes")
    own = write_skill(state / "skills", "deploy", body="Push by hand.")
    hermes_stages(state, action="patch", name="deploy", old_string="by hand", new_string="with CI")
    await desk.approve(await desk.skill("tidy", agent="scout"))
    await far.sync()
    renamed = await machine_of("ranger")
    far.env["APPROVAL_BOT_API_TOKEN"] = renamed.env["APPROVAL_BOT_API_TOKEN"]
    await far.sync()
    assert own.exists() and (state / "skills/tidy").exists()


async def test_a_folder_that_is_not_ours_is_kept_and_the_approver_is_told(desk, far):
    state = await far.connect("claude-code", ".claude")
    mine = write_skill(state / "skills", "tidy", body="My own.")
    tidy = await desk.approve(await desk.skill("tidy", agent="scout"))
    await desk.approve(await desk.skill("sweep", agent="scout"))
    assert "were not approved" in (await far.sync(expect=1))["problems"][0]
    assert "My own." in (mine / "SKILL.md").read_text() and (state / "skills/sweep").exists()
    [install] = await installs.of(desk.db, tidy.id)
    assert install.loaded is False and "were not approved" in install.load_note

    mine.rename(state / "mine")
    await far.sync()
    assert (mine / "SKILL.md").read_text() == skill_text("tidy")
    assert await desk.gateway.troubles.apart_from_route() == []


async def test_a_transcripts_failure_is_sent_once_under_the_tokens_name(desk, far):
    state = await far.connect("claude-code", ".claude")
    shop = clone(far.folder / "shop", "https://me:secret@example.com/acme/shop.git")
    said = {"sessionId": "s1", "cwd": shop, "timestamp": "2027-03-01T10:00:00.000Z"}
    call = {"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "pnpm test"}}
    error = f"Exit code 127\npnpm: not found, GITHUB_TOKEN=ghp_{'a1B2' * 9}"
    result = {"type": "tool_result", "tool_use_id": "t1", "is_error": True, "content": error}
    lines = [
        said | {"type": role, "uuid": role, "message": {"role": role, "content": [part]}}
        for role, part in (("assistant", call), ("user", result))
    ]
    (state / "projects/shop").mkdir(parents=True)
    (state / "projects/shop/s1.jsonl").write_text("".join(f"{json.dumps(x)}\n" for x in lines))
    assert [(await far.sync())["sent"] for _ in range(2)] == [1, 0]
    (far.home / "sync/cursors.json").unlink()  # As if it was killed before it could note that.
    await far.sync()
    [(event, _)] = [one async for one in events.listed(desk.db)]
    assert (event.agent, event.exit_code, event.project) == ("scout", 127, shop)
    assert await projects.repositories(desk.db) == {shop: "example.com/acme/shop"}
    assert "pnpm: not found" in event.signal and "a1B2" not in event.signal


async def test_a_new_hosts_old_history_brings_one_summary_and_its_first_cards(desk, far):
    histories.write(await far.connect("claude-code", ".claude"))
    for _ in range(2):
        await far.sync()
        await desk.gateway.features.read_history(desk.gateway, lambda share: None)
        await desk.work()
    assert len(desk.find("I read 9 sessions")) == 1 and desk.find("New rule")


async def test_a_machine_that_stops_syncing_reaches_the_digest(desk, far):
    await far.sync()
    desk.clock.advance(days=1)
    assert "scout has not synced for 1 day" in "".join(one.text for one in await desk.tick())
    await far.sync()
    assert "has not synced" not in (await desk.say("/status")).text


async def test_disconnecting_takes_the_rules_out_and_connecting_brings_all_back(desk, far):
    state = await far.connect("claude-code", ".claude")
    await desk.approve(await desk.gene("installing", "use pnpm", agent="scout"))
    await desk.approve(await desk.skill("tidy", agent="scout"))
    await far.sync()
    assert "use pnpm" in (await far.do("boot", "--agent", "claude-code")).stdout
    await far.do("disconnect", "claude-code")
    assert "use pnpm" not in (await far.do("boot", "--agent", "claude-code")).stdout
    assert not (state / "rules/approval-bot.md").exists()
    assert await desk.gateway.hosted_targets() == []
    await far.connect("claude-code", ".claude")
    assert "use pnpm" in (state / "rules/approval-bot.md").read_text()
    assert (state / "skills/tidy").exists()


async def test_a_projects_rule_that_the_hook_gave_is_kept_on_leaving(far):
    state = await far.connect("claude-code", ".claude")
    block = "Approved rules for this project, as of 2027-03-01:\n- Use pnpm."
    given = {"rules": [{"project": "/w/shop", "agents": ["claude-code"], "text": block}]}
    write_whole(far.home / "inbox/boot/hooks.json", json.dumps(given).encode())
    await far.do("disconnect", "claude-code", "--keep-rules")
    assert "- [only in /w/shop] Use pnpm." in (state / "rules/approval-bot.md").read_text()


class Killed(BaseException):
    pass


@pytest.mark.parametrize("swapped", [False, True])
def test_an_install_that_was_cut_short_can_still_be_undone(tmp_path, monkeypatch, swapped):
    place = Target("default", tmp_path / "skills", tmp_path / "GENES.md")
    old, new = skill_bundle("tidy"), skill_bundle("tidy", body="Sweep twice.")
    fetch = {one.hash: one for one in (old, new)}
    first = Skill(name="tidy", hash=old.hash, proposal="k7m2xqa")
    Skills(tmp_path, fetch.get).follow(place, "tidy", first)

    def die(*arguments, whole=swap.replace_folder):
        if swapped:
            whole(*arguments)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(swap, "replace_folder", die)
        Skills(tmp_path, fetch.get).follow(
            place, "tidy", first.model_copy(update={"hash": new.hash})
        )
    Skills(tmp_path, fetch.get).follow(place, "tidy", None)
    assert list(place.skills_dir.iterdir()) == []
