import pytest

from approval_bot.features.learning.lessons.fixes import agreed_fix
from tests.support.events import call, failure


def sh(command, **more):
    return call("Bash", command=command, **more)


def derived(*recoveries, **fields):
    """The action derived from (failed, *inserted, fixed) calls, each in a session of its own."""
    found = agreed_fix(
        failure("No.", failed=failed, inserted=tuple(inserted), fix=fixed, **fields)
        for failed, *inserted, fixed in recoveries
    )
    return found and found.change.action


@pytest.mark.parametrize(
    ("old", "new", "action"),
    [
        ("git show {} --no-stat", "git show {}", "Leave out `--no-stat`."),
        ("python {}", "python3 {}", "Use `python3`, not `python`."),
        ("go test {}", "mise exec -- go test {}", "Start the command with `mise exec --`."),
        ("ship {}", "ship {} --env staging 2>&1 | tail", "Add `--env staging`."),
        ("git push", "git push -u origin {}", "Add `-u origin …`."),
        ("sed -i s/a/b/ {}", "sed -i '' s/a/b/ {}", "Use `-i ''`, not `-i` alone."),
        (
            "make {}",
            "cd app && make {}",
            "Work from `app/`, with an absolute `cd` in the same command.",
        ),
        ("cat {}/ci.yml", "cat {}/ci.yaml", "Use `ci.yaml`, not `ci.yml`."),
        ("cd /srv/docs && ship {}", "cd /srv/shop && ship {}", None),
        ("ship --fast {} -j 8 -q", "ship {} -j 8 -q -- --fast", "Add `-- --fast`."),
    ],
)
def test_a_change_to_a_command_is_told_apart_from_its_other_words(old, new, action):
    assert derived(*((sh(old.format(x)), sh(new.format(x))) for x in ("one", "two"))) == action


@pytest.mark.parametrize(
    ("olds", "news", "action"),
    [
        ([{"day": "14/03/2026"}, {"day": "May 2"}], [{"day": "2026-03-14"}, {"day": "2026-05-02"}],
         "Write `day` as YYYY-MM-DD."),
        ([{"n": "1"}, {"n": "7"}], [{"n": 1}, {"n": 7}], "Pass `n` as a number."),
        ([{"text": "a"}, {"text": "b"}], [{"body": "a"}, {"body": "b"}],
         "Name the argument `body`, not `text`."),
        ([{"q": "a"}, {"q": "b"}], [{"q": "a", "limit": 5}, {"q": "b", "limit": 9}],
         "Pass `limit`."),
        ([{"unit": "m"}, {"unit": "ft"}], [{"unit": "cm"}, {"unit": "cm"}], "Set `unit` to `cm`."),
        ([{"code": "de"}, {"code": "fr"}], [{"code": "DE"}, {"code": "FR"}],
         "Write `code` in upper case."),
        ([{"to": "ops"}, {"to": "dev"}], [{"to": "#ops"}, {"to": "#dev"}], "Start `to` with `#`."),
        ([{"ttl": "5"}, {"ttl": "9"}], [{"ttl": "5s"}, {"ttl": "9s"}], "End `ttl` with `s`."),
        ([{"q": "a"}, {"q": "b"}], [{"q": "c"}, {"q": "d"}], None),
        ([{"q": "a"}, {"q": "b"}], [{"q": "a"}, {"q": "b"}], None),
    ],
)  # fmt: skip
def test_a_change_of_arguments_is_stated_as_exactly_as_the_sessions_agree(olds, news, action):
    pairs = zip(olds, news, strict=True)
    assert derived(*((call("t", **old), call("t", **new)) for old, new in pairs)) == action


def test_an_inserted_call_is_a_fix_but_looking_around_is_not():
    def edit(path):
        change = call("Edit", file_path=path, old_string="a")
        return change, call("Read", file_path=path), change

    assert derived(edit("/a.py"), edit("/b.py")) == "Read the file's current text first."
    tidy = (sh("make"), sh("git status"), sh("go mod tidy"), sh("make"))
    assert derived(tidy, tidy) == "Run `go mod tidy` first."
    look = (sh("make"), sh("ls -la"), sh("make"))
    assert derived(look, look) is None


def test_a_recovery_that_hides_more_force_in_a_substitution_makes_no_fix():
    old, new = "rm -rf out; make $(ls) {}", "rm -rf out; make $(sudo rm -rf lock) {}"
    assert derived(*((sh(old.format(x)), sh(new.format(x))) for x in ("one", "two"))) is None


def test_one_session_or_a_minority_of_sessions_makes_no_fix():
    fixed = (sh("python a"), sh("python3 a"))
    assert derived(fixed, fixed, session="same") is None
    retried = (sh("python a"), sh("python a"))
    assert derived(fixed, fixed, retried, retried, retried) is None


@pytest.mark.parametrize(
    "recovery",
    [
        (sh("git commit"), sh("rm .git/index.lock"), sh("git commit")),
        (sh("git commit"), sh("rm .git/index.lock"), sh("git gc"), sh("git commit")),
        (sh("git push"), sh("git push --force")),
        (sh("git add x"), sh("git add -f x")),
        (sh("git commit"), sh("git commit --no-verify")),
        (sh("apt install x"), sh("sudo apt install x")),
        (sh("./x"), sh("chmod 777 x"), sh("./x")),
        (sh("rm a"), sh("rm -rf a")),
        (sh("curl x"), sh("curl -k x")),
        (sh("git pull"), sh("git reset --hard"), sh("git pull")),
        (sh("make"), sh("make", sandbox_permissions="require_escalated")),
        (sh("make"), sh("make", dangerouslyDisableSandbox=True)),
        (call("save", id=1), call("save", id=1, force=True)),
        (call("save", id=1), call("delete_record", id=1), call("save", id=1)),
        (call("Edit", replace_all=False), call("Edit", replace_all=True)),
    ],
)
def test_no_fix_deletes_forces_or_asks_for_more_rights(recovery):
    assert derived(recovery, recovery) is None
