"""A rule that only says that something is missing must hold against the rest of the history."""

from datetime import timedelta

import pytest

from tests.support import histories
from tests.support.learning import Loop
from tests.support.transcripts import claude_call, write_lines

MISSING = [
    ("Bash", {"command": "zig build"}, "Exit code 127\nzsh:1: command not found: zig"),
    ("Peek", {"at": "a"}, "<tool_use_error>Error: No such tool available: Peek</tool_use_error>"),
]


@pytest.mark.parametrize(("tool", "arguments", "error"), MISSING)
@pytest.mark.parametrize(("worked", "cards"), [(0, 1), (4, 0)])
async def test_it_gets_no_card_if_the_same_thing_mostly_works_in_other_sessions(
    desk, tmp_path, tool, arguments, error, worked, cards
):
    for day, ending in enumerate([error] * 3 + [None] * worked):
        at = (histories.LONG_AGO + timedelta(days=day)).isoformat()
        call = claude_call(f"call_{day}", tool, arguments, ending, at, f"s{day}")
        write_lines(tmp_path / f".claude/projects/-srv-shop/s{day}.jsonl", call)
    await histories.read_first(desk, tmp_path / ".claude")
    assert len(await Loop(desk).pending()) == cards


@pytest.mark.parametrize(("days", "cards"), [("FFFFwww", 0), ("FFFFww", 1), ("wwwFFFF", 1)])
async def test_a_fact_that_has_lapsed_gets_no_card(desk, tmp_path, days, cards):
    tool, arguments, error = MISSING[0]
    for day, ending in enumerate(error if each == "F" else None for each in days):
        at = (histories.LONG_AGO + timedelta(days=day)).isoformat()
        call = claude_call(f"call_{day}", tool, arguments, ending, at, f"s{day}")
        write_lines(tmp_path / f".claude/projects/-srv-shop/s{day}.jsonl", call)
    await histories.read_first(desk, tmp_path / ".claude")
    assert len(await Loop(desk).pending()) == cards
