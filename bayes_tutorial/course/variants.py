"""Give each student their own numbers."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

import numpy as np

from ..exercises import Exercise
from ..exercises.keys import AnswerKey, Key

MOST_TRIES = 8


class Dealer:
    """Draws variants from a private seed, and avoids answers that a classmate already has."""

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self.dealt: Counter[Hashable] = Counter()

    def deal(self, exercise: type[Exercise], student: str) -> Exercise:
        digest = hashlib.sha256(f"{self.seed}\n{student}\n{exercise.id}".encode()).digest()
        random, tried = np.random.default_rng(list(digest)), []
        for _ in range(MOST_TRIES):
            variant = exercise.variant(random)
            clashes = sum(self.dealt[answer] for answer in _answers(exercise.id, variant.keys))
            tried.append((clashes, variant))
            if not clashes:
                break
        _, best = min(tried, key=lambda pair: pair[0])
        self.remember(exercise.id, best.keys)
        return best

    def remember(self, exercise: str, keys: Iterable[Key]) -> None:
        self.dealt.update(_answers(exercise, keys))


def _answers(exercise: str, keys: Iterable[Key]) -> Iterator[Hashable]:
    """Each numeric answer, as coarsely as the checker accepts it."""
    for key in keys:
        if isinstance(key, AnswerKey) and not key.options:
            ends = (key.right * (1 + sign * key.tolerance) for sign in (-1, 1))
            forms = {f"{end:.2g}" for end in ends} if isinstance(key.right, float) else {key.right}
            yield from ((exercise, key.name, form) for form in forms)
