"""What the classifier's benchmarks share: the data, the shapes and the clock."""

import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from bayes_tutorial import NormalBayes

# Rows, features and classes.
SHAPES = [(50, 2, 2), (1_000_000, 2, 2), (300_000, 10, 5), (50_000, 64, 10), (10_000, 256, 10)]
METHODS = ["fit", "predict", "predict_proba"]


def normal_classes(count: int, features: int, classes: int, gap: float = 0) -> tuple[Any, Any]:
    """Invented rows and labels: shuffled classes of equal size, each with its own random mean.

    Each class is moved a further ``gap`` standard deviations from the one before.
    """
    random = np.random.default_rng(0)
    y = random.permutation(np.arange(count) % classes)
    X = random.normal(size=(count, features)) + random.normal(size=(classes, features))[y]
    return X + gap / np.sqrt(features) * y[:, None], y


def seconds(work: Callable[[], object]) -> float:
    """The best of five, with quick work repeated until it can be timed. Slow work runs once."""
    if (first := timeit.timeit(work, number=1)) > 2:
        return first
    number = max(1, int(0.05 / first))
    return min(timeit.repeat(work, number=number, repeat=5)) / number


def speedups(ours: NormalBayes, theirs: Any, X: Any, y: Any) -> list[float]:
    """How many times faster we are at each of ``METHODS``, on the same arrays."""
    ratios = []
    for method in METHODS:
        inputs = (X, y) if method == "fit" else (X,)
        slow, fast = (seconds(partial(getattr(each, method), *inputs)) for each in (theirs, ours))
        ratios.append(slow / fast)
    if (agreement := np.mean(ours.predict(X[:1000]) == theirs.predict(X[:1000]))) < 0.99:
        raise RuntimeError(f"the peer decides only {agreement:.0%} of the rows as we do")
    return ratios


def size(shape: tuple[int, ...]) -> str:
    return "×".join(f"{length:,}" for length in shape)


def by_method(ratios: list[float]) -> str:
    return ", ".join(f"{name} {ratio:.2f}" for name, ratio in zip(METHODS, ratios, strict=True))
