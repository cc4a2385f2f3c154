import pytest

from approval_bot.features.learning.sources.unmarked import hidden_failure
from tests.support.events import call


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("cat -A notes.txt 2>&1 | head", "cat: illegal option -- A\nusage: cat [-belnstuv]"),
        ("ls *.log 2>/dev/null; echo done", "zsh: no matches found: *.log\ndone"),
        ("cargo build 2>&1 | tail -3", "   Compiling a\nerror[E0425]: cannot find value `b`"),
        ("python3 a.py || true", "Traceback (most recent call last):\nKeyError: 'a'"),
        ("go test -run Nope .", "ok  \ta\t0.1s [no tests to run]"),
        ("gh pr diff 4 --stat | head", "unknown flag: --stat\n\nUsage:\n\n\nFlags:\n  -h"),
        ("ls | grep lint; ls lint.*", "a\nb\nc\nd\n(eval):1: no matches found: lint.*"),
        ("ls ~/keys/*.pem; ls", "(eval):1: no matches found: /home/a/keys/*.pem\na\nb\nc\nd"),
        (
            "xcodebuild test | grep error",
            "xcodebuild: error: Unable to find a destination matching",
        ),
        ("gh pr list | head", "HTTP 401\nTry authenticating with:  gh auth login"),
    ],
)
def test_an_error_that_the_call_caused_is_found_behind_exit_0(command, output):
    error = hidden_failure(call("Bash", command=command), output)
    assert error and error in output


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("grep illegal build.log | head", "cat: illegal option -- A"),
        ("cat notes.md", "(eval):1: no matches found: /home/a/keys/*.pem"),
        ("grep -h rg old.log", "bash: rg: command not found"),
        ("cat build.log | tail", "error: could not compile `a`"),
        ("tail -5 ci.log; echo", "zsh: command not found: python"),
        ("gh run view 1 --log | tail", "npm error Missing script: lint"),
        ("docker logs web 2>&1 | tail", "Traceback (most recent call last):\nKeyError: 'a'"),
        ("git show HEAD | head", "fatal: not a git repository"),
        ("echo 'python: command not found' | tee a", "python: command not found"),
        ("bun test 2>&1 | tail", "error: Database is gone\n 12 pass\n 0 fail"),
        ("pnpm install | tail", "WARN Failed to create bin. ENOENT: no such file or directory"),
        ("npm test", "Error: expected, and caught\n3 passing"),
        ("make | tail", "/home/a/.zshrc:4: command not found: compdef\nDone"),
    ],
)
def test_an_error_that_the_call_only_printed_is_no_failure(command, output):
    assert not hidden_failure(call("Bash", command=command), output)


def test_an_mcp_tool_may_answer_with_an_error_but_a_file_may_hold_one():
    assert hidden_failure(call("mcp__books__find", q="a"), '{"error": "q is too short"}')
    assert not hidden_failure(call("Read", file_path="a.json"), '{"error": "q is too short"}')


def test_an_error_that_opens_the_output_counts_though_a_file_is_printed_after_it():
    error, text = "accepts 1 arg(s), received 2\n", "text\n" * 9
    line = "gh issue close 1 2; cat notes.txt"
    assert hidden_failure(call("Bash", command=line), error + text)
    assert not hidden_failure(call("Bash", command=line), text + error)


def test_powershells_coloured_error_is_found_among_what_other_commands_printed():
    printed = "a line of the file\r\n" * 30
    error = "\x1b[36;1m     | \x1b[31;1mThe term 'rg' is not recognized as a name of a cmdlet"
    found = hidden_failure(call("Bash", command="Get-Content a.md; rg total"), printed + error)
    assert found.startswith("The term 'rg'")


def test_tests_that_passed_in_the_middle_of_a_long_output_count():
    none = "test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 9 filtered out\n" * 40
    run = call("Bash", command="cargo test cart")
    assert hidden_failure(run, none + none)
    assert not hidden_failure(run, f"{none}test result: ok. 4 passed; 0 failed\n{none}")


@pytest.mark.parametrize(
    ("error", "filler", "is_found"),
    [
        ("PreToolUse:Bash hook error: [a.sh]: Use the task runner", "echo ", False),
        ("No justfile found", "Recipe ", True),
        ("error CS0234: no 'IO' in 'Shop.System'", "CS0234 ", True),
    ],
)
def test_one_very_long_line_of_output_changes_nothing(error, filler, is_found):
    """The whole output is searched for what rules a class out, so that must be linear."""
    piped = call("Bash", command="just all | tail")
    short, long = (hidden_failure(piped, f"{filler * n}\n{error}") for n in (500, 300_000))
    assert short == long == error * is_found


@pytest.mark.parametrize(
    ("line", "error", "other_line"),
    [
        ("git diff web/a.ts | head", "fatal: ambiguous argument 'web/a.ts': unknown", "cat log"),
        ("git commit -m a; git log", "error: 1Password: failed to fill whole buffer", "git log"),
    ],
)
def test_a_signed_error_that_opens_the_output_counts_unless_a_file_may_hold_it(
    line, error, other_line
):
    output = error + "\ntext" * 9
    assert hidden_failure(call("Bash", command=line), output)
    assert not hidden_failure(call("Bash", command=other_line), output)


@pytest.mark.parametrize(
    ("margin", "is_found"), [("", True), ("notes.md:4:", False), ("- ", False)]
)
def test_an_error_about_a_word_of_the_call_counts_wherever_it_stands(margin, is_found):
    viewing = call("Bash", command="cat notes.md; gh pr view 4 --json merged")
    output = "text\n" * 9 + f'{margin}Unknown JSON field: "merged"'
    assert bool(hidden_failure(viewing, output)) is is_found


def test_a_fatal_error_counts_even_where_nothing_in_the_line_hides_its_status():
    branching = call("Bash", command="git checkout -b fix")
    assert hidden_failure(branching, "fatal: a branch named 'fix' already exists")
    assert not hidden_failure(branching, "error: a hook complained\nSwitched to a new branch")
    assert not hidden_failure(call("Bash", command="git push"), "fatal: failed to store: 1\nDone")
