from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import integrate, optimize, stats

from bayes_tutorial import (
    Boundary,
    Gaussian,
    NormalBayes,
    bayes_error,
    bayes_risk,
    bhattacharyya_bound,
    chernoff_bound,
    class_errors,
    decision_rates,
    estimate_bayes_error,
    threshold_error,
)
from tests.conics import CONICS
from tests.reference import TEXTBOOK, gaussians_of
from tests.strategies import losses, pairs, randoms, two_priors

UNEQUAL = [Gaussian(0, 1), Gaussian(2, 9)]


@pytest.mark.parametrize("name", ["parabolic_boundary_error", "fukunaga_I_I", "fukunaga_I_4I"])
@pytest.mark.parametrize(
    "function", [bayes_error, class_errors, bhattacharyya_bound, chernoff_bound]
)
def test_textbook_errors_and_bounds(name, function):
    inputs, expected = TEXTBOOK[name]["inputs"], TEXTBOOK[name]["expected"][function.__name__]
    assert_allclose(function(gaussians_of(inputs), inputs["priors"]), expected, rtol=1e-8)


@pytest.mark.parametrize("case", TEXTBOOK["hard_bayes_errors"]["cases"])
def test_textbook_hard_errors(case):
    assert_allclose(bayes_error(gaussians_of(case)), case["bayes_error"], rtol=1e-8)


@pytest.mark.parametrize("dim", [1, 2, 3, 8, 200])
@pytest.mark.parametrize(
    ("variance", "distance"), [(1 + 1e-6, 0), *product([1.1, 4, 100, 1e8], [0, 1, 10])]
)
def test_spherical_classes_against_the_chi_squared_distribution(dim, variance, distance):
    mean = np.full(dim, distance / np.sqrt(dim))
    pair = [Gaussian(np.zeros(dim), np.eye(dim)), Gaussian(mean, variance * np.eye(dim))]
    # The first class is decided inside a sphere.
    centre = distance / (variance - 1)
    radius2 = variance * (centre**2 + dim * np.log(variance) / (variance - 1))
    expected = [
        stats.ncx2.sf(radius2, dim, centre**2),
        stats.ncx2.cdf(radius2 / variance, dim, (centre + distance) ** 2 / variance),
    ]
    assert_allclose(class_errors(pair), expected, rtol=1e-8, atol=1e-300)


@pytest.mark.parametrize("dim", [1, 2, 5])
@pytest.mark.parametrize("gap", [1e-15, 1e-13, 1e-11, -1e-11])
@pytest.mark.parametrize("distance", [0.01, 2, 20, 70])
def test_nearly_equal_covariances_approach_the_linear_case(dim, gap, distance):
    mean = np.full(dim, distance / np.sqrt(dim))
    variances = 1 + gap * (-1) ** np.arange(dim)
    pair = [Gaussian(np.zeros(dim), np.eye(dim)), Gaussian(mean, np.diag(variances))]
    assert_allclose(bayes_error(pair), stats.norm.sf(distance / 2), rtol=1e-7)


def error_by_slices(pair, priors):
    """Integrate over x₁ the exact one-dimensional error of each slice."""

    def slice_error(x):
        weights = priors * np.array([g.marginal(0).pdf(x) for g in pair])
        slices = [g.conditional({0: x}) for g in pair]
        return weights.sum() and weights.sum() * bayes_error(slices, weights / weights.sum())

    return integrate.quad(slice_error, -15, 15, epsabs=0, epsrel=1e-8, limit=400, points=[0])[0]


@pytest.mark.parametrize("name", CONICS)
def test_every_conic_against_quadrature(name):
    assert_allclose(bayes_error(CONICS[name]), error_by_slices(CONICS[name], 0.5), rtol=1e-7)


@settings(max_examples=8)
@given(pairs(st.just(2)), two_priors)
def test_random_bivariate_classes_against_quadrature(pair, priors):
    assert_allclose(bayes_error(pair, priors), error_by_slices(pair, priors), rtol=1e-6)


@given(pairs(st.just(1)), two_priors)
def test_one_dimension_against_the_area_under_the_lower_curve(pair, priors):
    x = np.linspace(-30, 30, 120_001)
    curves = [p * stats.norm(g.mean, g.std).pdf(x) for p, g in zip(priors, pair, strict=True)]
    assert_allclose(bayes_error(pair, priors), np.trapezoid(np.min(curves, axis=0), x), rtol=1e-5)


