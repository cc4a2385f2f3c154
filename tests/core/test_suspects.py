import pytest

from approval_bot.capture.match import Call, Match
from approval_bot.core.evidence import suspects
from approval_bot.core.gene import Rule
from tests.support.events import call, failure


def stops(match, line):
    return match.matches(Call("Bash", {"command": line}))


@pytest.mark.parametrize(
    ("rule", "stopped", "spared"),
    [
        (Rule.sentence("Use pnpm, never npm."), "npm ci", "pnpm i"),
        (Rule.sentence("Do not run npm install in this repository"), "npm install x", "npm test"),
        (Rule.sentence("Use `uv add` instead of `pip install`."), "pip install x", "pip list"),
        (
            Rule.sentence("Never git push --force"),
            "git push o --force",
            "git push --force-with-lease",
        ),
        (Rule.of("running npm install", "use pnpm add"), "npm install x", "pnpm add x"),
    ],
)
def test_a_rules_words_give_the_command_that_it_forbids(rule, stopped, spared):
    match = suspects.in_wording(rule)
    assert stops(match, stopped) and not stops(match, spared)


@pytest.mark.parametrize(
    "rule",
    [
        Rule.sentence("Never guess, and do not ramble."),
        Rule.sentence("Always run pytest first."),
        Rule.of("using git", "run git status first"),
    ],
)
def test_a_rule_that_forbids_no_command_gives_none(rule):
    assert suspects.in_wording(rule) is None


def test_failures_give_what_their_calls_share_and_their_errors_name():
    lines = ("cd a && gh pr diff 12 --stat", "gh pr diff 7 --stat | head")
    failed = [failure("unknown flag: --stat", failed=call("Bash", command=x)) for x in lines]
    assert suspects.in_failures(failed)[0] == Match("gh pr diff* --stat*")
    assert suspects.in_failures(failed[:1]) == []
