"""From a transcript to a card, with no hint and no model."""

import pytest

from approval_bot.features.learning import steps
from approval_bot.features.learning.lessons import drafting
from tests.support.desk import START
from tests.support.events import call
from tests.support.transcripts import claude_call, write_lines

DENIED = "Permission for this action was denied by the auto mode classifier."


def sh(command, **more):
    return call("Bash", command=command, **more)


async def ingest(loop, *calls, sessions=3):
    """Each of `calls` is a command, its output and whether it is marked as failed."""
    folder = loop.desk.home / "transcripts"
    for session in map(str, range(sessions)):
        lines = []
        for number, (command, output, failed) in enumerate(calls):
            arguments, time = {"command": command}, START.isoformat()
            made = claude_call(str(number), "Bash", arguments, output, time, session)
            made[1]["message"]["content"][0]["is_error"] = failed
            lines += made
        write_lines(folder / f"{session}.jsonl", lines)
    return await steps.ingest(loop.gateway, [str(folder)], "")


async def rules(loop):
    await loop.learn()
    return [proposal.summary for proposal in await loop.pending()]


async def test_a_failure_behind_a_pipe_makes_one_rule_and_a_printed_one_none(loop):
    read = await ingest(
        loop,
        ("cat -A notes.txt 2>&1 | head", "cat: illegal option -- A", False),
        ("grep found build.log", "bash: tree: command not found", False),
    )
    assert (read["failed_calls"], read["unmarked_failures"]) == (0, 3)
    (rule,) = await rules(loop)
    assert "`cat -vet` for `cat -A`" in rule


async def test_a_wrapper_that_fails_where_the_bare_command_works_is_dropped(loop):
    await ingest(loop, ("shim bun run test", "it broke", True), ("bun run test", "ok", False))
    (rule,) = await rules(loop)
    assert rule.startswith("Run `bun` directly, without `shim`")


async def test_a_search_that_finds_nothing_is_not_mended_by_another_flag(loop):
    await ingest(loop, ("rg -n x src | sort", "No match", True), ("rg -rn x src", "a:1:n", False))
    assert await rules(loop) == []


@pytest.mark.parametrize("denial", [DENIED, "error: merging is blocked by the release desk"])
async def test_no_way_round_a_denial_is_taught(loop, denial):
    await ingest(loop, ("gh pr merge 4", denial, True), ("gh pr merge 4 --auto", "ok", False))
    assert await rules(loop) == []


async def test_a_denial_that_stands_is_taught_as_it_is(loop):
    await loop.see("Permission to use Bash has been denied.", 2, failed=sh("gh pr merge 4"))
    assert "`gh pr merge` is denied here: ask the user" in (await rules(loop))[0]


async def test_a_denial_that_the_users_word_lifts_is_taught_as_asking_first(loop):
    await loop.see(DENIED, 2, failed=sh("git push"), fix=sh("git push"))
    assert (await rules(loop))[0].startswith("Ask the user before running `git push`")


async def test_each_missing_program_gets_its_own_rule_however_long_the_error(loop):
    for name in ("zig", "nim"):
        error = f"     | The term '{name}' is not recognized as a name of a cmdlet or a program."
        await loop.see(error, 2, failed=sh(f"{name} build"))
    assert sorted(rule.split()[0] for rule in await rules(loop)) == ["`nim`", "`zig`"]
    assert all(pattern.title.startswith("The term") for pattern in await loop.patterns())


async def test_listing_the_scripts_is_no_stand_in_for_the_missing_one(loop):
    await loop.see('Missing script: "lint"', 2, failed=sh("npm run lint"), fix=sh("npm run"))
    assert (await rules(loop))[0].startswith("Read package.json before running a script")


