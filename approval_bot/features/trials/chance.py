"""Could a difference between two counts be luck?"""

from math import comb

LEVEL = 0.05


def fisher(first: int, second: int, runs: int) -> float:
    """Fisher's exact test, two-sided, for `first` and `second` successes in `runs` tries each."""
    both, gap = first + second, abs(first - second)
    as_uneven = (share for share in range(both + 1) if abs(2 * share - both) >= gap)
    ways = sum(comb(runs, share) * comb(runs, both - share) for share in as_uneven)
    return ways / comb(2 * runs, both)
