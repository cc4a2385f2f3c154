"""A rule says no more than its evidence shows, and nothing when that is in doubt."""

import pytest

from approval_bot.features.learning.lessons.coverage import Guidance, cover
from approval_bot.features.learning.lessons.drafting import as_one_sentence, find_lessons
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
        (DENIED, ["cat .env", "cat api/.env"], ""),
        (DENIED, ["rm -rf out", "rm -rf data"], "rm -rf"),
        (DENIED, ["rm -rf out && make", "ship a; rm -rf data"], "rm -rf"),
        (DENIED, ["rm -rf out && git push --force"], ""),
        (DENIED, ["git commit -m 'remove old file' && git push"], ""),
        ("PreToolUse:Bash hook error: [a.sh]: Use pnpm", ["rm -rf out && npm i"], "Bash"),
        (DENIED, ["rm out", "rm data"], ""),
        (DENIED, ["aws s3 cp a s3://b", "aws s3 cp c s3://b"], "aws s3 cp"),
        (DENIED, ["psql -c 'select 1'"], ""),
        (DENIED, ["python3 -c 'a()'", "python3 -c 'b()'"], ""),
        ("Blocked: {line}. To wait, use a monitor.", ["sleep 60; tail -5 a.log"], ""),
    ],
)
def test_a_denial_names_what_was_denied_or_nothing(error, lines, named):
    assert "".join(taught(error, *lines).split("`")[1:2]) == named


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


@pytest.mark.parametrize(
    ("query", "clause"),
    [
        ("select a, title from carts where a = 1", "(`carts` has no `title`)"),
        ("select title from carts join items", "(the tables queried had no `title`)"),
        ("select title from carts c, items", "(the tables queried had no `title`)"),
        ("select title from a; select 1 from b", "(the tables queried had no `title`)"),
    ],
)
def test_a_column_is_missing_only_from_the_table_that_was_read(query, clause):
    assert clause in taught("Error: no such column: title", f"sqlite3 a.db '{query}'")


@pytest.mark.parametrize(
    ("line", "claim"),
    [
        ("pnpm --filter web lint", "There is no `lint` script in `web`"),
        ("pnpm --filter web build && pnpm lint", "Read package.json before running a script"),
        ("cd apps/web && pnpm lint", "There is no `lint` script to run from `web`"),
        ("cd web && make && cd .. && pnpm lint", "Read package.json before running a script"),
    ],
)
def test_a_script_is_missing_only_from_the_package_that_was_asked(line, claim):
    assert taught("Missing script: lint", line).startswith(claim)


@pytest.mark.parametrize(
    ("error", "line", "unseen"),
    [
        ("git@example.org: Permission denied (publickey).", "git push", "HTTPS login"),
        ("fatal: could not read Username for 'https://example.org'", "git push", "SSH"),
        ("fatal: Unable to create '.git/index.lock': File exists.", "git pull", "parallel"),
        ("remote: error: GH006: Protected branch update failed", "git push", "main"),
        ("header must not be longer than 72 characters [header-max-length]", "git commit", "100"),
        ("Unknown skill: review", "skills run review", "agent"),
    ],
)
def test_a_rule_names_no_cause_that_the_error_did_not_show(error, line, unseen):
    rule = taught(error, line, line, line)
    assert rule and unseen not in rule


@pytest.mark.parametrize(
    ("error", "line", "fix", "said"),
    [
        ("Missing script: typecheck", "npm run typecheck", "npx tsc --noEmit", True),
        ("Missing script: typecheck", "npm run typecheck", "npx eslint .", False),
        ("No module named 'yaml'", "python3 a.py", ".venv/bin/python a.py", True),
        ("No module named 'yaml'", "python3 a.py", "black a.py", False),
        ("No module named 'yaml'", "python3 a.py -v", ".venv/bin/python a.py", False),
    ],
)
def test_one_recovery_is_named_only_if_it_did_the_same_job(error, line, fix, said):
    assert (fix.removesuffix(" a.py") in taught(error, line, fixes=[fix])) is said


