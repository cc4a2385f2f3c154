"""A lint finding or a missing path is ordinary work, until session after session meets it."""

from itertools import count

import pytest

from tests.support.events import call
from tests.support.learning import Loop

BARE_ERROR = "a.go:9:9: error returned from external package is unwrapped (wrapcheck)"
LINT = call("Bash", command="make lint")
MENDED = {"fix": LINT, "inserted": (call("Edit", file_path="a.go"),)}
LINES = count(1)
SLIPS = [
    ("make lint", BARE_ERROR, "failing_check", "Wrap every error", 3),
    (
        "rg total src spec",
        "rg: spec: No such file or directory",
        "looking_around",
        "There is no `spec`",
        5,
    ),
]


async def slip(loop, line, error, times=1, **fields):
    failed = call("Bash", command=line)
    for _ in range(times):
        anew = error.replace("9:9", f"{next(LINES)}:9")
        await loop.see(anew, failed=failed, **MENDED, project="/srv/shop", **fields)


@pytest.mark.parametrize(("line", "error", "verdict", "rule", "sessions"), SLIPS)
async def test_it_gets_a_card_once_enough_sessions_have_met_it(
    desk, line, error, verdict, rule, sessions
):
    loop = Loop(desk)
    await slip(loop, line, error, times=sessions - 1)
    await loop.learn()
    assert [pattern.verdict for pattern in await loop.patterns()] == [verdict]
    assert await loop.pending() == []
    await slip(loop, line, error)
    await loop.learn()
    (card,) = await loop.pending()
    assert card.summary.startswith(rule)


async def test_one_long_session_is_not_enough(desk):
    loop = Loop(desk)
    await slip(loop, "make lint", BARE_ERROR, times=8, session="long")
    await loop.learn()
    assert await loop.pending() == []


async def test_five_different_paths_are_five_guesses(desk):
    loop = Loop(desk)
    for path in ("spec", "pkg", "docs", "lib", "app"):
        await slip(loop, f"rg total {path}", f"rg: {path}: No such file or directory")
    await loop.learn()
    assert await loop.pending() == []


async def test_a_written_hint_needs_no_third_session(desk):
    loop = Loop(desk)
    await slip(loop, "make lint", BARE_ERROR, times=2, hint="Wrap errors with errs.Wrap")
    await loop.learn()
    (card,) = await loop.pending()
    assert "errs.Wrap" in card.summary


async def test_one_old_finding_that_every_session_sees_is_nobodys_habit(desk):
    loop = Loop(desk)
    await loop.see(BARE_ERROR, 4, failed=LINT, **MENDED)
    await loop.learn()
    assert await loop.pending() == []


@pytest.mark.parametrize(("flags", "cards"), [("ab", 0), ("aa", 1), ("abc", 1)])
async def test_a_rule_that_adds_little_to_its_error_needs_more_to_go_on(desk, flags, cards):
    loop = Loop(desk)
    for flag in flags:
        await slip(loop, f"ship -{flag}", f"unknown flag: -{flag}")
    await loop.learn()
    assert len(await loop.pending()) == cards
    assert await loop.outcomes() == ["proposed" if cards else "host_explains"]


async def test_findings_that_no_session_mended_are_old_code(desk):
    loop = Loop(desk)
    for line in range(4):
        await loop.see(BARE_ERROR.replace("9:9", f"{line}:9"), failed=LINT)
    await loop.learn()
    assert await loop.pending() == []


@pytest.mark.parametrize(
    ("line", "error"), [("make lint", BARE_ERROR), ("jq . a", "bash: jq: command not found")]
)
async def test_where_events_name_no_session_each_day_stands_for_one(desk, line, error):
    loop = Loop(desk)
    for _ in range(3):
        assert await loop.pending() == []
        await slip(loop, line, error, session="")
        desk.clock.advance(days=1)
        await loop.learn()
    assert len(await loop.pending()) == 1
