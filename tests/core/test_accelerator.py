"""The accelerator gives what the definition gives, and leaves it only the doubtful rows."""

import tracemalloc
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from bayes_tutorial import Gaussian, NormalBayes
from bayes_tutorial.theory.classifier import discriminants, log_posteriors, posteriors
from tests.exact import exact_log_posteriors
from tests.strategies import COVARIANCES, offset_classes, randoms

covariances = st.sampled_from(COVARIANCES)
# On both sides of each change of memory layout, and with a last panel that is short.
widths = st.sampled_from([1, 2, 3, 15, 16, 17, 40])
gaps = st.sampled_from([0, 5, 300, 1e5])


def by_definition(rule, model, X):
    return rule(discriminants(list(model.gaussians_.values()), model.priors_, X)).T


def one_at_a_time(method, X):
    """A single row of two or three classes is never multiplied out."""
    return np.concatenate([method(row[None]) for row in X])


def on_the_boundary(model, first, second):
    """Between points that are decided differently, the last floats before the change."""
    decided = model.predict(first)
    assert (decided != model.predict(second)).all()
    for _ in range(60):
        middle = (first + second) / 2
        same = (model.predict(middle) == decided)[:, None]
        first, second = np.where(same, middle, first), np.where(same, second, middle)
    return np.vstack([first, second])


def rows_given_to_logpdf(method, X):
    """How many, in each call."""
    with mock.patch.object(Gaussian, "logpdf", autospec=True, side_effect=Gaussian.logpdf) as spy:
        method(X)
    return [len(call.args[1]) for call in spy.call_args_list]


@pytest.mark.parametrize("classes", [2, 3])
@given(randoms, widths, covariances, gaps)
def test_it_agrees_with_the_definition(classes, random, width, covariance, gap):
    X, y = offset_classes(random, width, classes=classes, gap=gap)
    model = NormalBayes(covariance).fit(X, y)
    means = np.array([gaussian.mean for gaussian in model.gaussians_.values()])[y]
    queries = means + (X - means) * random.choice([0.1, 1, 1, 10], (len(X), 1))
    logs = by_definition(log_posteriors, model, queries)
    assert_allclose(model.predict_log_proba(queries), logs, rtol=1e-9, atol=1e-10)
    assert_allclose(
        model.predict_proba(queries), by_definition(posteriors, model, queries), atol=1e-10
    )
    assert_array_equal(model.predict(queries), logs.argmax(axis=1))


@pytest.mark.parametrize("classes", [2, 3])
@given(randoms, widths, covariances, gaps)
def test_a_row_gets_the_same_alone_as_in_a_table(classes, random, width, covariance, gap):
    X, y = offset_classes(random, width, classes=classes, gap=gap)
    model, centre = NormalBayes(covariance).fit(X, y), X.mean(axis=0)
    queries = centre + (X[:24] - centre) * random.choice([0.1, 1, 30, 1e3, 1e9], (24, 1))
    alone = one_at_a_time(model.predict_log_proba, queries)
    assert_allclose(model.predict_log_proba(queries), alone, rtol=1e-9, atol=1e-10)
    assert_array_equal(model.predict(queries), one_at_a_time(model.predict, queries))


@pytest.mark.parametrize("classes", [2, 3])
@given(randoms, widths, covariances, st.sampled_from([10, 50, 300]))
def test_each_close_call_goes_to_the_definition(classes, random, width, covariance, gap):
    X, y = offset_classes(random, width, classes=classes, gap=gap)
    model = NormalBayes(covariance).fit(X, y)
    decided = model.predict(X)
    points = np.vstack([X, on_the_boundary(model, X[decided == 0][:8], X[decided == 1][:8])])
    logs = by_definition(log_posteriors, model, points)
    is_close = np.diff(np.sort(logs))[:, -1] < 1e-10
    assert sum(rows_given_to_logpdf(model.predict, points)) >= classes * is_close.sum()
    assert_array_equal(model.predict(points)[~is_close], logs.argmax(axis=1)[~is_close])


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize("gap", [0, 300, 1e5])
@pytest.mark.parametrize("classes", [2, 5])
def test_only_doubtful_rows_reach_the_definition(classes, gap, covariance):
    y = np.arange(3000) % classes
    X = np.random.default_rng(0).normal(size=(3000, 4)) + (1 + gap) * y[:, None]
    model = NormalBayes(covariance).fit(X, y)
    assert rows_given_to_logpdf(model.predict_proba, X) == []
    assert rows_given_to_logpdf(model.predict_proba, np.vstack([X, 1e12 * X[:7]])) == [7] * classes


def test_one_point_goes_through_the_definition():
    model = NormalBayes().fit([1, 2, 4, 6], list("aabb"))
    assert rows_given_to_logpdf(model.predict, 3) == [1, 1]