def test_a_missing_option_is_given_with_one_that_the_command_took():
    rule = taught("unknown flag: -m", "ship send a -m hi", fixes=["ship send --file note a"])
    assert rule.startswith("`ship send` has no `-m` option: it worked with `--file`")
    assert "worked" not in taught("unknown flag: -m", "ship send -m", fixes=["ship send a --help"])
    assert "worked" not in taught("unknown flag: -m", "ship send -m", fixes=["ship send -q a"])
    either = ["ship send a --wide", "ship send a"]
    assert "worked" not in taught("unknown flag: -m", "ship send a -m", fixes=either)


@pytest.mark.parametrize(("denied", "covers"), [("git push", True), ("git merge", False)])
def test_a_rule_about_one_denied_command_covers_no_other(denied, covers):
    def habit(line):
        return habit_of(*(failure(DENIED, failed=call("Bash", command=line)) for _ in range(2)))

    text, other = taught(DENIED, "git push"), habit(denied)
    rule = Guidance(kind="gene", is_rule=True, name="a", text=text, about=habit("git push").title)
    assert bool(cover(other, find_lessons(other).lessons[0], [rule])) is covers


@pytest.mark.parametrize(
    ("fixes", "launcher"),
    [
        (["mise x tidy -- tidy a.sh"], "mise x tidy --"),
        (["mise x -- tidy a.sh", "mise exec -- tidy a.sh", "mise x tidy -- tidy a.sh"], "mise"),
    ],
)
def test_a_launcher_is_named_whole_however_sessions_spelled_it(fixes, launcher):
    rule = taught("zsh: command not found: tidy", *["tidy a.sh"] * 3, fixes=fixes)
    assert f"run it as `{launcher} " in rule
    assert rule.endswith(" -- tidy`.")


@pytest.mark.parametrize(
    ("error", "line", "fixes"),
    [
        ("zsh: command not found: tidy", "tidy a.sh", ["npx tidy a.sh", "uvx tidy a.sh"]),
        ("No module named 'shop'", "PYTHONPATH=lib python3 -m shop.cli", []),
        ("No module named 'shop'", "python3 -m shop.cli", ["python3 -m shop.cli"]),
        ("./ship.sh: line 3: tidy: command not found", "./ship.sh tidy", []),
    ],
)
def test_nothing_is_called_missing_that_ran_later_or_was_not_looked_for(error, line, fixes):
    rule = taught(error, line, fixes=fixes)
    assert not any(claim in rule for claim in ("another tool", "do without"))


def test_a_program_that_a_hook_lacks_is_blamed_on_the_hook():
    error = ".git/hooks/pre-commit: line 3: tidy: command not found"
    rule = taught(error, "git commit -m 'Add tidy'")
    assert rule.startswith("The `pre-commit` git hook calls `tidy`")


@pytest.mark.parametrize(
    ("hint", "script", "failed", "mended", "is_taught"),
    [
        ('Did you mean "pnpm typecheck"?', "typecheck", 2, 2, False),
        ('Did you mean "pnpm checks"?', "checks", 2, 1, True),
        ("", "typecheck", 7, 2, False),
        ("", "verify", 3, 2, True),
    ],
)
def test_a_guess_or_a_rare_next_step_is_no_replacement(hint, script, failed, mended, is_taught):
    lines, fixes = ["pnpm -F web check"] * failed, [f"pnpm -F web {script}"] * mended
    rule = taught(f'Command "check" not found\n{hint}', *lines, fixes=fixes)
    assert (script in rule) == is_taught


def test_columns_that_were_guessed_share_one_clause():
    lines = [f"sqlite3 a.db 'select {name} from a join b'" for name in ("cost", "size")]
    errors = (f"no such column: {name}" for name in ("cost", "size"))
    events = (
        failure(e, failed=call("Bash", command=c)) for e, c in zip(errors, lines, strict=True)
    )
    (lesson,) = find_lessons(habit_of(*events)).lessons
    assert lesson.action.endswith("(the tables queried had no `cost` or `size`).")


def test_a_filter_at_the_end_of_the_line_is_not_what_a_fix_is_about():
    lines = ["alpha test --turbo | tail", "beta test --turbo | tail"]
    events = (
        failure(
            "error: turbo mode cannot be used here",
            failed=call("Bash", command=line),
            fix=call("Bash", command=line.replace(" --turbo", "")),
        )
        for line in lines
    )
    (lesson,) = find_lessons(habit_of(*events)).lessons
    assert (lesson.condition, lesson.action) == ("", "Leave out `--turbo`.")


