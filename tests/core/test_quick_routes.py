"""Each quick route gives what the careful route gives, and stands aside where it could not."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from bayes_tutorial._numerics.kernels import first_best
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from bayes_tutorial import Gaussian, NormalBayes
from bayes_tutorial._numerics import densities, scatter
from bayes_tutorial._numerics.roots import inverse_root
from bayes_tutorial._support.labels import encode_labels
from tests.strategies import COVARIANCES, random_gaussian, randoms

covariances = st.sampled_from(COVARIANCES)
# On both sides of each change of memory layout, and with a last panel that is short.
widths = st.sampled_from([1, 2, 3, 15, 16, 17, 40])


def sample(random, width, rows=120, classes=3):
    """Shuffled classes at a random offset, from none to 10¹⁰ deviations, in random units."""
    X = np.vstack([random_gaussian(random, width).sample(rows, random) for _ in range(classes)])
    X += random.normal(size=width) * random.choice([0, 1, 10, 1e2, 1e4, 1e10])
    order = random.permutation(len(X))
    return X[order] * 10.0 ** random.integers(-20, 20), order // rows


def careful_model(X, y, covariance):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(densities, "expand", lambda exact: None)
        return NormalBayes(covariance).fit(X, y)


def on_the_boundary(model, first, second):
    """Between pairs of points that are decided differently, the last floats before the change."""
    differ = model.predict(first) != model.predict(second)
    first, second = first[differ], second[differ]
    for _ in range(60):
        middle = (first + second) / 2
        same = (model.predict(middle) == model.predict(first))[:, None]
        first, second = np.where(same, middle, first), np.where(same, second, middle)
    return np.vstack([first, second])


@pytest.mark.parametrize("classes", [2, 3])
@given(randoms, widths, covariances)
def test_expanded_scores_agree_with_careful_ones(classes, random, width, covariance):
    X, y = sample(random, width, classes=classes)
    model, careful = NormalBayes(covariance).fit(X, y), careful_model(X, y, covariance)
    assert model._densities.complete.quick is not None
    centre = X.mean(axis=0)
    queries = centre + (X - centre) * random.choice([0.1, 1, 1, 30, 1e3, 1e9], (len(X), 1))
    found, expected = model.predict_log_proba(queries), careful.predict_log_proba(queries)
    assert_allclose(found, expected, rtol=1e-9, atol=1e-10)
    assert_array_equal(model.predict(queries), careful.predict(queries))


@pytest.mark.parametrize("classes", [2, 3])
@given(randoms, widths, covariances, st.sampled_from([1, 5, 25]))
def test_the_margin_covers_the_error_and_hands_over_every_close_call(
    classes, random, width, covariance, separation
):
    X, y = sample(random, width, classes=classes)
    X += separation * X.std(axis=0) * y[:, None] / width**0.5
    _, _, exact, quick = NormalBayes(covariance).fit(X, y)._densities.complete
    if quick is None:
        return
    close = on_the_boundary(careful_model(X, y, covariance), X[:20], X[20:40])
    queries, log_priors = np.vstack([X, close]), np.log(np.full(classes, 1 / classes))
    found, doubtful = quick.scores(queries, log_priors)
    expected = exact.scores(queries.T, log_priors)
    assert abs(found - expected)[expected > -1e3].max() < quick.margin / 2
    tied = np.flatnonzero((expected == 0).sum(axis=0) > 1)
    assert set(tied) <= set([] if doubtful is None else doubtful)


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


@given(randoms, widths, st.booleans(), st.booleans(), st.sampled_from([120, 5000]))
def test_one_pass_agrees_with_centring_first(random, width, correlated, pooled, rows):
    X, y = sample(random, width, rows)
    X[0] += X.std(axis=0) * random.choice([0, 100])
    if width > 1:
        X[:, -1] = random.choice([0, 0.1])
    arguments = X, [np.flatnonzero(y == k) for k in range(3)], np.bincount(y), correlated, pooled
    quick, careful = scatter._from_moments(*arguments), scatter._from_rows(*arguments)
    shifts = quick.means - careful.means + quick.remainders - careful.remainders
    assert (abs(shifts) <= 1e-12 * abs(X - X[1]).max(axis=0)).all()
    for found, expected in zip(quick.roots, careful.roots, strict=True):
        norms = np.linalg.norm(expected, axis=0)
        error = abs(found.T @ found - expected.T @ expected)
        assert (error <= 1e-12 * np.outer(norms, norms)).all()


def test_an_outlier_in_the_sampled_rows_costs_no_digits():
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


@given(randoms, st.integers(1, 70))
def test_the_inverse_by_halves(random, width):
    root = random_gaussian(random, width).root
    assert_allclose(inverse_root(root), np.linalg.inv(root), atol=1e-13)


@given(randoms, st.sampled_from([2, 3, 256, 257, 300]), st.sampled_from([1, 300]))
def test_first_best_is_argmax(random, classes, rows):
    scores = random.integers(0, classes, (classes, rows)).astype(float)
    scores -= scores.max(axis=0)
    assert_array_equal(first_best(scores), scores.argmax(axis=0))


@given(randoms, st.sampled_from([int, np.uint8, float, bool, str, bytes, object]), st.booleans())
def test_labels_are_encoded_as_by_sorting(random, kind, has_rare_class):
    y = random.choice(random.integers(0, 6, 4), random.choice([5, 5000]))
    y[1] = 99 if has_rare_class else y[1]
    found, expected = encode_labels(y.astype(kind)), np.unique(y.astype(kind), return_inverse=True)
    assert [each.tolist() for each in found] == [each.tolist() for each in expected]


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
    careful = careful_model(X, y, covariance)
    expected = [careful.predict_proba(row.astype(float))[0] for row in queries[::4999]]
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


def test_a_fault_in_a_late_block_is_named_by_its_row_in_the_table():
    X, y = long_problem(50_000)
    model = NormalBayes().fit(X, y)
    X[7, 0], X[43_210, 5] = np.nan, -np.inf
    with pytest.raises(ValueError, match="infinite value at row 43210, column 5"):
        model.predict(X)
