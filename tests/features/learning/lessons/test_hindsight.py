"""A lesson is held against the calls that worked, in the whole history."""

from datetime import timedelta
from unittest.mock import AsyncMock

import pytest

from approval_bot.features.learning import curation, steps
from approval_bot.features.learning.lessons import hindsight
from tests.support import histories
from tests.support.learning import Loop
from tests.support.transcripts import claude_call, write_lines


def sh(command, error=None, **more):
    return "Bash", {"command": command, **more}, error


NO_ZIG = sh("zig build", "Exit code 127\nzsh:1: command not found: zig")
NO_TOOL = (
    "Peek",
    {"at": "a"},
    "<tool_use_error>Error: No such tool available: Peek</tool_use_error>",
)
NO_LOGIN = sh("git push", "fatal: could not read Username for 'https://example.org'")


@pytest.fixture
def rules_after(desk, tmp_path):
    async def rules(*days):
        """Each day is an agent session of one call, or of a list of them."""
        for day, made in enumerate(days):
            at, lines = (histories.LONG_AGO + timedelta(days=day)).isoformat(), []
            for number, call in enumerate(made if isinstance(made, list) else [made]):
                lines += claude_call(f"call_{day}_{number}", *call, at, f"s{day}")
            write_lines(tmp_path / f".claude/projects/-srv-shop/s{day}.jsonl", lines)
        await histories.read_first(desk, tmp_path / ".claude")
        return [proposal.summary for proposal in await Loop(desk).pending()]

    return rules


@pytest.mark.parametrize("failed", [NO_ZIG, NO_TOOL])
@pytest.mark.parametrize(("worked", "cards"), [(0, 1), (4, 0)])
async def test_what_mostly_works_is_not_said_to_be_missing(rules_after, failed, worked, cards):
    assert len(await rules_after(*[(*failed[:2], None)] * worked, *[failed] * 3)) == cards


@pytest.mark.parametrize("failed", [NO_ZIG, NO_LOGIN])
@pytest.mark.parametrize(("days", "cards"), [("FFFFwww", 0), ("FFFFww", 1), ("wwwFFFF", 1)])
async def test_a_fact_that_has_lapsed_gets_no_card(rules_after, failed, days, cards):
    made = (failed if each == "F" else (*failed[:2], None) for each in days)
    assert len(await rules_after(*made)) == cards


@pytest.mark.parametrize(("asked", "cards"), [(True, 1), (False, 0)])
async def test_a_call_that_needed_approval_does_not_show_the_sandbox_to_have_changed(
    rules_after, asked, cards
):
    blocked = [
        sh("ship up", "Operation not permitted"),
        sh("ship up", dangerouslyDisableSandbox=True),
    ]
    later = sh("ship up", dangerouslyDisableSandbox=asked)
    assert len(await rules_after(blocked, blocked, later, later, later)) == cards


@pytest.mark.parametrize(
    ("worked", "says"),
    [
        (["nix develop -c zig test", "nix develop -c zig fmt"], "as `nix develop -c zig`"),
        (["nix develop -c bash -c 'cd a && zig test'"] * 2, "as `nix develop -c zig`"),
        (
            ["mise x -- zig a", "pixi run zig b", *["nix develop -c zig c"] * 2],
            "`nix develop -c zig`",
        ),
        (["/opt/zig/zig test", "/opt/zig/zig fmt"], "it is in `/opt/zig`"),
        (["nix develop -c zig test"], "ask the user"),
        (["nix develop -c zig test", "mise x -- zig fmt"], "ask the user"),
        (["docker exec build zig test"] * 2, "as `docker exec build zig`"),
        (["ssh build zig test"] * 2, "ask the user"),
        (["docker exec build apk add zig"] * 2, "ask the user"),
        (["docker run -v /:/host build zig test"] * 2, "ask the user"),
        (["FOO=1 zig test"] * 2, "ask the user"),
        (["/tmp/x1/zig test"] * 2, "ask the user"),
        (["/srv/shop/.tools/zig test"] * 2, "it is in `.tools`"),
        (["/opt/shop/bin/zig test"] * 2, "it is in `/opt/shop/bin`"),
        (["sudo zig test"] * 2, "ask the user"),
        (["$found = Get-Command zig"] * 2, "ask the user"),
        (["brew info zig"] * 2, "ask the user"),
        (["grep zig notes.txt", "git log --grep zig"], "ask the user"),
    ],
)
async def test_the_way_that_other_sessions_reached_a_program_is_taught(rules_after, worked, says):
    (rule,) = await rules_after(*map(sh, worked), NO_ZIG, NO_ZIG, NO_ZIG)
    assert says in rule


