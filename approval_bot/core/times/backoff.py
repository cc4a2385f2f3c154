"""How long to wait before trying again."""


def pause_after(failures: int, first: float, longest: float) -> float:
    """Seconds: `first` after one failure in a row, and twice as long after each further one."""
    return min(longest, first * 2.0 ** min(failures - 1, 30))
