import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import integrate, special, stats
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KernelDensity, KNeighborsClassifier

from bayes_tutorial import NotFittedError, Parzen, ParzenBayes
from bayes_tutorial.datasets import load_iris
from bayes_tutorial.theory import parzen

IRIS = load_iris()


def normal_rows(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape)


@pytest.mark.parametrize("dim", [1, 2, 7])
@pytest.mark.parametrize("bandwidth", [0.5, 1, 4.0])
def test_the_density_is_scikit_learns(dim, bandwidth):
    rows, points = normal_rows(30, dim), normal_rows(20, dim, seed=1)
    expected = KernelDensity(bandwidth=bandwidth).fit(rows).score_samples(points)
    assert_allclose(Parzen(rows, bandwidth).logpdf(points), expected)


def test_in_one_dimension_it_is_scipys_and_integrates_to_1():
    values, x = normal_rows(25), np.linspace(-4, 4, 33)
    density = Parzen(values, 0.3)
    assert_allclose(density.pdf(x), stats.gaussian_kde(values, 0.3 / values.std(ddof=1))(x))
    assert integrate.quad(density.pdf, -10, 10)[0] == pytest.approx(1)


def test_results_have_the_shape_of_the_points():
    line, plane = Parzen([1, 2], 1), Parzen([[1, 2]], 1)
    assert np.shape(line.pdf(0)) == np.shape(plane.pdf([0, 0])) == ()
    assert line.pdf(np.zeros((3, 4))).shape == plane.pdf(np.zeros((3, 4, 2))).shape == (3, 4)
    assert plane.pdf(np.zeros((0, 2))).shape == (0,)


def test_far_points_keep_their_log_density():
    values, far = np.array([0.0, 1, 3]), np.array([-1e8, 50, 1e4, 1e100])
    expected = special.logsumexp(stats.norm.logpdf(far[:, None], values, 0.1), axis=1, b=1 / 3)
    assert_allclose(Parzen(values, 0.1).logpdf(far), expected)
    assert Parzen(values, 0.1).logpdf(1e308) == -np.inf


@pytest.mark.parametrize(("scale", "offset"), [(1e-200, 0), (1e200, 0), (1, 2.0**40)])
def test_units_and_offsets_lose_no_digits(scale, offset):
    values, x = np.array([0.0, 1, 3]), np.array([-2, 0.5, 4])
    moved = Parzen(values * scale + offset, scale).logpdf(x * scale + offset)
    assert_allclose(moved + np.log(scale), Parzen(values, 1).logpdf(x))


@pytest.mark.parametrize("block", [1, 100, parzen.BLOCK])
def test_leaving_one_out_is_refitting_without_it_in_blocks_of_any_size(block, monkeypatch):
    rows = normal_rows(13, 2)[[*range(13), 0]]  # a row's twin must stay in
    expected = [Parzen(np.delete(rows, k, 0), 0.4).logpdf(row) for k, row in enumerate(rows)]
    monkeypatch.setattr(parzen, "BLOCK", block)
    assert_allclose(Parzen(rows, 0.4).leave_one_out(), expected)


