from datetime import timedelta

import pytest

from approval_bot.core.evidence.effect import Result, Share
from approval_bot.core.evidence.pattern import Sighting, Thresholds
from approval_bot.features.learning.effect.comparison import measure
from tests.support.events import NOW

INSTALLED = NOW - timedelta(days=10)


def seen(days, session=""):
    return Sighting(INSTALLED + timedelta(days=days), "main", session)


def effect(before, after, had_it=True):
    """Each of `before` and `after` is (sessions that failed, sessions)."""
    old, new = [f"old{n}" for n in range(before[1])], [f"new{n}" for n in range(after[1])]
    failures = [seen(-1, s) for s in old[: before[0]]] + [seen(1, s) for s in new[: after[0]]]
    exposures = dict.fromkeys(new, had_it)
    return measure("error", failures, {*old, *new}, exposures, INSTALLED, Thresholds(), NOW)


@pytest.mark.parametrize(
    ("before", "after", "result"),
    [
        ((6, 10), (0, 0), Result.TOO_EARLY),
        ((6, 10), (0, 2), Result.TOO_EARLY),
        ((2, 100), (0, 40), Result.TOO_EARLY),
        ((6, 10), (1, 2), Result.TOO_EARLY),
        ((6, 10), (0, 8), Result.WORKS),
        ((30, 50), (3, 60), Result.HELPS),
        ((6, 10), (3, 5), Result.NOT_WORKING),
    ],
)
def test_the_result_follows_from_the_counts(before, after, result):
    measured = effect(before, after)
    assert measured.result == result
    assert f"{before[0]} of {before[1]} sessions before, {after[0]} of {after[1]} with" in str(
        measured
    )


def test_sessions_that_did_not_have_the_rule_count_on_neither_side():
    measured = effect((6, 10), (5, 5), had_it=False)
    assert (measured.result, measured.before, measured.after) == (
        "too early",
        Share(6, 10),
        Share(0, 0),
    )


def test_a_session_that_began_before_the_install_did_not_have_the_rule():
    late = [seen(1, "a"), seen(2, "b")]
    assert (
        measure("error", late, {"a", "b"}, {}, INSTALLED, Thresholds(), NOW).result == "too early"
    )


def test_without_transcripts_no_rate_is_claimed():
    failures = [seen(day) for day in (-3, -2, -1, 1, 2, 3)]
    measured = measure("correction", failures, set(), {}, INSTALLED, Thresholds(), NOW)
    assert str(measured).startswith("not working: 3 times before, 3 since; no transcripts")