@settings(max_examples=25)
@given(pairs(), two_priors, losses, st.sampled_from([None, 0.5, 1.5, 2.5]))
def test_rates_and_risk_against_a_simulation(pair, priors, loss, reject_cost):
    model = NormalBayes.from_gaussians(pair, priors, loss)
    rates = np.zeros((3, 2))
    for k, gaussian in enumerate(pair):
        decided = model.predict_or_reject(gaussian.sample(40_000), reject_cost or 99)
        rates[:, k] = [np.mean(decided == decision) for decision in (0, 1, None)]
    found = decision_rates(pair, priors, loss, reject_cost)
    assert_allclose(found, rates[: len(found)], atol=0.011)
    costs = np.vstack([loss, np.full(2, reject_cost or 0)])
    risk = bayes_risk(pair, priors, loss, reject_cost)
    assert_allclose(risk, (costs * rates * priors).sum(), atol=0.03)


@given(pairs(), two_priors, randoms)
def test_units_offsets_and_class_order_do_not_matter(pair, priors, random):
    scale = 10.0 ** random.integers(-9, 9, pair[0].dim)
    moved = [Gaussian((g.mean + 1e3) * scale, g.cov * scale * scale[:, None]) for g in pair]
    assert_allclose(bayes_error(moved[::-1], priors[::-1]), bayes_error(pair, priors), rtol=1e-9)


@given(pairs(), two_priors)
def test_the_bounds_are_in_order(pair, priors):
    error, chernoff = bayes_error(pair, priors), chernoff_bound(pair, priors)
    assert 0 < error <= chernoff * (1 + 1e-12)
    assert chernoff <= min(bhattacharyya_bound(pair, priors), *priors) * (1 + 1e-12)


def test_the_bounds_against_their_integrals():
    def bound(s):
        first, second = stats.norm(0, 1).pdf, stats.norm(2, 3).pdf
        return integrate.quad(lambda x: first(x) ** s * second(x) ** (1 - s), -30, 30)[0] / 2

    best = optimize.minimize_scalar(bound, bounds=(0, 1)).fun
    assert_allclose([bhattacharyya_bound(UNEQUAL), chernoff_bound(UNEQUAL)], [bound(0.5), best])


@pytest.mark.parametrize("priors", [[0.5, 0.5], [0.3, 0.7], [1, 0], [0, 1]])
def test_identical_classes_err_at_the_smaller_prior(priors):
    assert bayes_error(CONICS["none"], priors) == min(priors)


def test_a_zero_prior_and_a_vast_distance_give_no_error():
    assert bayes_error(CONICS["hyperbola"], [0, 1]) == 0
    assert bayes_error([CONICS["circle"][0], Gaussian([1e6, 0], 4 * np.eye(2))]) == 0


@given(st.floats(-30, 30), two_priors)
def test_any_threshold_has_the_textbook_error_and_none_beats_bayes(threshold, priors):
    expected = priors @ [stats.norm(0, 1).sf(threshold), stats.norm(2, 3).cdf(threshold)]
    assert_allclose(threshold_error(UNEQUAL, threshold, priors), expected)
    assert expected >= bayes_error(UNEQUAL, priors) * (1 - 1e-12)


def test_two_thresholds_reach_the_bayes_error():
    pair = UNEQUAL[::-1]  # the wide class is decided on both sides
    assert_allclose(threshold_error(pair, Boundary(pair).thresholds), bayes_error(pair))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bayes_error(UNEQUAL, [0.2, 0.2]), "sum to 0.4"),
        (lambda: bayes_error(UNEQUAL[:1]), "at least two"),
        (lambda: bayes_error([0, 1]), "must be a Gaussian"),
        (lambda: bayes_risk([*UNEQUAL, Gaussian(5, 1)]), "exactly two classes"),
        (lambda: threshold_error(CONICS["line"], 0), "one feature"),
        (lambda: estimate_bayes_error(UNEQUAL, n=3), "at least 2 for each class"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("gap", [1e-160, 1e-200, 1e-300, 5e-324])
@pytest.mark.parametrize("features", [1, 3])
def test_classes_a_hair_apart_err_at_the_smaller_prior(gap, features):
    pair = [Gaussian(np.full(features, mean), np.eye(features)) for mean in (0, gap)]
    assert bayes_error(pair, [0.5, 0.5]) == pytest.approx(0.5)
    assert bayes_error(pair, [0.7, 0.3]) == pytest.approx(0.3)
