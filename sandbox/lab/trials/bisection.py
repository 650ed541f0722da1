"""Finds the edge between what a car can do and what it cannot."""

from collections.abc import Callable


def bisect(succeeds: Callable[[float], bool], low: float, high: float, precision: float) -> float:
    """The most that succeeds, given that `low` does and `high` does not."""
    while high - low > precision:
        middle = (low + high) / 2
        low, high = (middle, high) if succeeds(middle) else (low, middle)
    return low
