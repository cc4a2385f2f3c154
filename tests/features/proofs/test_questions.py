import asyncio
import json
import os
import sys

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.target import Target
from approval_bot.features.connect import targets
from approval_bot.features.proofs.worker import OrderWatcher
from approval_bot.hosts.claude_code.driver import DRIVER
from approval_bot.store.targets import save

SHOUTS = """import json, sys
question = sys.stdin.read()
open(sys.argv[0] + ".calls", "a").write("call\\n")
print(json.dumps({"result": question.upper(), "is_error": question == "fail"}))
"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A stand-in for Claude Code, which shouts the question back."""
    program = tmp_path / "bin/claude"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable}\n{SHOUTS}")
    program.chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(program.parent))
    return DRIVER.discover(os.environ)[0]


async def test_a_hosts_reply_or_its_failure_comes_back_through_the_worker(desk, site):
    gateway, target = desk.gateway, targets.of_site(site)
    await save(desk.db, target)
    assert await gateway.features.ask_host(gateway, target, "hello") == "HELLO"
    with pytest.raises(Refused, match="could not answer: FAIL"):
        await gateway.features.ask_host(gateway, target, "fail")


async def test_a_worker_under_another_account_answers_once(desk, site, tmp_path):
    gateway = desk.gateway
    target = Target("theirs", site.skills_dir, site.boot_file, (site.agent,), site.host)
    (tmp_path / "theirs/hosts/claude-code").mkdir(parents=True)
    watcher = OrderWatcher(tmp_path / "theirs", gateway.inbox, site.host)
    asking = asyncio.create_task(gateway.features.ask_host(gateway, target, "hello"))
    while not (files := list(gateway.inbox.orders.glob("*.question"))):
        await asyncio.sleep(0.01)
    assert json.loads(files[0].read_text())["site"] is None
    watcher.step()
    watcher.step()
    assert await asking == "HELLO"
    assert (tmp_path / "bin/claude.calls").read_text() == "call\n"
    assert not files[0].exists()
