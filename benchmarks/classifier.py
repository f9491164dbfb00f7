"""NormalBayes beside scikit-learn's QDA, LDA and GaussianNB."""

from collections.abc import Iterator
from statistics import geometric_mean

from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from bayes_tutorial import NormalBayes

from .peers import SHAPES, by_method, normal_classes, size, speedups
from .report import Row

PEERS = {
    "full": ("QDA", QuadraticDiscriminantAnalysis),
    "shared": ("LDA", LinearDiscriminantAnalysis),
    "diagonal": ("GaussianNB", GaussianNB),
}
GAPS = {"overlapping": 0, "300σ apart": 300}
TARGET = 5


def rows() -> Iterator[Row]:
    for kind, gap in GAPS.items():
        every_ratio = []
        for shape in SHAPES:
            count, features, classes = shape
            X, y = normal_classes(count, features, classes, gap)
            for covariance, (name, peer) in PEERS.items():
                ratios = speedups(NormalBayes(covariance), peer(), X, y)
                every_ratio += ratios
                work, worst = f"{size(shape)}, {covariance}, {kind}: worst", min(ratios)
                yield Row(work, name, worst, ">= 1", worst >= 1, by_method(ratios))
        mean, slower = geometric_mean(every_ratio), sum(ratio < 1 for ratio in every_ratio)
        met, detail = mean >= TARGET and not slower, f"{slower} of {len(every_ratio)} cases slower"
        work = f"Classifier, {kind}, geometric mean"
        yield Row(work, "scikit-learn", mean, f">= {TARGET}", met, detail)
