from datetime import timedelta

import pytest

from approval_bot.core.evidence.pattern import Sighting, Thresholds
from approval_bot.features.learning.effect.comparison import Before, measure
from tests.support.events import NOW

INSTALLED = NOW - timedelta(days=10)


def seen(days, session=""):
    return Sighting(INSTALLED + timedelta(days=days), "main", session)


def measured(earlier, later, old=(), new=(), type_="error", now=NOW):
    before = Before.of(earlier, set(old), Thresholds())
    return measure(type_, before, later, set(new), INSTALLED, Thresholds(), now)


@pytest.mark.parametrize(
    ("before", "after", "verdict", "result"),
    [
        ((6, 10), (0, 0), "too early", "too early"),
        ((6, 10), (0, 2), "too early", "too early"),
        ((2, 100), (0, 40), "too early", "too early"),
        ((5, 10), (1, 1), "too early", "too early"),
        ((2, 4), (3, 18), "rarer, too early to be sure", "too early"),
        ((6, 10), (5, 9), "rarer, too early to be sure", "too early"),
        ((6, 10), (0, 8), "stopped", "works"),
        ((30, 50), (3, 60), "rarer", "helps"),
        ((6, 10), (3, 5), "not working", "not working"),
        ((20, 40), (2, 2), "not working", "not working"),
    ],
)
def test_the_verdict_follows_from_the_counts(before, after, verdict, result):
    """Each of `before` and `after` is (sessions that failed, sessions)."""
    old, new = [f"old{n}" for n in range(before[1])], [f"new{n}" for n in range(after[1])]
    earlier, later = [seen(-1, s) for s in old[: before[0]]], [seen(1, s) for s in new[: after[0]]]
    effect = measured(earlier, later, old, new)
    counts = f"{before[0]} of {before[1]} sessions before, {after[0]} of {after[1]} with it"
    assert (effect.result, str(effect)) == (result, f"{verdict}: {before[0]} times in {counts}")


def test_without_transcripts_no_rate_is_claimed():
    effect = measured([*map(seen, (-3, -2, -1))], [*map(seen, (1, 2, 3))], type_="correction")
    assert str(effect).startswith("not working: 3 times before, 3 since; no transcripts")


def test_without_transcripts_a_mistake_that_comes_less_often_is_still_rarer():
    effect = measured([*map(seen, range(-25, 0))], [*map(seen, (1, 4, 8))])
    assert str(effect).startswith("rarer, too early to be sure: 25 times before, 3 since")
