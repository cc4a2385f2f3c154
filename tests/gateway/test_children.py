import json

from approval_bot.features.training.chat import work_of
from approval_bot.gateway.runtime import tasks
from approval_bot.store import model_jobs as stored
from tests.support.desk import open_desk

TOKEN = "123456:" + "made-up-" * 5


async def test_a_model_job_gets_the_key_and_the_proxy_but_not_the_token(tmp_path, monkeypatch):
    seen = tmp_path / "seen.json"
    (tmp_path / "echo.py").write_text(
        f"import json, os; open({str(seen)!r}, 'w').write(json.dumps(dict(os.environ)))"
    )
    monkeypatch.setattr(tasks, "CHILD", "echo")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("ALL_PROXY", "http://127.0.0.1:9")
    monkeypatch.setenv("APPROVAL_BOT_TELEGRAM_TOKEN", TOKEN)
    async with open_desk(tmp_path / "home", telegram_token=TOKEN, LLM_API_KEY="model-key") as desk:
        await stored.add(desk.db, "design", "subject", "", desk.gateway.now())
        await tasks.hand_out(desk.gateway, ["design"], work_of)
    env = json.loads(seen.read_text())
    assert (env["LLM_API_KEY"], env["ALL_PROXY"]) == ("model-key", "http://127.0.0.1:9")
    assert TOKEN not in seen.read_text()