def test_memory_does_not_grow_with_rows_times_points():
    density, points = Parzen(normal_rows(2000, 2), 1), normal_rows(4000, 2)
    tracemalloc.start()
    density.logpdf(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8e6  # all the differences at once would take 128e6


def test_it_keeps_its_own_copy_of_the_rows():
    density = Parzen(rows := np.zeros((2, 1)), 1)
    rows += 5
    assert density.pdf(0) == pytest.approx(stats.norm.pdf(0))


@pytest.mark.parametrize("priors", [None, "equal", [0.7, 0.2, 0.1], [0, 0.5, 0.5]])
def test_posteriors_are_bayes_rule_on_the_densities(priors):
    X, y = IRIS.X[:120], IRIS.y[:120]
    classes, counts = np.unique(y, return_counts=True)
    weights = counts if priors is None else 1 if priors == "equal" else priors
    bumps = np.array([stats.multivariate_normal(row, 0.25).pdf(IRIS.X) for row in X])
    joint = weights * np.column_stack([bumps[y == name].mean(axis=0) for name in classes])
    model = ParzenBayes(0.5, priors).fit(X, y)
    assert_allclose(model.predict_proba(IRIS.X), joint / joint.sum(axis=1, keepdims=True))
    assert model.score(IRIS.X, IRIS.y) == pytest.approx(np.mean(classes[joint.argmax(1)] == IRIS.y))


def test_a_narrow_window_is_the_nearest_neighbour():
    X, y, points = normal_rows(60, 3), np.arange(60) % 3, 5 * normal_rows(200, 3, seed=1)
    expected = KNeighborsClassifier(1).fit(X, y).predict(points)
    assert_array_equal(ParzenBayes(1e-6).fit(X, y).predict(points), expected)


def test_far_points_get_posteriors_and_a_tie_goes_to_the_first_class():
    model = ParzenBayes().fit([0, 2], ["a", "b"])
    assert_array_equal(model.predict([-1e9, 1, 1e9]), ["a", "a", "b"])
    assert_allclose(model.predict_proba([-1e150, 1e20, 1e150]).sum(axis=1), 1)
    assert_array_equal(ParzenBayes(priors=[1, 0]).fit([0, 2], [0, 1]).predict_proba(1e9), [[1, 0]])


def test_columns_are_matched_by_name():
    frame = pd.DataFrame(IRIS.X, columns=IRIS.feature_names)
    model = ParzenBayes().fit(frame, IRIS.y)
    assert_allclose(model.predict_proba(frame.iloc[:, ::-1]), model.predict_proba(IRIS.X))


def test_scikit_learn_can_clone_and_tune_it():
    assert is_classifier(ParzenBayes())
    assert clone(ParzenBayes(0.3, "equal")).get_params() == {"bandwidth": 0.3, "priors": "equal"}
    search = GridSearchCV(ParzenBayes(), {"bandwidth": [0.2, 5]}).fit(IRIS.X, IRIS.y)
    assert search.best_params_ == {"bandwidth": 0.2}
    assert search.best_score_ == cross_val_score(ParzenBayes(0.2), IRIS.X, IRIS.y).mean()


@pytest.mark.parametrize("bandwidth", [0, -1, np.nan, np.inf, "1", None, [1, 2]])
def test_a_bad_bandwidth_is_refused(bandwidth):
    with pytest.raises(ValueError, match="bandwidth must be a finite number above 0"):
        ParzenBayes(bandwidth).fit([0, 1], [0, 1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Parzen([], 1), "X is empty"),
        (lambda: Parzen([1, np.nan], 1), "missing value at row 1"),
        (lambda: Parzen([1, np.inf], 1), "infinite value at row 1"),
        (lambda: Parzen([1], 1).pdf(np.nan), "x must be finite"),
        (lambda: Parzen([[1, 2]], 1).pdf([1, 2, 3]), "3 features, but the density has 2"),
        (lambda: Parzen([1], 1).leave_one_out(), "at least 2 rows"),
        (lambda: ParzenBayes().fit([1, 2, 3], [0, 1]), "3 rows, but y has 2 labels"),
        (lambda: ParzenBayes().fit([1, 2], ["a", "a"]), "only one class"),
        (lambda: ParzenBayes(priors=[0.5, 0.6]).fit([1, 2], [0, 1]), "sum to 1.1"),
        (lambda: ParzenBayes().fit([1, 2], [0, 1]).predict([0, np.nan]), "missing value at row 1"),
        (lambda: ParzenBayes().fit([1, 2], [0, 1]).predict([0, 1e200]), "row 1 .* overflows"),
        (lambda: ParzenBayes().set_params(h=1), "unknown parameter 'h'"),
    ],
)
def test_bad_input_gets_a_clear_message(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_predicting_needs_a_fit():
    with pytest.raises(NotFittedError, match="call fit"):
        ParzenBayes().predict(1)
