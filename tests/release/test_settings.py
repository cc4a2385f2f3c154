"""The release's settings keep their names, their defaults and their meaning."""

import json
import re

import pytest

from tests.release.stored import read
from tests.support.process import CHECKOUT, NOWHERE

RELEASED = json.loads(read("settings.json"))
MODEL = {"LLM_API_KEY": "made-up", "LLM_BASE_URL": NOWHERE, "LLM_RETRIES": "0"}
READ_BY = {
    "digest": """CHAT_ID TOPIC_ID APPROVERS TELEGRAM_API_URL MESSAGES_PER_MINUTE TIMEZONE
        DIGEST_TIME ESCALATE_AFTER_DAYS CARDS_PER_DAY QUIET_HOURS TERMINAL_DECISIONS BOOT_BUDGET
        RETENTION_DAYS""",
    "learn": """LEARN_NIGHTLY SIGNAL_DAYS SIGNAL_FEEDBACK SIGNAL_SESSIONS SIGNAL_FAILURES
        BURST_SECONDS LESSONS_PER_DAY QUESTIONS_PER_WEEK RETIRE_AFTER_DAYS RETIRE_AUTOMATICALLY""",
    "train anything": """LLM_BASE_URL LLM_TIMEOUT LLM_RETRIES MAX_MODEL_CALLS_PER_DAY
        MAX_LESSON_CHARS TRIAL_RUNS AGENT_TIMEOUT STAGE_COUNT_MIN STAGE_COUNT_MAX
        TASKS_PER_STAGE_MIN TASKS_PER_STAGE_MAX CURRICULUM_TEMPERATURE TRAINER_TEMPERATURE
        EVALUATOR_TEMPERATURE MAX_ATTEMPTS_PER_TASK TASK_PASS_SCORE STAGE_PASS_THRESHOLD""",
    "run": "API_PORT API_REQUESTS_PER_MINUTE",
    "flush": "API_URL",
}


def test_every_setting_is_still_offered_with_its_default():
    example = (CHECKOUT / ".env.example").read_text()
    today = dict(re.findall(r"^#? ?(\w+)=(.*)", example, re.MULTILINE))
    assert {name: today.get(name) for name in RELEASED} == RELEASED


@pytest.mark.parametrize("command", READ_BY)
def test_a_setting_is_still_read_since_a_bad_value_is_refused_by_name(newcomer, command):
    env = MODEL if command.startswith("train") else {}
    for short in READ_BY[command].split():
        name = short if short in RELEASED else f"APPROVAL_BOT_{short}"
        code, out, err = newcomer.call(*command.split(), **env | {name: "?"})
        assert code == 1 and name in out + err, name


def test_the_released_example_values_are_taken_from_a_file(newcomer):
    values = RELEASED | {"APPROVAL_BOT_TELEGRAM_API_URL": NOWHERE, "LLM_BASE_URL": NOWHERE}
    values["FEEDBACK_LEARNING_DIR"] = newcomer.folder / "views"
    (newcomer.folder / "my.env").write_text("".join(f"{k}={v}\n" for k, v in values.items()))
    gene = newcomer.propose_gene("it rains", "stay in")
    newcomer.do("approve", gene, "--yes", "--env-file", "my.env")
    assert "stay in" in (newcomer.folder / "views/genes.json").read_text()


def test_settings_of_the_gate_mean_what_they_meant(newcomer):
    gene = newcomer.propose_gene("it rains", "stay in")
    assert not newcomer.json("show", gene)["overdue"]
    assert newcomer.json("show", gene, APPROVAL_BOT_ESCALATE_AFTER_DAYS="0")["overdue"]
    newcomer.do("approve", gene, "--yes", expect=1, APPROVAL_BOT_TERMINAL_DECISIONS="false")
    (newcomer.home / ".env").write_text("APPROVAL_BOT_BOOT_BUDGET=400\n")
    newcomer.do("approve", gene, "--yes")
    newcomer.do("approve", newcomer.propose_gene("it snows", "dig " * 100), "--yes")
    block = (newcomer.home / "GENES.md").read_text()
    assert "stay in" in block and "dig dig" not in block


def test_settings_of_learning_mean_what_they_meant(newcomer):
    newcomer.env["APPROVAL_BOT_EXCLUDE_PROJECTS"] = "/srv/private"
    for session, project in (("a", "/srv/shop"), ("b", "/srv/shop"), ("c", "/srv/private")):
        where = ("--session", session, "--project", project)
        newcomer.run("log", "main", "error", "exec_fail", "saving", "Bad comma", *where)
    assert sorted(each["session"] for each in newcomer.json("events")) == ["a", "b"]
    newcomer.do("learn", APPROVAL_BOT_SIGNAL_SESSIONS="3")
    assert [each["verdict"] == "signal" for each in newcomer.json("patterns")] == [False]
    newcomer.do("learn", APPROVAL_BOT_SIGNAL_SESSIONS="2")
    assert [each["verdict"] for each in newcomer.json("patterns")] == ["signal"]
