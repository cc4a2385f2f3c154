"""Real git, with a bare remote."""

import shutil
from pathlib import Path

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Health
from approval_bot.core.target import Target
from approval_bot.disk.git import Repository
from approval_bot.features.connect import targets
from approval_bot.features.git import git_push, git_targets
from approval_bot.gateway.decisions import decide, retiring
from approval_bot.gateway.delivery import digest
from approval_bot.gateway.views.digest import as_file
from approval_bot.store import genes
from tests.support.botapi import BotApi
from tests.support.bundles import skill_text
from tests.support.desk import APPROVER, COLLEAGUE
from tests.support.process import Product, wait_until
from tests.support.remote import GitRemote, git


@pytest.fixture
def remote(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    return GitRemote(tmp_path)


async def connect(desk, address):
    target = await git_targets.prepare(desk.gateway, Target("fleet", Path(), Path()), str(address))
    await targets.add(desk.gateway, target)


async def push(desk):
    await desk.work()
    await git_push.push_owed(desk.gateway)
    await desk.work()


async def test_each_install_and_undo_is_one_commit_that_names_who_decided(desk, remote):
    await connect(desk, remote.path)
    skill = await desk.approve(await desk.skill("tidy-logs"))
    await desk.approve(await desk.gene("installing", "use pnpm"))
    await desk.approve(await desk.gene("deploying", "run the tests"))
    await decide.undo(desk.gateway, skill.id, COLLEAGUE)
    await push(desk)

    assert remote.log("%an: %s") == [
        "Approver: Install tidy-logs",
        "Approver: Add the rule: When installing: use pnpm",
        "Approver: Add the rule: When deploying: run the tests",
        "Colleague: Undo: Install tidy-logs",
    ]
    assert f"Proposal: {skill.id}" in remote.log("%b")
    assert "Approved-by: Approver (via telegram)" in remote.log("%b")
    assert "run the tests" not in git(remote.path, "show", "trunk~2:GENES.md")
    assert "tidy-logs/SKILL.md" in git(remote.path, "ls-tree", "-r", "trunk~1")
    assert "run the tests" in (remote.pull() / "GENES.md").read_text()
    assert not (remote.clone / "skills").exists()


async def test_the_reviewed_bytes_are_pushed_whatever_the_repository_ignores(desk, remote):
    old = {"skills/tidy/SKILL.md": skill_text("tidy"), "skills/tidy/old.txt": "old\n"}
    rules = {".gitignore": "*.log\n", ".gitattributes": "* text=auto eol=crlf\n"}
    remote.push({**old, **rules, "GENES.md": "Our notes.\n"})
    before = git(remote.path, "rev-parse", "trunk:skills")
    await connect(desk, remote.path)
    files = {"a.log": b"one\r\ntwo\n", 'say "é" *.txt': b"\xff\0", "run.sh": b"#!/bin/sh\n"}
    update = await desk.approve(await desk.skill("tidy", files))
    await desk.approve(await desk.gene("installing", "use pnpm"))
    await push(desk)

    bare = Repository(remote.path, "")
    assert {name: await bare.read("trunk", f"skills/tidy/{name}") for name in files} == files
    assert not await bare.read("trunk", "skills/tidy/old.txt")
    assert git(remote.path, "ls-tree", "trunk", "skills/tidy/run.sh").startswith("100755")
    assert (await bare.read("trunk", "GENES.md")).endswith(b"-->\nOur notes.\n")
    await decide.undo(desk.gateway, update.id, APPROVER)
    await push(desk)
    assert git(remote.path, "rev-parse", "trunk:skills") == before


async def test_a_refused_push_shows_on_the_card_and_in_the_digest_until_it_works(desk, remote):
    await connect(desk, f"{remote.path}#approved")
    hook = remote.hook("pre-receive", "echo closed for repairs >&2; exit 1")
    proposal = await desk.skill("tidy-logs")
    await desk.work()
    await desk.approve(proposal)
    await push(desk)
    assert "Not pushed" in desk.card(proposal).text and "repairs" in desk.card(proposal).text
    assert "the push to fleet" in as_file(await digest.gather(desk.gateway))
    assert not (await git_push.checks(desk.gateway))[0].ok

    hook.unlink()
    await push(desk)
    assert remote.log("%D %s") == ["approved Install tidy-logs"]
    assert "pushed" not in desk.card(proposal).text
    assert "the push to" not in as_file(await digest.gather(desk.gateway))


async def test_other_peoples_commits_are_kept_and_those_that_reach_agents_are_told(desk, remote):
    await connect(desk, remote.path)
    for name, path in (("first", "README.md"), ("second", "skills/unreviewed/SKILL.md")):
        assert not desk.find("Someone else")
        await desk.approve(await desk.skill(name))
        remote.push({path: "text"})
        await push(desk)
    assert remote.log() == ["By hand", "Install first", "By hand", "Install second"]
    assert len(desk.find("Someone else", "skills/unreviewed/SKILL.md")) == 1


async def test_a_push_whose_answer_is_lost_is_not_made_twice(desk, remote, monkeypatch):
    await connect(desk, remote.path)
    await desk.approve(await desk.skill("tidy-logs"))
    real = Repository.push

    async def unanswered(*arguments):
        await real(*arguments)
        raise Refused("The connection broke.")

    with monkeypatch.context() as patch:
        patch.setattr(Repository, "push", unanswered)
        await push(desk)
    remote.push({"README.md": "text"})
    shutil.rmtree(desk.home / "git/fleet/repository.git")
    await push(desk)
    assert remote.log() == ["Install tidy-logs", "By hand"]
    assert not desk.find("Someone else")


async def test_retiring_and_resolving_reach_the_repository_too(desk, remote):
    await connect(desk, remote.path)
    await desk.approve(await desk.skill("tidy-logs"))
    gene = await desk.approve(await desk.gene("installing", "use pnpm"))
    await retiring.retire(desk.gateway, "tidy-logs", APPROVER)
    await genes.set_status(desk.db, gene.id, Health.RESOLVED, desk.gateway.now())
    await push(desk)
    await push(desk)
    assert remote.log()[2:] == ["Retire tidy-logs", "Update the rules"]
    assert (remote.pull() / "GENES.md").read_text() == ""
    assert not (remote.clone / "skills").exists()


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("https://bot:hunter2@127.0.0.1:1/x.git", "holds a password"),
        ("{remote}#a b", "not a repository"),
        ("", "not a repository"),
        ("{remote}-missing", "does not exist"),
    ],
)
async def test_a_bad_address_adds_no_target(desk, remote, address, words):
    with pytest.raises(Refused, match=words):
        await connect(desk, address.format(remote=remote.path))
    assert not await git_targets.every(desk.gateway)


def test_taps_are_answered_while_a_push_hangs_and_a_failed_one_is_retried(tmp_path, remote):
    started, go = tmp_path / "started", tmp_path / "go"
    hang_then_fail = f"touch {started}; while [ ! -e {go} ]; do sleep 0.05; done; exit 1"
    with BotApi() as api, Product(tmp_path / "bot", api.env) as product:
        product.run("targets", "add", "fleet", "--git", remote.path)
        product.run("approve", product.propose_gene("installing", "use pnpm"), "--yes")
        assert len(remote.log()) == 1, "with no bot running, the command pushes"
        remote.hook("pre-receive", f"[ -e {started} ] && exit 0; {hang_then_fail}")
        product.start()
        try:
            for name in ("tidy-logs", "rotate-keys"):
                proposal = product.propose_skill(name)
                assert api.phone.tap(api.phone.wait_for(name, button="Approve"), "Approve").answer()
                product.wait_for_status(proposal, "installed")
                wait_until(started.exists, "the push")
            assert len(remote.log()) == 1
        finally:
            go.touch()
        wait_until(lambda: len(remote.log()) == 3, "the retry", every=0.2)
        assert remote.log()[1:] == ["Install tidy-logs", "Install rotate-keys"]
