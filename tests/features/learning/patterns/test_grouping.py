import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from approval_bot.features.learning.patterns.grouping import Grouper, title
from tests.support.events import call, failure, feedback, praise


def together(*events):
    grouper = Grouper()
    return len({grouper.place(event).pattern for event in events}) == 1


def traceback(last, file="app.py"):
    return f'Traceback (most recent call last):\n  File "{file}", line 3, in run\n    go()\n{last}'


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Cannot write /srv/a/out.txt: read-only", "Cannot write C:\\b\\log.md: read-only"),
        ("job 8f3a91c2 rejected at 2026-03-01T10:00:00Z", "job 77ab01ff rejected at 2026-03-04"),
        ("Invalid date '14/03/2026'", "Invalid date 'March 14, 2026'"),
        ("bad reply from https://a.example/x?id=1", "bad reply from https://b.example/y"),
        ("permission denied for table users", "permission denied for table orders"),
        ("zsh:1: command not found: yarn", "bash: line 2: yarn: command not found"),
        ("(eval):1: no matches found: *.go", "zsh:1: no matches found: src/*.ts"),
        ("\x1b[31merror: bad lockfile\x1b[0m", "Resolving…\nerror: bad lockfile\nDone in 2s"),
        (traceback("ValueError: bad size 3"), traceback("ValueError: bad size 40", "cli.py")),
        ('{"id": 1, "message": "Title too long"}', '{"message": "Title too long", "at": "x"}'),
    ],
)
def test_the_same_error_with_other_values_is_one_pattern(one, other):
    assert together(failure(one), failure(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("request failed with HTTP 401", "request failed with HTTP 403"),
        ("process exited with code 137", "process exited with code 2"),
        ("killed by signal 9", "killed by signal 15"),
        ("port 5432 is already in use", "port 6379 is already in use"),
        ("No module named 'yaml'", "No module named 'requests'"),
        ("unknown flag: --stat", "unknown flag: --all"),
        ("zsh:1: command not found: go", "zsh:1: command not found: yarn"),
        ("cat: a/lint.yml: No such file or directory", "cat: a/ci.yml: No such file or directory"),
        (
            "the request has an invalid date in its body",
            "the request has an invalid time in its body",
        ),
        (
            "the upload of the file was accepted today",
            "the upload of the file was not accepted today",
        ),
        (traceback("ValueError: bad size"), traceback("TypeError: bad size")),
    ],
)
def test_errors_that_need_different_lessons_stay_apart(one, other):
    assert not together(failure(one), failure(other))


def test_an_error_that_echoes_its_arguments_is_one_pattern():
    echoes = ("return nil", 'raise Error("cannot open")', "fatal: x\nerror: y")
    assert together(*(failure(f"Text was not matched.\nText: {e}", tool="Edit") for e in echoes))


def test_a_missing_file_is_known_by_its_name_whichever_tool_missed_it():
    read = failure("File does not exist.", failed=call("Read", file_path="/a/.lint.yml"))
    assert together(read, failure("Path does not exist: /b/.lint.yml", tool="Grep"))
    assert title(read) == ".lint.yml: File does not exist."


@pytest.mark.parametrize("context", ["/a/.lint.yml", "Read /a/.lint.yml", '{"path": "/a/.lint.yml'])
def test_without_arguments_the_context_says_which_file_was_missing(context):
    read = failure("File does not exist.", tool="Read", context=context)
    assert together(read, failure("Path does not exist: /b/.lint.yml", tool="Grep"))


def test_one_hint_joins_errors_about_different_names_but_not_different_errors():
    hint = "Look the channel up with list_channels first"
    assert together(*(failure(f"Channel '{name}' not found", hint=hint) for name in ("ops", "dev")))
    assert not together(failure("Invalid date", hint=hint), failure("Quota exceeded", hint=hint))


def test_the_same_words_from_different_tools_stay_apart():
    assert not together(failure("Invalid id", tool="send"), failure("Invalid id", tool="book"))
    assert together(failure("Invalid id", tool="Bash"), failure("Invalid id", tool="exec"))


def test_an_event_without_a_category_joins_one_that_has_it_but_two_categories_stay_apart():
    plain, deploys, mail = (failure("Gate refused", category=c) for c in ("", "deploys", "mail"))
    assert together(plain, deploys, plain)
    assert not together(plain, deploys, mail)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("don't send reports as PDF", "Please do not send the report as PDF!", True),
        ("не отправляй отчёт в PDF", "опять! не отправляй отчёты в pdf", True),
        ("That's wrong. Use uv, not pip.", "no, use uv instead of pip for installs", True),
        ("я же просил, отвечай по-русски", "опять на английском. Отвечай по-русски", True),
        ("For invoices, use euros", "For salaries, use euros", False),
        ("stop running the formatter", "don't run the formatter", True),
        ("always validate the config", "never validate the config", False),
        ("use tabs, not spaces", "use spaces, not tabs", False),
        ("run the linter before the tests", "run the linter after the tests", False),
        ("send the weekly report as HTML", "send the weekly report as Markdown", False),
    ],
)
def test_feedback_is_grouped_by_what_it_says(one, other, same):
    assert together(feedback(one), feedback(other)) is same


def test_a_bare_complaint_is_told_apart_by_its_hint_or_by_what_it_followed():
    hint = "Confirm the format before sending"
    assert together(feedback("переделай", hint=hint), feedback("wrong", hint=hint))
    assert not together(feedback("wrong", hint=hint), feedback("wrong", hint="Use metric units"))
    assert together(
        feedback("wrong", context="sent invoice"), feedback("👎", context="sent invoice")
    )
    assert not together(
        feedback("👎", context="sent invoice"), feedback("👎", context="booked room")
    )


def test_praise_is_never_grouped_with_complaints():
    assert not together(
        praise("ok", context="sent invoice"), feedback("ok", context="sent invoice")
    )


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.text(max_size=60), st.sampled_from(["", "a", "b"])), max_size=8))
def test_a_restart_between_any_two_events_changes_no_pattern(texts):
    events = [make(t, category=c) for t, c in texts for make in (failure, feedback)]
    steady, shapes = Grouper(), []
    for event in events:
        restarted = Grouper(shapes)
        assert restarted.place(event) == steady.place(event)
        shapes += restarted.take_fresh()


def test_praise_that_names_a_practice_is_grouped_by_it_and_not_by_the_last_call():
    one = praise("thanks for citing the sources", context="ls")
    assert together(one, praise("great, I like that you cite the sources", context="pwd"))
    assert not together(one, praise("thanks for keeping it short and plain", context="ls"))


@pytest.mark.parametrize("error", ["no_such_room: {}", "Unknown room '{}'", 'Room "{}" not found'])
def test_a_tool_that_echoes_one_refused_value_after_another_makes_one_pattern(error):
    rooms = ("north", "attic")
    assert together(*(failure(error.format(r), failed=call("book", room=r)) for r in rooms))
