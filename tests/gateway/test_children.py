import os
import time
from datetime import timedelta
from pathlib import Path

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.gateway.runtime import children, queues
from approval_bot.store import tasks
from tests.support.desk import open_desk

pytestmark = pytest.mark.fresh

TOKEN = "123456:" + "made-up-" * 5


async def test_a_function_runs_in_another_process_and_its_answer_comes_back():
    assert await children.call(os.getppid) == os.getpid()
    assert await children.call(Rule.of, "it rains", "wait", "") == Rule.of("it rains", "wait", "")
    assert await children.call(print, "Chatter does not spoil the answer.") is None


async def test_a_failure_in_the_child_is_a_refusal_here(tmp_path):
    with pytest.raises(Refused, match=r"gone\.txt"):
        await children.call(Path.read_text, tmp_path / "gone.txt")
    with pytest.raises(children.Died, match="code 3"):
        await children.call(os._exit, 3)


async def test_a_child_that_hangs_is_ended():
    with pytest.raises(Refused, match="took over"):
        await children.call(time.sleep, 600, within=timedelta(seconds=0.1))


async def test_a_model_task_gets_the_key_and_the_proxy_but_not_the_token(tmp_path, monkeypatch):
    seen = tmp_path / "seen.txt"
    (tmp_path / "echo.py").write_text(f"import os; open({str(seen)!r}, 'w').write(str(os.environ))")
    monkeypatch.setattr(children, "ENTRY", "echo")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("ALL_PROXY", "http://127.0.0.1:9")
    monkeypatch.setenv("APPROVAL_BOT_TELEGRAM_TOKEN", TOKEN)
    async with open_desk(tmp_path / "home", telegram_token=TOKEN, LLM_API_KEY="model-key") as desk:
        await tasks.add(desk.db, "design", "subject", "", desk.gateway.now())
        await queues.hand_out(desk.gateway, ["design"])
    env = seen.read_text()
    assert "'LLM_API_KEY': 'model-key'" in env and "'ALL_PROXY': 'http://127.0.0.1:9'" in env
    assert TOKEN not in env


async def test_each_task_is_registered_under_the_kind_that_it_stores(desk):
    kinds = desk.gateway.features.tasks
    assert [kind.work.resolve().kind for kind in kinds.values()] == list(kinds)
