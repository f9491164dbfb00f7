"""The memory that ``predict`` needs beyond its input and output, as the rows grow tenfold."""

import tracemalloc
from collections.abc import Iterator
from typing import Any

from bayes_tutorial import NormalBayes
from bayes_tutorial.theory.estimation import COVARIANCE_MODELS

from .peers import normal_classes
from .report import Row, spread

ROWS = 300_000
FLAT = 1.1


def extra_megabytes(model: NormalBayes, X: Any) -> float:
    tracemalloc.start()
    decisions = model.predict(X)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return (peak - decisions.nbytes) / 1e6


def rows() -> Iterator[Row]:
    X, y = normal_classes(10 * ROWS, 10, 5)
    models = [NormalBayes(covariance).fit(X[:ROWS], y[:ROWS]) for covariance in COVARIANCE_MODELS]
    few, many = ([extra_megabytes(model, part) for model in models] for part in (X[:ROWS], X))
    growth = max(after / before for before, after in zip(few, many, strict=True))
    work, peer = f"Memory in predict, {len(X):,} rows", f"{ROWS:,} rows"
    yield Row(work, peer, growth, f"<= {FLAT}", growth <= FLAT, spread(many, "MB"))