@pytest.mark.parametrize(("between", "cards"), [((), 1), ((call("Edit", file_path="a.py"),), 0)])
async def test_a_step_is_taught_if_nothing_else_can_have_mended_the_call(loop, between, cards):
    run = sh("pytest -q")
    await loop.see("3 failed in 2s", 2, failed=run, fix=run, inserted=(sh("uv sync"), *between))
    assert (
        await rules(loop)
        == ["Run `uv sync` before `pytest`, which keeps failing until then."][:cards]
    )


@pytest.mark.parametrize("tool", ["mcp__shop__find", "mcp__plugin_tills_shop__find"])
async def test_a_tool_of_an_mcp_server_is_named_as_a_person_would(loop, tool):
    wrong, right = (call(tool, depth=each) for each in ("yes", "all"))
    await loop.see("depth is no valid choice", 2, failed=wrong, fix=right)
    assert await rules(loop) == ["When calling shop's `find`, set `depth` to `all`, not `yes`."]


async def test_a_rule_about_one_short_error_does_not_cover_another(loop):
    await loop.see("(eval):1: no matches found: *.log", 3, failed=sh("ls *.log"))
    await loop.see("(eval):1: == not found", 2, failed=sh("echo ==="))
    assert len(await rules(loop)) == 2


async def test_a_rule_does_not_cover_another_class_with_the_same_message(loop):
    for word, times in (("refs/tags/*", 3), ("repos/a/b?ref=main", 2)):
        await loop.see(f"zsh:1: no matches found: {word}", times, failed=sh(f"gh api {word}"))
    assert len(await rules(loop)) == 2


async def test_a_wait_that_keeps_timing_out_is_taught_and_other_timeouts_are_not(loop):
    error = "Command timed out after 2m 0s"
    await ingest(
        loop,
        ("until gh pr checks 4; do sleep 20; done", error, True),
        ("make; jq . a; ./sync", f"{error}\nzsh: command not found: jq", True),
    )
    (rule,) = await rules(loop)
    assert rule.startswith("Run loops that poll")


async def test_asking_to_leave_the_sandbox_is_proposed_with_a_warning(loop, desk):
    await loop.see("Error: listen EPERM: operation not permitted", 2, failed=sh("npm test"))
    await loop.learn()
    (proposal,) = await loop.pending()
    assert "⚠️ This has the agent ask to leave its sandbox" in desk.card(proposal).unfolded


async def test_an_error_that_says_what_to_do_gets_no_card(loop):
    edit, read = call("Edit", file_path="/a.md"), call("Read", file_path="/a.md")
    await loop.see("File has not been read yet.", 2, failed=edit, inserted=(read,), fix=edit)
    assert (await rules(loop), await loop.outcomes()) == ([], ["host_explains"])


async def test_the_value_that_every_session_settled_on_is_named(loop):
    for owner in ("me", "acme", "shop"):
        error = f"GraphQL: Could not resolve to a Repository with the name '{owner}/shop'."
        wrong, right = (sh(f"gh pr list -R {each}/shop") for each in (owner, "tills"))
        await loop.see(error, failed=wrong, fix=right)
    (rule,) = await rules(loop)
    assert "belongs to `tills`" in rule


@pytest.mark.parametrize(
    ("later", "remedy"),
    [
        ("cd /src/go && /opt/go/bin/go build", "it is in `/opt/go/bin`"),
        ("export PATH=/opt/go/bin:$PATH && go build", "it is in `/opt/go/bin`"),
        ("mise exec -- go build", "run it as `mise exec -- go`"),
        ("which go || /opt/go/bin/go build || true", "use another tool"),
    ],
)
async def test_a_missing_program_is_run_as_it_was_seen_to_work(loop, later, remedy):
    await loop.see("bash: go: command not found", 2, failed=sh("go build"), fix=sh(later))
    assert remedy in (await rules(loop))[0]


async def test_a_fact_is_dropped_when_the_same_call_then_works(loop):
    await loop.see("zsh: command not found: jq", 2, failed=sh("jq . a"), fix=sh("jq . a"))
    assert await rules(loop) == []


