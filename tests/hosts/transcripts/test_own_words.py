import pytest

from approval_bot.capture.hook import feedback, record_of
from approval_bot.features.learning.sources.clones import main_folders
from tests.support.transcripts import Shelf, claude_code, claude_line, codex, hermes, write_lines

ORDER = "No, use pnpm, not npm"
PLAN = "# Plan\n\n## Steps\n" + "Don't use npm. It is wrong. " * 20


def heard(tmp_path, records):
    return [
        event.signal for event in Shelf().read(write_lines(tmp_path / "t.jsonl", records)).events
    ]


@pytest.mark.parametrize(
    "wrapped",
    [
        f"# Context from my IDE setup:\n\n## Open tabs:\n- a\n\n## My request for Codex:\n{ORDER}",
        f'<channel source="telegram" chat_id="1">\n{ORDER}\n</channel>',
        f"[Triggering message id: `12` — use as `message_id`.]\n\n{ORDER}",
        f'[Replying to: "Thanks, I ran [npm]"]\n\n{ORDER}',
        f"[Recent channel messages]\n[bot] that is wrong\n\n[New message]\n{ORDER}",
        f"<ide_selection>that is wrong</ide_selection>\n{ORDER}",
        f"{ORDER}\n<system-reminder>Never do that.</system-reminder>",
        f"<command-name>/fix</command-name>\n<command-args>{ORDER}</command-args>",
        f"[Image #1] {ORDER}",
        f"<b>{ORDER}</b>",
        f"\x1b[31m{ORDER}\x1b[0m",
        f"{ORDER}\n\n{PLAN}",
    ],
)
def test_a_persons_words_come_out_of_their_wrapping(tmp_path, wrapped):
    assert feedback(wrapped)["signal"] == ORDER
    for host in (claude_code, codex, hermes):
        assert heard(tmp_path, host(wrapped)) == [ORDER]


@pytest.mark.parametrize(
    "text",
    [
        PLAN,
        f"Implement the following plan:\n{ORDER}",
        f'<teammate-message teammate_id="lead">{ORDER}</teammate-message>',
        f'<channel source="ci">{ORDER}</channel>',
        f"# Context from my IDE setup:\n{ORDER}",
    ],
)
def test_what_no_person_typed_is_no_feedback(tmp_path, text):
    assert heard(tmp_path, claude_code(text)) == []


def test_claude_code_marks_a_chats_message_as_its_own(tmp_path):
    line = claude_line("user", f'<channel source="telegram">{ORDER}</channel>', isMeta=True)
    assert heard(tmp_path, [line]) == [ORDER]


def test_a_child_agents_prompt_is_no_feedback(tmp_path):
    (row,) = hermes(ORDER)
    assert heard(tmp_path, [row | {"model_config": '{"_delegate_from": "s0"}'}]) == []
    assert heard(tmp_path, codex(ORDER, thread_source="subagent")) == []
    extra = {"user_message": ORDER, "platform": "subagent"}
    assert record_of({"hook_event_name": "pre_llm_call", "extra": extra}, "hermes", "a") is None


@pytest.mark.parametrize(
    "said",
    [
        *("不对，用 pnpm，不要用 npm", "違う、pnpm を使って", "아니, pnpm 써"),
        *("Eso está mal, usa pnpm", "Nein, nimm pnpm", "remember: invoices go out as PDF"),
    ],
)
def test_a_correction_is_seen_in_other_languages(said):
    assert feedback(said)["type"] == "correction"


@pytest.mark.parametrize("said", ["请添加一个登录页面", "テストを追加して", "Añade una página"])
def test_a_task_in_another_language_is_no_feedback(said):
    assert feedback(said) is None


def test_folders_that_are_gone_join_by_remote_or_by_a_telling_name():
    shop = ("/gone/shop", "/gone/second", "/gone/worktrees/shop/fix-123")
    weights = {shop[0]: 5, shop[1]: 1, shop[2]: 9, "/gone/a/api": 1, "/gone/b/api": 1}
    chosen = main_folders(weights, dict.fromkeys(shop[:2], "example.invalid/acme/shop"))
    assert list(chosen.values()) == [*["/gone/shop"] * 3, "/gone/a/api", "/gone/b/api"]
