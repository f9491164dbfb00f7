"""Give each student their own numbers."""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

import numpy as np

from ...exercises import Exercise
from ...exercises.keys import AnswerKey, Key
from .folder import Task

MOST_TRIES = 8


class Dealer:
    """Draws variants from a private seed, and avoids answers that a classmate already has."""

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self.dealt: Counter[Hashable] = Counter()

    def task(self, exercise: type[Exercise], student: str, hints: bool) -> Task:
        return self.deal(exercise, student, hints)[1]

    def deal(self, exercise: type[Exercise], student: str, hints: bool) -> tuple[Exercise, Task]:
        digest = hashlib.sha256(f"{self.seed}\n{student}\n{exercise.id}".encode()).digest()
        try:
            best = self._least_shared(exercise, np.random.default_rng(list(digest)))
            task = Task.of(best, hints)
        except Exception as error:  # an instructor's own exercise can fail in any way
            raise ValueError(f"{exercise.id} fails on a student's numbers: {error!r}") from None
        self.remember(exercise.id, best.keys)
        return best, task

    def _least_shared(self, exercise: type[Exercise], random: np.random.Generator) -> Exercise:
        tried = []
        for _ in range(MOST_TRIES):
            check_keys(variant := exercise.variant(random))
            clashes = sum(self.dealt[answer] for answer in _answers(exercise.id, variant.keys))
            if not clashes or not exercise.varies():
                return variant
            tried.append((clashes, variant))
        return min(tried, key=lambda pair: pair[0])[1]

    def remember(self, exercise: str, keys: Iterable[Key]) -> None:
        self.dealt.update(_answers(exercise, keys))


def check_keys(variant: Exercise) -> None:
    """Refuse a key that would fail a right answer, or pass a wrong one."""
    for key in variant.keys:
        if isinstance(key, AnswerKey):
            if not (key.right in key.options if key.options else type(key.right) in (int, float)):
                raise ValueError(
                    f"{key.name} gives {key.right!r}, not a number or one of its options"
                )
            if not key.options and not math.isfinite(key.right):
                raise ValueError(f"{key.name} gives {key.right!r}, which nobody could answer")
        elif unfit := re.search(r"'<\w+>'", repr(key.right)):
            raise ValueError(f"{key.name} returns a {unfit[0]}, not numbers, text or lists")
        elif faults := [
            o for o in key.right if isinstance(o, dict) and o["raised"] != "ValueError"
        ]:
            raise ValueError(f"{key.name} may raise only ValueError, not {faults[0]['message']}")


def _answers(exercise: str, keys: Iterable[Key]) -> Iterator[Hashable]:
    """Each numeric answer, as coarsely as the checker accepts it."""
    for key in keys:
        if isinstance(key, AnswerKey) and not key.options:
            ends = (key.right * (1 + sign * key.tolerance) for sign in (-1, 1))
            forms = {f"{end:.2g}" for end in ends} if isinstance(key.right, float) else {key.right}
            yield from ((exercise, key.name, form) for form in forms)
