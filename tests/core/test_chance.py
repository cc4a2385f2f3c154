from math import comb

import pytest

from approval_bot.core.evidence.chance import SIGNIFICANCE, chance_of_gap, chance_of_so_few


def test_the_one_sided_test_gives_the_textbook_values():
    assert chance_of_so_few(1, 4, 3, 4) == pytest.approx(17 / 70)
    assert chance_of_so_few(0, 3, 2, 2) == pytest.approx(1 / 10)


@pytest.mark.parametrize(
    ("first", "second", "runs", "p"),
    [(3, 1, 4, 34 / 70), (4, 0, 4, 2 / 70), (9, 1, 10, 202 / 184756), (0, 0, 5, 1), (5, 5, 9, 1)],
)
def test_fishers_test_gives_the_textbook_values(first, second, runs, p):
    assert (
        chance_of_gap(first, second, runs) == chance_of_gap(second, first, runs) == pytest.approx(p)
    )


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.8])
def test_a_rule_without_effect_looks_real_less_than_one_time_in_twenty(rate):
    odds = [comb(20, right) * rate**right * (1 - rate) ** (20 - right) for right in range(21)]
    pairs = ((a, b) for a in range(21) for b in range(21))
    assert (
        0
        < sum(odds[a] * odds[b] for a, b in pairs if chance_of_gap(a, b, 20) < SIGNIFICANCE)
        < SIGNIFICANCE
    )