@pytest.mark.parametrize("covariance", ["full", "shared", "diagonal"])
@pytest.mark.parametrize("distance", [1e2, 1e3, 1e4, 1e6, 1e9])
def test_two_close_classes_far_from_a_third_against_sixty_digits(covariance, distance):
    y = np.arange(60) % 3
    X = (
        np.random.default_rng(0).normal(size=(60, 2))
        + np.array([0, distance, distance + 1])[y, None]
    )
    found = NormalBayes(covariance).fit(X, y).predict_log_proba(X)
    assert_allclose(found, exact_log_posteriors(X, y, X, covariance), rtol=1e-10, atol=1e-10)


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize("centre", [0, 40, 1e9])
def test_mirror_images_tie_exactly_on_the_mirror(covariance, centre):
    random = np.random.default_rng(0)
    left = random.integers(-64, 64, (32, 2)) / 64 - [60, 0]
    X, y = np.vstack([left, left * [-1, 1]]) + centre, np.repeat([0, 1], 32)
    mirror = np.column_stack([np.zeros(1000), random.normal(size=1000)]) + centre
    model = NormalBayes(covariance).fit(X, y)
    assert not model.predict(mirror).any()
    assert_array_equal(model.predict_proba(mirror), 0.5)


@pytest.mark.parametrize("distance", [1e4, 1e6, 1e9])
def test_two_close_classes_far_from_a_third_keep_their_digits(distance):
    model = NormalBayes.from_gaussians([Gaussian(mean, 9) for mean in (distance, distance + 3, 0)])
    assert_allclose(model.predict_proba(distance + 1)[0, 1], 1 / (1 + np.exp(1 / 6)), rtol=1e-14)


@pytest.mark.parametrize("classes", [2, 3, 256, 257, 300])
@pytest.mark.parametrize("first_label", [0, 5])
def test_the_nearest_mean_is_decided_and_a_tie_goes_to_the_first(classes, first_label):
    model = NormalBayes.from_gaussians({first_label + k: Gaussian(k, 1) for k in range(classes)})
    x = np.random.default_rng(0).integers(0, 4 * classes - 3, 600) / 4
    assert_array_equal(model.predict(x), first_label + np.ceil(x - 0.5))


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize("priors", [[0, 1, 0], [0, 0.5, 0.5], [0.5, 0, 0.5]])
def test_a_class_without_prior_gets_exactly_nothing(covariance, priors):
    X, y = long_problem(600)
    model = NormalBayes(covariance, priors).fit(X, y)
    assert_allclose(model.predict_proba(X), by_definition(posteriors, model, X), rtol=1e-11)
    assert rows_given_to_logpdf(model.predict_proba, X) == []
    assert not model.predict_proba(X)[:, np.equal(priors, 0)].any()


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_a_query_of_no_rows(covariance):
    model = NormalBayes(covariance).fit(*long_problem(99))
    assert model.predict_proba(np.empty((0, 8))).shape == (0, 3)
    assert model.predict(np.empty((0, 8))).shape == (0,)


LAYOUTS = {
    "C": lambda X: X,
    "Fortran": np.asfortranarray,
    "strided": lambda X: np.repeat(X, 2, axis=1)[:, ::2],
    "float32": lambda X: X.astype(np.float32),
    "gaps": lambda X: np.where(np.arange(X.size).reshape(X.shape) % 7, X, np.nan),
}


def long_problem(rows):
    y = np.arange(rows) % 3
    X = np.random.default_rng(0).normal(size=(rows, 8)) + y[:, None]
    return X.astype(np.float32).astype(float), y


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("covariance", COVARIANCES)
def test_a_long_table_in_any_layout_gives_what_its_rows_give(covariance, layout):
    X, y = long_problem(150_000)
    queries = layout(X)
    model = NormalBayes(covariance).fit(X if np.isnan(queries).any() else queries, y)
    expected = one_at_a_time(NormalBayes(covariance).fit(X, y).predict_proba, queries[::4999])
    assert_allclose(model.predict_proba(queries)[::4999], expected, atol=1e-12)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_predict_needs_no_more_memory_for_more_rows(layout):
    X, y = long_problem(900_000)
    model = NormalBayes().fit(X[:99], y[:99])

    def extra_bytes(queries):
        tracemalloc.start()
        decisions = model.predict(queries)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak - decisions.nbytes

    assert extra_bytes(layout(X)) < 1.1 * extra_bytes(layout(X[:300_000]))


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize("column_is_used", [True, False])
@pytest.mark.parametrize("elsewhere", [0, np.nan])
def test_infinity_in_a_late_block_is_named_by_its_row(covariance, column_is_used, elsewhere):
    X, y = long_problem(50_000)
    X[:, 5] *= column_is_used
    model = NormalBayes(covariance).fit(X, y)
    X[7, 0], X[43_210, 5] = elsewhere, -np.inf
    with pytest.raises(ValueError, match="infinite value at row 43210, column 5"):
        model.predict(X)
