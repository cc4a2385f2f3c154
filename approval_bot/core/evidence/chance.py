"""Could a difference between two counts be luck? Fisher's exact test says."""

from math import comb

SIGNIFICANCE = 0.05


def chance_of_so_few(hits: int, tries: int, other_hits: int, other_tries: int) -> float:
    """One-sided: the chance of `hits` or fewer in `tries`, were both groups alike."""
    both = hits + other_hits
    ways = sum(comb(tries, ours) * comb(other_tries, both - ours) for ours in range(hits + 1))
    return ways / comb(tries + other_tries, both)


def chance_of_gap(first: int, second: int, tries: int) -> float:
    """Two-sided, for groups of `tries` each. Their two tails mirror each other."""
    fewer, more = sorted((first, second))
    return min(1.0, 2 * chance_of_so_few(fewer, tries, more, tries))
