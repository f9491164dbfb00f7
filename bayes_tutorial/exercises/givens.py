"""The numbers that an exercise gives: the book's own, and how to draw a student's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Given:
    book: Any
    others: Sequence[Any] | Callable[["np.random.Generator"], Any]

    def draw(self, random: "np.random.Generator") -> Any:
        if callable(self.others):
            return self.others(random)
        return self.others[int(random.integers(len(self.others)))]


def given(book: Any, others: Sequence[Any] | Callable[["np.random.Generator"], Any]) -> Any:
    """The book's value, and either the values that a student may get or a function to draw one."""
    return Given(book, others)


def steps(low: float, high: float, step: float = 1) -> list[float]:
    """Evenly spaced values, with both ends and no rounding noise.

    >>> steps(0.1, 0.3, 0.1), steps(2, 4)
    ([0.1, 0.2, 0.3], [2, 3, 4])
    """
    return [round(low + k * step, 10) for k in range(round((high - low) / step) + 1)]
