"""NormalBayes with a full covariance beside OpenCV 4's NormalBayesClassifier."""

from collections.abc import Iterator
from statistics import geometric_mean
from typing import Any

import cv2
import numpy as np

from bayes_tutorial import NormalBayes

from .peers import SHAPES, by_method, normal_classes, size, speedups
from .report import Row

TARGET = 2


class OpenCV:
    """The classifier under scikit-learn's names. Its "probabilities" are left unnormalised."""

    def fit(self, X: Any, y: Any) -> None:
        self.model = cv2.ml.NormalBayesClassifier.create()
        self.model.train(X, cv2.ml.ROW_SAMPLE, y)

    def predict(self, X: Any) -> Any:
        return self.model.predict(X)[1].ravel()

    def predict_proba(self, X: Any) -> Any:
        return self.model.predictProb(X)[2]


def rows() -> Iterator[Row]:
    ratios = {}
    for shape in SHAPES:
        X, y = normal_classes(*shape)
        # OpenCV takes only these types, so converting to them is not timed.
        ratios[shape] = speedups(NormalBayes(), OpenCV(), X.astype(np.float32), y.astype(np.int32))
    mean = geometric_mean(ratio for each in ratios.values() for ratio in each)
    detail = "\n".join(f"{size(shape)}: {by_method(each)}" for shape, each in ratios.items())
    yield Row(
        "Full covariance, geometric mean", "OpenCV 4", mean, f">= {TARGET}", mean >= TARGET, detail
    )
