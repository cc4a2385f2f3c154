import json
from dataclasses import replace

import pytest

from approval_bot.store import events
from tests.support.desk import open_desk
from tests.support.events import call, failure, feedback, praise
from tests.support.learning import HINT, Loop


async def test_the_same_line_logged_nineteen_times_in_a_minute_is_one_occurrence(loop):
    await loop.see(times=19, apart=3 / 3600, session="", hint=HINT)
    await loop.learn()
    (pattern,) = await loop.patterns()
    assert (pattern.total.count, pattern.verdict) == (1, "too_few")
    assert "2 sessions or 5 occurrences" in pattern.why


async def test_an_outage_that_fails_a_tool_forty_times_teaches_nothing(loop):
    await loop.see("connect ECONNREFUSED 10.0.0.5:443", 40, tool="search", hint="Never use search")
    assert (await loop.learn())[0] == "1 failure patterns found, 0 signal actions"
    assert [pattern.verdict for pattern in await loop.patterns()] == ["outage"]
    assert await loop.pending() == []


@pytest.mark.parametrize(
    ("times", "fields", "verdict"),
    [
        (1, {}, "too_few"),
        (2, {}, "signal"),
        (4, {"session": "one"}, "too_few"),
        (5, {"session": "one"}, "signal"),
        (1, {"heat": 5}, "signal"),
        (2, {"apart": 31 * 24}, "too_few"),
        (2, {"make": feedback}, "too_few"),
        (3, {"make": feedback, "session": "one"}, "signal"),
        (3, {"make": praise}, "signal"),
        (9, {"set_aside": "user_stop"}, "user_stop"),
    ],
)
async def test_a_signal_needs_enough_recent_occurrences(loop, times, fields, verdict):
    await loop.see(times=times, **fields)
    await loop.learn()
    assert [pattern.verdict for pattern in await loop.patterns()] == [verdict]


async def test_a_second_agents_identical_failure_counts_but_a_logged_copy_of_a_hooks_does_not(loop):
    await loop.see(session="s1")
    await loop.see(session="")
    await loop.learn()
    assert [(p.total.count, p.total.sessions) for p in await loop.patterns()] == [(1, 1)]
    await loop.see(session="", agent="other")
    await loop.learn()
    assert [(p.total.count, p.verdict) for p in await loop.patterns()] == [(2, "signal")]


async def test_thresholds_are_settings(tmp_path):
    async with open_desk(tmp_path, signal_sessions=3, signal_days=2) as desk:
        loop = Loop(desk)
        for times, days_later, verdict in ((2, 0, "too_few"), (1, 0, "signal"), (0, 3, "quiet")):
            await loop.see(times=times)
            loop.clock.advance(days=days_later)
            await loop.learn()
            assert [pattern.verdict for pattern in await loop.patterns()] == [verdict]


async def test_a_later_sighting_adds_its_fix_and_is_not_counted_again(loop):
    (first,) = await loop.see()
    await loop.learn()
    (pattern,) = await loop.patterns()
    later = replace(first, fix=call("book", day="2026-03-14"), context="")
    assert await events.add(loop.db, [later, failure("Another")], loop.clock()) == 1
    await loop.learn()
    stored = {event.identity: (event, pattern) async for event, pattern in events.listed(loop.db)}
    assert stored[first.identity] == (later, pattern.id)


async def test_patterns_json_keeps_praise_apart_and_the_old_analysers_file_beside_it(loop):
    folder = loop.gateway.settings.learning_dir
    folder.mkdir()
    (folder / "patterns.json").write_text('{"version": "2.0", "patterns": []}')
    await loop.see(times=2)
    await loop.see("🔥", make=praise)
    await loop.learn()
    await loop.learn()
    sides = json.loads((folder / "patterns.json").read_text())["patterns"]
    assert [[item["count"] for item in sides[side]] for side in ("negative", "positive")] == [
        [2],
        [1],
    ]
    assert len(list(folder.glob("patterns.json.original-*"))) == 1


async def test_old_events_are_dropped_but_what_was_decided_about_them_is_kept(loop):
    await loop.see("Quota exceeded", tool="send")
    await loop.see(times=2, hint=HINT)
    await loop.learn()
    await loop.desk.say(f"/reject {(await loop.pending())[0].id}")
    loop.clock.advance(days=181)
    await loop.learn()
    assert [event async for event in events.listed(loop.db)] == []
    assert len(await loop.patterns()) == 1

    await loop.see(times=2, hint="Use the ISO form for every date")
    await loop.learn()
    assert (await loop.pending(), await loop.outcomes()) == ([], ["declined"])
