"""Machines that the gateway could mistake for each other, or for its own."""

import shutil
from pathlib import Path

import pytest

from approval_bot.core.errors import Refused
from approval_bot.features.sync.exchange import Greeting, Place
from approval_bot.features.sync.targets import enrol
from approval_bot.store import installs


async def greet(desk, machine, *hosts, user="scout"):
    top = Path("/home", user)
    places = [
        Place(name=host, host=host, skills_dir=top / host, boot_file=top / f"{host}.md")
        for host in hosts
    ]
    await enrol(desk.gateway, "scout", Greeting(machine=machine, places=places))
    return {one.name: one.afar.machine for one in await desk.gateway.hosted_targets()}


async def test_two_machines_with_one_token_each_remove_only_their_own_places(desk):
    await greet(desk, "laptop", "codex")
    assert await greet(desk, "server", "hermes") == {
        "scout-codex": "laptop",
        "scout-hermes": "server",
    }
    assert await greet(desk, "laptop") == {"scout-hermes": "server"}


async def test_a_machine_takes_over_anothers_place_only_once_that_has_fallen_silent(desk):
    await greet(desk, "laptop", "codex")
    with pytest.raises(Refused, match=r"laptop syncs with this token too.*token issue"):
        await greet(desk, "server", "codex", user="other")
    desk.clock.advance(hours=3)
    assert await greet(desk, "server", "codex", user="other") == {"scout-codex": "server"}


async def test_a_machine_that_only_has_a_new_name_goes_on_at_once(desk):
    await greet(desk, "container-1", "codex")
    assert await greet(desk, "container-2", "codex") == {"scout-codex": "container-2"}


async def test_a_silent_machine_is_not_hidden_by_another_with_its_token(desk):
    await greet(desk, "laptop", "codex")
    desk.clock.advance(hours=3)
    await greet(desk, "server", "hermes")
    assert "has not synced for 3 hours" in (await desk.say("/status")).text


@pytest.mark.parametrize("is_there", [True, False])
async def test_a_projects_rule_is_proved_only_where_the_project_is(desk, far, tmp_path, is_there):
    program = far.folder / "bin/claude"
    program.parent.mkdir()
    program.symlink_to(shutil.which("true"))
    far.env["PATH"] += f":{program.parent}"
    await far.connect("claude-code", ".claude")
    await far.sync()
    shop = tmp_path / "shop"
    if is_there:
        (shop / ".git").mkdir(parents=True)
    rule = await desk.approve(
        await desk.gene("adding", "use pnpm", agent="scout", project=str(shop))
    )
    for _ in range(2):
        await far.sync()
        await desk.work()
    [install] = await installs.of(desk.db, rule.id)
    assert install.loaded is (True if is_there else None), install.load_note
    assert ("hook was run" if is_there else "same `origin`") in install.load_note
