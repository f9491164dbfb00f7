"""NormalBayes beside scikit-learn's QDA, LDA and GaussianNB."""

import timeit
from collections.abc import Callable
from functools import partial
from statistics import geometric_mean

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from bayes_tutorial import NormalBayes

PEERS = {
    "full": QuadraticDiscriminantAnalysis,
    "shared": LinearDiscriminantAnalysis,
    "diagonal": GaussianNB,
}
SHAPES = [(50, 2, 2), (1_000_000, 2, 2), (300_000, 10, 5), (50_000, 64, 10), (10_000, 256, 10)]
METHODS = ["fit", "predict", "predict_proba"]


def seconds(work: Callable[[], object]) -> float:
    """The best of three, with quick work repeated until it can be timed."""
    number = max(1, int(0.05 / timeit.timeit(work, number=1)))
    return min(timeit.repeat(work, number=number, repeat=3)) / number


def run() -> dict[str, pd.DataFrame]:
    random, rows, every_ratio = np.random.default_rng(0), [], []
    for count, features, classes in SHAPES:
        y = random.permutation(np.arange(count) % classes)
        X = random.normal(size=(count, features)) + random.normal(size=(classes, features))[y]
        for covariance, peer in PEERS.items():
            ours, theirs = NormalBayes(covariance), peer()
            ratios = []
            for method in METHODS:
                inputs = (X, y) if method == "fit" else (X,)
                slow, fast = (seconds(partial(getattr(m, method), *inputs)) for m in (theirs, ours))
                ratios.append(slow / fast)
            rows.append([f"{count}×{features}×{classes}", covariance, *ratios])
            every_ratio += ratios
    title = f"Times faster than scikit-learn: geometric mean {geometric_mean(every_ratio):.2f}"
    return {title: pd.DataFrame(rows, columns=["rows×features×classes", "covariance", *METHODS])}