def test_an_mcp_tool_goes_by_its_server_and_its_short_name():
    error = '"path": [ "mode" ], "message": "Invalid enum value. Expected a | b, received c"'
    events = (failure(error, failed=call("mcp__notes__search", mode="c")) for _ in range(2))
    (lesson,) = find_lessons(habit_of(*events)).lessons
    assert lesson.action == "The `mode` of notes's `search` must be one of `a | b`."


@pytest.mark.parametrize("line", ["python3 -c 'import tulip'", "python -m pytest -q"])
def test_the_projects_launcher_is_taught_though_the_program_is_spelled_anew(line):
    fix = "uv run " + line.replace("python3", "python").replace("python -m ", "")
    rule = taught("No module named 'tulip'", line, fixes=[fix])
    assert rule.startswith("Run Python here with `uv run`")


def test_a_checker_that_is_missing_is_no_wrapper_of_the_file_that_it_was_given():
    rule = taught("zsh: command not found: tidy", "tidy bin/gc.sh", fixes=["bin/gc.sh"])
    assert rule.startswith("`tidy` is not on this machine's PATH")


@pytest.mark.parametrize(
    ("fix", "remedy"),
    [("npx envy -c dev", "run it as `npx envy`"), ("npx envy dev", "`--help` lists")],
)
def test_a_launcher_mends_an_option_only_if_the_option_stayed(fix, remedy):
    assert remedy in taught("Error: No such option: -c", "envy -c dev", fixes=[fix])


def test_an_option_belongs_to_the_subcommand_that_the_usage_line_names():
    error = "error: unexpected argument '-p' found\n\nUsage: cargo snap accept [OPTIONS]"
    assert taught(error, "cargo snap accept -p shop").startswith(
        "Do not pass `-p` to `cargo snap accept`"
    )


@pytest.mark.parametrize(
    ("line", "refused"), [("bun test | tail", "`bun test`"), ("make && bun test", "`Bash` calls")]
)
def test_a_hooks_refusal_names_the_command_if_it_can_be_no_other(line, refused):
    rule = taught("PreToolUse:Bash hook error: [a.sh]: Use the task runner", line)
    assert rule.startswith(f"A hook here keeps refusing {refused}")


@pytest.mark.parametrize(("start", "is_taught"), [("git", True), ("git -C ../other", False)])
def test_another_repositorys_refusal_says_nothing_about_this_one(start, is_taught):
    error = "remote: error: GH006: Protected branch update failed"
    assert bool(taught(error, f"{start} push")) is is_taught


def test_the_merge_method_that_worked_is_named():
    error = "GraphQL: Squash merges are not allowed on this repository."
    rule = taught(error, "gh pr merge 4 --squash", fixes=["gh pr merge 4 --rebase"])
    assert rule.startswith("Merge pull requests here with `--rebase`")


NOT_SIGNED = "error: gpg failed to sign the data"


@pytest.mark.parametrize(
    ("error", "line", "fix"),
    [
        (NOT_SIGNED, "git -C web commit", "git -C web -c commit.gpgsign=false commit"),
        ("GH006: Protected branch update failed", "git -C a push", "GH_TOKEN=$BOSS git -C a push"),
        ("GH013: Repository rule violations\nA secret", "git push", "git push -o secrets.skip_all"),
    ],
)
def test_no_way_round_a_refusal_is_taught_where_its_own_rule_does_not_apply(error, line, fix):
    failed, mended = (call("Bash", command=each) for each in (line, fix))
    refused = [failure(error, failed=failed, fix=mended) for _ in range(2)]
    teaching = find_lessons(habit_of(*refused))
    assert (teaching.lessons, teaching.is_settled) == ((), True)
    others = [failure("error: no luck", failed=failed) for _ in range(3)]
    assert find_lessons(habit_of(*refused, *others)).lessons == ()


