import pytest

from approval_bot.features.learning.patterns.noise import Noise, noise_of
from tests.support.events import call, failure


def ran(command, output, **fields):
    return failure(output, failed=call("Bash", command=command), context=command, **fields)


@pytest.mark.parametrize(
    ("command", "output", "noise"),
    [
        ("curl x", "curl: (6) Could not resolve host: api.example", Noise.OUTAGE),
        ("node a.js", "Error: connect ECONNREFUSED 10.0.0.1:443", Noise.OUTAGE),
        ("gh api x", "request failed: HTTP 503", Noise.OUTAGE),
        ("./sync", "Error: 429 Too Many Requests", Noise.OUTAGE),
        ("./sync", "the operation timed out", Noise.TIMEOUT),
        ("pytest", "FAILED tests/test_a.py::test_b - assert 1 == 2\n1 failed in 0.2s", Noise.CHECK),
        ("go test ./...", "--- FAIL: TestAdd (0.00s)\nFAIL", Noise.CHECK),
        ("npx tsc", "src/a.ts(3,1): error TS2322: Type 'x' is wrong", Noise.CHECK),
        ("cargo build", "error[E0382]: borrow of moved value", Noise.CHECK),
        ("ruff check", "a.py:1:8: F401 unused import\nFound 1 error.", Noise.CHECK),
        ("npm run lint", "src/a.js\n  semi\n  quotes", Noise.CHECK),
        ("dart analyze", "error - a.dart:3:1 - Undefined name 'b'.", Noise.CHECK),
        ("bundle exec rubocop", "4 files inspected, 2 offenses detected", Noise.CHECK),
        ("vendor/bin/phpunit", "FAILURES!\nTests: 3, Assertions: 4", Noise.CHECK),
        ("git merge x", "CONFLICT (content): Merge conflict in a.py", Noise.ROUTINE),
        ("git commit", "On branch main\nnothing to commit, working tree clean", Noise.ROUTINE),
        ("ls build", "ls: build: No such file or directory", Noise.LOOKING),
        ("cat src/a.py", "cat: src/a.py: No such file or directory", Noise.LOOKING),
        ("./deploy", "", Noise.NO_MESSAGE),
        ("./deploy", "./deploy", Noise.NO_MESSAGE),
        ("./deploy", "Exit code 3", Noise.NO_MESSAGE),
        ("./deploy", "one\ntwo\nthree", Noise.NO_MESSAGE),
    ],
)
def test_ordinary_failures_are_noise(command, output, noise):
    assert noise_of(ran(command, output)) == noise


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest", "bash: pytest: command not found"),
        ("pytest --fast", "pytest: error: unrecognized arguments: --fast"),
        ("npm test", 'npm error Missing script: "test"'),
        ("npm ci", "npm error code ENOENT\nnpm error no such file or directory, open 'a.json'"),
        ("gh api x", "gh: Bad credentials (HTTP 401)"),
        ("cat .lint.yml", "cat: .lint.yml: No such file or directory"),
        ("Rscript a.R", "Chargement\nErreur dans f() : argument manquant\nExécution arrêtée"),
        ("./send", "timeout must be a number of seconds"),
    ],
)
def test_a_mistake_in_the_call_itself_is_not_noise(command, output):
    assert noise_of(ran(command, output)) == ""


def test_a_real_hint_makes_a_failing_check_count_but_never_an_outage():
    hint = "Run `make generate` after changing a schema"
    assert noise_of(ran("go test", "--- FAIL: TestSchema", hint=hint)) == ""
    assert noise_of(ran("go test", "--- FAIL: TestSchema", hint="Fix the error")) == Noise.CHECK
    assert noise_of(ran("curl x", "Network is unreachable", hint=hint)) == Noise.OUTAGE