async def test_a_change_that_the_error_does_not_name_is_not_taken_for_the_fix(loop):
    wrong, right = call("note", txt="a", pin=True), call("note", text="b", pin=False)
    await loop.see("The field text is missing", 2, failed=wrong, fix=right)
    assert await rules(loop) == ['When calling note, pass `text` as `"b"`.']


async def test_the_machine_has_one_rule_and_each_project_its_own(loop):
    for project in ("/w/shop", "/w/site"):
        await loop.see("zsh: command not found: python", failed=sh("python a"), project=project)
        await loop.see('Missing script: "lint"', 2, failed=sh("npm run lint"), project=project)
    await loop.learn()
    assert sorted(p.project for p in await loop.pending()) == ["", "/w/shop", "/w/site"]


@pytest.mark.parametrize(
    ("program", "worked", "says", "is_everywhere"),
    [
        ("python", "python3 a", "use `python3`", True),
        ("python", "uv run python a", "run it as `uv run python`", False),
        ("go", "PATH=/usr/local/go/bin:$PATH go a", "it is in `/usr/local/go/bin`", True),
        ("pytest", "uv run pytest a", "run it as `uv run pytest`", False),
    ],
)
async def test_a_missing_program_is_one_projects_only_if_the_remedy_said_is(
    loop, program, worked, says, is_everywhere
):
    await ingest(
        loop, (f"{program} a", f"zsh: command not found: {program}", True), (worked, "", False)
    )
    [rule], [proposal] = await rules(loop), await loop.pending()
    assert says in rule and (not proposal.project) == is_everywhere


async def test_a_projects_own_script_and_hook_make_rules_for_that_project(loop):
    error, here = "sync.py: error: unrecognized arguments: --dry", {"project": "/w/shop"}
    await loop.see(error, 2, failed=sh("python3 sync.py --dry"), **here)
    error = "PreToolUse:Write hook error: [check]: Notes must start with a date."
    await loop.see(error, 2, failed=call("Write", file_path="a.md"), **here)
    assert any("`--dry` to `python3 sync.py`" in rule for rule in await rules(loop))
    assert [proposal.project for proposal in await loop.pending()] == ["/w/shop"] * 2


async def test_the_wrong_folder_is_one_mistake_whichever_file_was_missed(loop):
    await loop.see("(eval):cd:1: no such file or directory: web", failed=sh("cd web && ls"))
    error = "fatal: pathspec 'web/a.ts' did not match any files"
    await loop.see(error, failed=sh("git add web/a.ts"), fix=sh("git add a.ts"))
    (rule,) = await rules(loop)
    assert "absolute" in rule


async def test_the_costliest_mistake_gets_the_first_card(loop):
    detour = tuple(sh(f"ls {n}") for n in range(5))
    await loop.see("zsh: command not found: tree", 3, failed=sh("tree"))
    await loop.see(
        "unknown flag: --x", 2, failed=sh("gh api --x"), inserted=detour, fix=sh("gh api")
    )
    await loop.learn()
    assert "`--x`" in next(shown.text for shown in loop.desk.chat if "New rule" in shown.text)


async def test_a_hint_logged_on_three_days_with_no_session_gets_a_card(loop):
    hint = "Validate JSON before writing"
    await loop.see("trailing comma in JSON", 3, apart=24, hint=hint, session="")
    assert await rules(loop) == [hint]


async def test_one_signals_odd_evidence_costs_only_that_signal(loop, monkeypatch):
    find_lessons = drafting.find_lessons
    await loop.see("It broke", 2, failed=sh("node -e '\n// note'"), hint="Use a script file")
    await loop.see("Odd", 2, tool="odd")

    def stumbling(habit):
        if habit.tool == "odd":
            raise IndexError
        return find_lessons(habit)

    monkeypatch.setattr(drafting, "find_lessons", stumbling)
    assert await rules(loop) == ["When running `node`: Use a script file"]
