"""A rule says no more than its evidence shows, and nothing when that is in doubt."""

import pytest

from approval_bot.features.learning.lessons.drafting import find_lessons
from tests.support.events import call, failure, habit_of

DENIED = "Permission for this action was denied by the auto mode classifier."
MERGING = f"{DENIED} Reason: It would merge without a review. Ask the user."


def taught(error, *lines, fixes=()):
    """What is proposed when each line, or the only one twice, fails in a session of its own."""
    lines = lines if lines[1:] else lines * 2
    mended = [call("Bash", command=fix) for fix in fixes] + [None] * len(lines)
    events = (
        failure(error.format(line=line), failed=call("Bash", command=line), fix=fix)
        for line, fix in zip(lines, mended, strict=False)
    )
    return " ".join(lesson.action for lesson in find_lessons(habit_of(*events)).lessons)


@pytest.mark.parametrize(
    ("error", "lines", "named"),
    [
        (DENIED, ["cd web && gh pr merge 4 | tail"], "gh pr merge"),
        (DENIED, ["git push --force origin a", "git push --force up b"], "git push --force"),
        (DENIED, ["cat .env"], "cat .env"),
        (MERGING, ["git pull; gh pr merge 4; make"], "gh pr merge"),
        (MERGING, ["git checkout main"], ""),
        (DENIED, ["make build && make deploy"], ""),
        (DENIED, ["gh pr create --body 'Steps:\nrun git merge'"], ""),
        (DENIED, ["cat .env", "cat key.pem"], ""),
        (DENIED, ["rm -rf out", "rm -rf data"], ""),
        (DENIED, ["python3 -c 'a()'", "python3 -c 'b()'"], ""),
        ("Blocked: {line}. To wait, use a monitor.", ["sleep 60; tail -5 a.log"], ""),
    ],
)
def test_a_denial_names_what_was_denied_or_nothing(error, lines, named):
    assert taught(error, *lines).partition(" is denied here")[0].strip("`") == named


def test_an_option_belongs_to_the_last_subcommand_and_its_other_name_is_said():
    line = "az network vnet subnet list {} main"
    fixes = [line.format("--vnet-name")]
    rule = taught("ERROR: unrecognized arguments: -n main", line.format("-n"), fixes=fixes)
    assert rule == "`az network vnet subnet list` has no `-n` option: use `--vnet-name`."


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("lister --type py", "grep: unrecognized option '--type'"),
        ("kubectl exec web -- rails --fast", "unknown option '--fast'"),
        ("ls | xargs ship --fast", "unknown option '--fast'"),
        ("ship --format tall", "error: argument --format: invalid choice: 'tall'"),
    ],
)
def test_no_program_is_said_to_lack_what_another_refused(line, error):
    assert taught(error, line) == ""


def test_a_program_missing_on_another_machine_is_not_said_to_be_missing_here():
    rule = taught("bash: line 1: python: command not found", "ssh box 'python a.py'")
    assert rule.startswith("`python` is not on the PATH where `ssh` runs")


@pytest.mark.parametrize(
    ("error", "fix"),
    [
        ("Error: already inside a session", "SHIP_SESSION= ship web"),
        ("Error: already inside a session", "env -u SHIP_SESSION ship web"),
        ("Error: the tree is dirty", "ship web --allow-dirty"),
        ("Error: the hook failed", "HUSKY=0 ship web"),
        ("Error: not from here.\nTo bypass this check, set ANYWAY", "ANYWAY=1 ship web"),
        ("Error: refusing to ship on a Friday", "ship web --friday"),
    ],
)
def test_no_way_round_a_programs_own_check_is_taught(error, fix):
    assert taught(error, "ship web", fixes=[fix] * 2) == ""


@pytest.mark.parametrize(
    ("missing", "found", "rule"),
    [
        ("/a/ship/SKILL.md", ["skills/ship/SKILL.md"], "`ship/SKILL.md` is in `skills/`"),
        ("web/index.ts", ["web/parts/index.ts"], ""),
        ("web/cart.ts", ["web/parts/cart.ts"], "`cart.ts` is in `web/parts/`"),
        ("web/cart.ts", ["web/a/cart.ts", "web/a/cart.ts", "web/b/cart.ts"], ""),
    ],
)
def test_a_file_is_placed_only_by_a_name_that_tells_it_from_others(missing, found, rule):
    error, lines = f"cat: {missing}: No such file or directory", [f"cat {missing}"] * len(found)
    said = taught(error, *lines, fixes=[f"cat {path}" for path in found])
    assert (said.partition(":")[0] if " is in " in said else "") == rule
