"""The numbers that an exercise gives: the book's own, and how to draw a student's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

PROBES = 200
"""What stays the same in so many draws is taken never to change."""


@dataclass(frozen=True)
class Given:
    book: Any
    others: Sequence[Any] | Callable[["np.random.Generator"], Any]

    def draw(self, random: "np.random.Generator") -> Any:
        if callable(self.others):
            return self.others(random)
        if not len(self.others):
            return self.book
        return self.others[int(random.integers(len(self.others)))]

    @cached_property
    def varies(self) -> bool:
        """Whether a student can get a value other than the book's."""
        random, others = np.random.default_rng(0), self.others
        values = (others(random) for _ in range(PROBES)) if callable(others) else others
        return any(repr(value) != repr(self.book) for value in values)


def given(book: Any, others: Sequence[Any] | Callable[["np.random.Generator"], Any]) -> Any:
    """The book's value, and either the values that a student may get or a function to draw one."""
    return Given(book, others)


def steps(low: float, high: float, step: float = 1) -> list[float]:
    """Evenly spaced values, with both ends and no rounding noise.

    >>> steps(0.1, 0.3, 0.1), steps(2, 4)
    ([0.1, 0.2, 0.3], [2, 3, 4])
    """
    return [round(low + k * step, 10) for k in range(round((high - low) / step) + 1)]