@pytest.mark.parametrize(("worked", "says"), [("-c dev", "as `bunx envy`"), ("dev", "Do not pass")])
async def test_a_launcher_is_taught_for_an_option_only_if_it_took_that(rules_after, worked, says):
    refused, later = sh("envy -c dev", "Error: No such option: -c"), sh(f"bunx envy {worked}")
    (rule,) = await rules_after(refused, refused, later, later, later)
    assert says in rule


async def test_a_search_for_the_words_of_a_call_does_not_show_that_it_works_now(rules_after):
    refused = sh("envy -c dev", "Error: No such option: -c")
    assert await rules_after(refused, refused, *[sh("rg envy -c docs")] * 3)


async def test_another_projects_way_is_not_taught(rules_after, tmp_path):
    for session in ("a", "b"):
        at = histories.LONG_AGO.isoformat()
        lines = claude_call(f"call_{session}", *sh("nix develop -c zig test"), at, session)
        elsewhere = [{**line, "cwd": "/srv/site"} for line in lines]
        write_lines(tmp_path / f".claude/projects/-srv-site/{session}.jsonl", elsewhere)
    (rule,) = await rules_after(NO_ZIG, NO_ZIG, NO_ZIG)
    assert "ask the user" in rule


@pytest.mark.parametrize(
    ("way", "is_taught"),
    [
        ("doppler run --config ci --", True),
        ("doppler run -t dp.st.Zx81kLmq0PzT4abcd --", False),
        ("DATABASE_URL=$PRODUCTION", False),
        ("timeout 60", False),
    ],
)
async def test_a_custom_is_taught_only_if_it_sets_up_an_environment(rules_after, way, is_taught):
    failed = sh("ship up", "Error: SHIP_KEY is not set")
    (rule,) = await rules_after(*[sh(f"{way} ship up")] * 2, failed, failed)
    assert (way in rule) is is_taught


@pytest.mark.parametrize(
    ("later", "cards"),
    [("npm test", 0), ("docker compose up -d db && npm test", 1), ("npm test -- --help", 1)],
)
async def test_a_call_that_had_help_does_not_show_a_lesson_to_have_lapsed(
    rules_after, later, cards
):
    failed = sh("npm test", "Error: connect ECONNREFUSED 127.0.0.1:5432")
    assert len(await rules_after(failed, failed, *[sh(later)] * 3)) == cards


async def test_a_contradicted_lesson_is_neither_tried_again_nor_asked_about(
    desk, tmp_path, monkeypatch
):
    for day, made in enumerate([NO_LOGIN] * 2 + [sh("git push")] * 3):
        at = (desk.clock() - timedelta(days=9 - day)).isoformat()
        write_lines(
            tmp_path / f"past/s{day}.jsonl", claude_call(f"call_{day}", *made, at, f"s{day}")
        )
    await steps.ingest(desk.gateway, [str(tmp_path / "past")], "")
    loop, revised = Loop(desk), AsyncMock(wraps=hindsight.revised)
    monkeypatch.setattr(hindsight, "revised", revised)
    await loop.learn()
    await loop.learn()
    assert (revised.await_count, await loop.pending()) == (1, [])
    assert await curation.questions(desk.gateway) == []