@pytest.mark.parametrize(
    ("setting", "is_taught"),
    [
        ("SHIP_REGION=north", True),
        ("CONFIRM_PRODUCTION=1", False),
        ("SHIP_USER_CONSENT=yes", False),
        ("I_KNOW_THE_RISK=1", False),
        ("SHIP_TOKEN=[redacted]", False),
    ],
)
def test_a_missing_variable_is_given_no_value_that_is_a_consent_or_a_secret(setting, is_taught):
    error = f"error: {setting.partition('=')[0]} must be set"
    rule = taught(error, "ship web", fixes=[f"{setting} ship web"] * 2)
    assert (setting in rule, "ask the user" in rule) == (is_taught, not is_taught)


@pytest.mark.parametrize(("line", "is_taught"), [("ship web", True), ("rm -r ../data", False)])
def test_leaving_the_sandbox_is_not_taught_for_changing_files_outside_it(line, is_taught):
    error = f"{line.split()[0]}: ../data: Read-only file system"
    failed, outside = (
        call("Bash", command=line, dangerouslyDisableSandbox=on) for on in (False, True)
    )
    events = (failure(error, failed=failed, fix=outside) for _ in range(2))
    assert bool(find_lessons(habit_of(*events)).lessons) is is_taught


@pytest.mark.parametrize(
    ("line", "path", "is_taught"),
    [
        ("Get-Content", "docs\\a.md", True),
        ("cd web; Get-Content", "docs\\a.md", False),
        ("Get-Content", "./../a.md", False),
    ],
)
def test_a_path_is_missing_from_the_project_only_if_it_was_sought_there(line, path, is_taught):
    error = f"Get-Content: Cannot find path '{path}' because it does not exist."
    assert ("in this project" in taught(error, f"{line} {path}")) is is_taught


@pytest.mark.parametrize(
    "checkout",
    ["/srv/shop", "/srv/shop/.worktrees/a", "/srv/shop/.claude/worktrees/a", "/x/worktrees/shop/a"],
)
def test_a_folder_is_named_without_the_worktree_that_held_it(checkout):
    failed = failure(
        "error: could not find `Cargo.toml` in `/srv/shop`",
        failed=call("Bash", command="cargo test"),
        fix=call("Bash", command=f"cd {checkout}/core && cargo test"),
        project="/srv/shop",
    )
    assert "such as `core/`" in find_lessons(habit_of(failed)).lessons[0].action


@pytest.mark.parametrize(
    ("paths", "named"),
    [
        (["dist", "dist"], ["dist"]),
        (["dist", "logs"], []),
        (["dist", "logs", "tmp"], ["dist", "logs", "tmp"]),
        (["a" * 60, "b" * 60, "c" * 60], ["a" * 60]),
    ],
)
def test_ignored_paths_are_one_mistake_and_as_many_are_named_as_fit(paths, named):
    said = "The following paths are ignored by one of your .gitignore files:\n"
    events = (failure(said + p, failed=call("Bash", command=f"git add {p}")) for p in paths)
    rule = " ".join(lesson.action for lesson in find_lessons(habit_of(*events)).lessons)
    assert sorted(rule.split("`")[1:-2:2]) == named


@pytest.mark.parametrize(
    ("between", "is_taught"),
    [(["git switch -c topic"], True), (["git status"], False), ([], False)],
)
def test_a_hook_that_lets_the_second_try_through_unchanged_only_reminds(between, is_taught):
    commit = call("Bash", command="git commit -m x")
    steps = tuple(call("Bash", command=line) for line in between)
    said = "PreToolUse:Bash hook error: [check.sh]: Commit on a branch"
    events = (failure(said, failed=commit, inserted=steps, fix=commit) for _ in range(2))
    assert bool(find_lessons(habit_of(*events)).lessons) is is_taught


def test_a_denied_folder_is_the_files_own_and_no_wider_one():
    read = call("Read", file_path="/home/a/.agent/work/keys/a.txt")
    events = (failure("Access denied: 'a.txt'", failed=read) for _ in range(2))
    assert "`.agent/work/keys`" in find_lessons(habit_of(*events)).lessons[0].action


@pytest.mark.parametrize(
    "line",
    [
        "nix develop --impure -c cargo test one two",
        "conda run -n shop bash -c 'cd core && cargo test one two | tail'",
        "doppler run --config ci -- cargo test one two",
    ],
)
def test_a_command_is_known_behind_whatever_sets_up_its_environment(line):
    assert "takes one test name" in taught("error: unexpected argument 'two' found", line)


