from datetime import date

import pytest
import skills_ref

from approval_bot.features.learning.lessons import usefulness
from approval_bot.features.learning.lessons.drafting import (
    draft_skill,
    find_lessons,
    needs_skill,
    skill_text,
)
from tests.support.events import call, failure, feedback, habit_of, praise


def lesson_of(*events):
    return next(iter(find_lessons(habit_of(*events)).lessons), None)


@pytest.mark.parametrize(
    ("hint", "condition", "action"),
    [
        (
            "Validate JSON before writing",
            "updating the config",
            "Validate JSON before writing",
        ),
        ("editing JSON → run jq on it", "editing JSON", "Run jq on it"),
        ("If it is JSON, drop the last comma", "If it is JSON", "Drop the last comma"),
    ],
)
def test_a_hint_becomes_a_condition_and_an_action_with_no_filler(hint, condition, action):
    lesson = lesson_of(
        failure("SyntaxError: trailing comma", context="updating the config", hint=hint)
    )
    assert (lesson.condition, lesson.action) == (condition, action)
    assert not lesson.check


def test_the_condition_names_the_tool_or_the_command_that_failed():
    hint = "Give dates as YYYY-MM-DD"
    assert lesson_of(failure("Bad date", tool="book", hint=hint)).condition == "calling book"
    failed = call("Bash", command="cd app && git log --since x | head")
    assert lesson_of(failure("Bad date", failed=failed, hint=hint)).condition == "running `git log`"


def test_the_condition_names_a_program_whose_first_argument_differs_each_time():
    failed = (call("Bash", command=f"./export-report {report}") for report in ("sales", "stock"))
    lesson = lesson_of(*(failure("No format", failed=one, hint="Add --csv") for one in failed))
    assert lesson.condition == "running `export-report`"


def test_the_best_supported_hint_leads_and_opposite_hints_teach_nothing():
    hints = ("Quote the glob", "Escape each star", "quote the glob!")
    assert (
        lesson_of(*(failure("No matches", hint=hint) for hint in hints)).action == "Quote the glob"
    )
    opposite = (failure("Bad", hint=f"{word} validate the schema") for word in ("Always", "Never"))
    assert find_lessons(habit_of(*opposite)).why_not == "its hints contradict each other"


@pytest.mark.parametrize(
    ("sentence", "action"),
    [
        ("No, I told you to use pnpm, not npm", "Use pnpm, not npm"),
        ("не так, отправляй отчёт в маркдауне", "Отправляй отчёт в маркдауне"),
        ("Why did you push? don't push without asking", "Don't push without asking"),
        (
            "The list is paged. Always follow the cursor",
            "The list is paged. Always follow the cursor",
        ),
        ("я же просил, указывай источник", "Указывай источник"),
        ("нет, переделай отчёт", None),
        ("that is the wrong format", None),
        ("should we use the other branch?", None),
        ("don't run the linter for now", None),
    ],
)
def test_a_correction_is_a_lesson_only_if_it_gives_a_lasting_request(sentence, action):
    lesson = lesson_of(feedback(sentence))
    assert (lesson and lesson.action) == action


def test_praise_for_ordinary_work_teaches_nothing():
    assert lesson_of(*(praise("🔥", context="generated weekly report") for _ in range(3))) is None
    assert lesson_of(praise("🔥"), praise("🔥")) is None
    assert lesson_of(praise("thanks", context="git push origin main", arguments="{}")) is None


@pytest.mark.parametrize(
    ("action", "objection"),
    [
        ("Use pnpm", ""),
        ("Never force-push to main", ""),
        ("Remove trailing commas before saving JSON", ""),
        ("Ask before deleting any file", ""),
        ("Be careful with print layouts", "vague"),
        ("Investigate the error and fix the root cause", "vague"),
        ("Try again", "vague"),
        ("Fix the failing test", "vague"),
        ("Resolve the lint errors and rerun the build", "vague"),
        ("Fix import order with isort", ""),
        ("Run the linter first", ""),
        ("The browser tool is broken", "what to do"),
        ("Delete the lock file and retry", "deletes"),
        ("Do not wait; run it with sudo", "deletes"),
        ("Push with --force", "deletes"),
    ],
)
def test_the_delta_test_passes_only_what_would_safely_change_a_decision(action, objection):
    found = usefulness.objection(action)
    assert objection in found and bool(found) == bool(objection)


def test_a_hint_of_several_steps_needs_a_skill():
    steps = "1. Build the image 2. Run the smoke suite 3. Tag the release"
    assert needs_skill(lesson_of(failure("Gate refused", hint=steps)))
    assert not needs_skill(lesson_of(failure("Gate refused", hint="Run the smoke suite first")))


@pytest.mark.parametrize(
    "category", ["Deploy Gate", "отправка отчёта", "a: b --- c", "x" * 90, "", "🔥"]
)
def test_a_drafted_skill_passes_the_agent_skills_validator(category, tmp_path):
    habits = [
        habit_of(
            failure(f'Gate: "{name}" refused\n---', category=category, hint=f"Run {name} first")
        )
        for name in ("smoke", "audit")
    ]
    skill = draft_skill([(s, find_lessons(s).lessons[0]) for s in habits], date(2026, 3, 20))
    (tmp_path / skill.name).mkdir()
    (tmp_path / skill.name / "SKILL.md").write_text(skill_text(skill))
    assert skills_ref.validate(tmp_path / skill.name) == []
    assert all(part in skill.body for part in ("2026-03-20", "Run smoke", "Run audit"))
    if category == "Deploy Gate":
        assert skill.name == "deploy-gate" and "Deploy gate" in skill.description[:60]


@pytest.mark.parametrize(
    ("sentence", "practice"),
    [
        ("Perfect, thanks for citing the sources!", "citing the sources"),
        ("I love that you cite the sources", "cite the sources"),
        ("спасибо, что указал источники", "указал источники"),
    ],
)
def test_praise_that_names_a_practice_teaches_it(sentence, practice):
    assert lesson_of(praise(sentence, context="ls", arguments="{}")).gist == practice


def test_a_skill_has_one_heading_for_each_condition():
    habits = [
        habit_of(failure(f"No {name}", category="ship", context="deploying", hint=f"Run {name}"))
        for name in ("smoke", "audit")
    ]
    skill = draft_skill([(s, find_lessons(s).lessons[0]) for s in habits], date(2026, 3, 20))
    assert skill.body.count("## When deploying") == 1 and skill.body.count("Seen as:") == 2


@pytest.mark.parametrize(
    ("sentence", "condition"),
    [("never commit unasked", "running `git commit`"), ("answer in Russian", "")],
)
def test_a_correction_is_tied_to_the_last_command_only_if_it_is_about_it(sentence, condition):
    last = call("Bash", command="git commit -m x")
    assert lesson_of(feedback(sentence, failed=last)).condition == condition
