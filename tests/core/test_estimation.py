"""Means and covariances keep their digits in any units, at any offset and in any layout."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from bayes_tutorial import Gaussian, NormalBayes
from tests.strategies import offset_classes, random_gaussian, randoms


@given(
    randoms,
    st.sampled_from([1, 2, 15, 16, 17, 40]),
    st.sampled_from(["full", "shared", "diagonal"]),
    st.sampled_from([120, 5000]),
    st.sampled_from("CF"),
)
def test_against_numpy_on_rows_that_were_first_moved_near_zero(
    random, width, covariance, rows, order
):
    X, y = offset_classes(random, width, rows)
    X[0] += X.std(axis=0) * random.choice([0, 100])
    moved = X - X[1]  # exact wherever the offset is large enough to matter
    own = np.array([np.atleast_2d(np.cov(moved[y == k].T, ddof=0)) for k in range(3)])
    expected = {"full": own, "shared": [own.mean(axis=0)] * 3, "diagonal": own * np.eye(width)}
    model = NormalBayes(covariance).fit(np.asarray(X, order=order), y)
    for k, gaussian in model.gaussians_.items():
        std = np.sqrt(expected[covariance][k].diagonal())
        assert (abs(gaussian.cov - expected[covariance][k]) <= 1e-12 * np.outer(std, std)).all()
        assert abs(gaussian.whiten(X[y == k]).mean(axis=0)).max() < 1e-10


def test_an_outlier_in_the_first_row_costs_no_digits():
    x = np.random.default_rng(0).integers(0, 1000, 400_000)
    x[0] = 10**9 + 7
    values = [int(value) for value in x]
    variance = Fraction(sum(v * v for v in values), len(x)) - Fraction(sum(values), len(x)) ** 2
    assert_allclose(Gaussian.fit(x).cov, float(variance), rtol=2e-14)


@pytest.mark.parametrize("covariance", ["full", "shared", "diagonal"])
@pytest.mark.parametrize("unit", [1e-200, 1e-155, 1e155, 1e200])
def test_a_column_too_small_or_too_large_to_square(covariance, unit):
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % 2
    scaled = NormalBayes(covariance).fit(X * [1, unit], y).predict_proba(X * [1, unit])
    assert_allclose(scaled, NormalBayes(covariance).fit(X, y).predict_proba(X))


@pytest.mark.parametrize("classes", [2, 16, 17, 300])
def test_each_class_gets_its_own_rows(classes):
    random = np.random.default_rng(0)
    y = random.permutation(np.arange(10 * classes) % classes)
    x = random.normal(size=len(y))
    means = [gaussian.mean[0] for gaussian in NormalBayes().fit(x, y).gaussians_.values()]
    assert_allclose(means, np.bincount(y, weights=x) / 10)


@given(randoms, st.integers(1, 140))
def test_whitening_undoes_the_cholesky_factor(random, width):
    gaussian = random_gaussian(random, width)
    assert_allclose(gaussian.whiten(gaussian.mean + gaussian.root), np.eye(width), atol=1e-13)


@given(randoms, st.sampled_from([int, np.uint8, float, bool, str, bytes, object]), st.booleans())
def test_the_classes_are_the_sorted_labels(random, kind, has_rare_class):
    y = random.choice(random.integers(0, 6, 4), random.choice([6, 5000]))
    y[:3] = 0, 99 if has_rare_class else 1, 1
    classes, counts = np.unique(y.astype(kind), return_counts=True)
    model = NormalBayes(shrinkage=1).fit(random.normal(size=len(y)), y.astype(kind))
    assert model.classes_.tolist() == classes.tolist()
    assert_allclose(model.priors_, counts / len(y))


def test_far_more_features_than_rows_are_refused_without_forming_the_matrix():
    X = np.random.default_rng(0).normal(size=(6, 20_000))
    tracemalloc.start()
    with pytest.raises(ValueError, match="3 rows, too few for 20000 features"):
        NormalBayes().fit(X, [0, 1] * 3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * X.nbytes  # the matrix would take 3,300 times as much