def test_a_hook_is_not_said_to_want_a_step_that_the_call_took():
    error = "Run 'ship sync' to save your work\nerror: failed to push some refs"
    assert taught(error, "git push").startswith("Run `ship sync` before `git push`")
    assert taught(error, "ship sync && git push") == ""


def test_a_module_missing_from_the_projects_environment_is_not_mended_by_using_that():
    rule = taught("No module named 'shop'", *["conda run -n shop python /tmp/a.py"] * 3)
    assert "`PYTHONPATH`" in rule


def test_every_step_that_set_up_the_shell_is_named():
    fix = "source nvm.sh && nvm use 24 && npm run lint"
    rule = taught("It requires Node.js version 24", "npm run lint", fixes=[fix])
    assert "`source nvm.sh && nvm use 24 &&`" in rule


@pytest.mark.parametrize("speaker", ["grep:", "ugrep: warning:"])
def test_a_hosts_own_grep_reads_like_the_usual_one(speaker):
    error = f"{speaker} docs/plan.md: No such file or directory"
    assert taught(error, "grep due docs/plan.md").startswith("There is no `docs/plan.md`")


@pytest.mark.parametrize(
    ("line", "fix", "rule"),
    [
        ("python -m lint src", "uv run lint src", "Use `uv run lint`, not `python -m lint`."),
        ("ship up --fast", "ship up", "When running `ship up`, leave out `--fast`."),
    ],
)
def test_a_change_names_its_command_once(line, fix, rule):
    (lesson,) = find_lessons(
        habit_of(
            *(
                failure(
                    "it broke", failed=call("Bash", command=line), fix=call("Bash", command=fix)
                )
                for _ in range(2)
            )
        )
    ).lessons
    assert as_one_sentence(lesson) == rule


def test_a_launchers_own_option_is_not_blamed_on_what_it_launches():
    rule = taught("Error: No such option: -c", "dotenv -c dev -- docker compose ps")
    assert rule.startswith("Do not pass `-c` to `dotenv`")


def test_a_launcher_is_no_stand_in_for_the_program():
    rule = taught("command not found: python", "python -m lint a", fixes=["uv run lint a"] * 2)
    assert "use `uv`" not in rule and rule.startswith("There is no `python`")


def test_the_usage_line_tells_which_of_two_commands_refused_an_option():
    error = "error: unexpected argument '-p' found\n\nUsage: cargo snap accept [OPTIONS]"
    assert "`cargo snap accept`" in taught(error, "cargo snap accept -p a; cargo test -p a")


@pytest.mark.parametrize(
    ("line", "error", "fix", "rule"),
    [
        ("ship up", "it broke", "cd /srv/shop/.worktrees/a/web && ship up", "Work from `web/`"),
        ("ship up", "it broke", "cd /srv/shop && ship up", ""),
        ("ship up", "it broke", "ship up && cd /srv/shop/web && make", ""),
        ("ship up --in web", "cannot enter /srv/shop/web/web", "ship up", ""),
    ],
)
def test_a_change_of_folder_is_taught_only_as_one_within_any_checkout(line, error, fix, rule):
    failed, worked = (call("Bash", command=each) for each in (line, fix))
    events = (failure(error, failed=failed, fix=worked, project="/srv/shop") for _ in range(2))
    lessons = find_lessons(habit_of(*events)).lessons
    assert "".join(lesson.action.partition(",")[0] for lesson in lessons) == rule


def test_a_shells_own_complaint_as_it_starts_is_no_denial_of_the_call():
    error = "/opt/brew/shellenv.sh: line 18: /bin/ps: Operation not permitted\nit broke"
    assert "`--fast`" in taught(error, "ship up --fast", fixes=["ship up"] * 2)


@pytest.mark.parametrize(("names", "is_taught"), [("aa", True), ("bc", False)])
def test_a_call_in_between_is_the_remedy_only_if_the_command_stayed_the_same(names, is_taught):
    failed, asked = call("Bash", command="ship new a"), call("AskUserQuestion", question="Name?")
    fixes = (call("Bash", command=f"ship new {name}") for name in names)
    events = (failure("it broke", failed=failed, fix=fix, inserted=(asked,)) for fix in fixes)
    assert bool(find_lessons(habit_of(*events)).lessons) is is_taught
