"""The Bayes error of three or more classes: exact in one and two dimensions, simulated above."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import integrate, special, stats

from bayes_tutorial import Gaussian, bayes_error, estimate_bayes_error
from bayes_tutorial.theory import error_rates
from tests.conics import CONICS
from tests.strategies import pairs, random_gaussian, randoms


def in_a_row(count, gap, dim):
    """Their error is 2 (count − 1) / count × Φ(−gap / 2)."""
    return [Gaussian(np.full(dim, k * gap / dim**0.5), np.eye(dim)) for k in range(count)]


def in_a_ring(count, radius):
    angles = 2 * np.pi * np.arange(count) / count
    return [Gaussian([radius * np.cos(t), radius * np.sin(t)], np.eye(2)) for t in angles]


def random_classes(random, dim):
    count = random.integers(3, 6)
    return [random_gaussian(random, dim) for _ in range(count)], random.dirichlet([3] * count)


def with_noise_features(gaussians, dim):
    """The same problem among features that tell nothing, turned so that none is on an axis."""
    turn, wider = stats.ortho_group.rvs(dim, random_state=0), []
    for each in gaussians:
        cov = np.eye(dim)
        cov[: each.dim, : each.dim] = each.cov
        wider.append(Gaussian(turn[:, : each.dim] @ each.mean, turn @ cov @ turn.T))
    return wider


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize("count", [3, 4, 12])
@pytest.mark.parametrize("gap", [1e-200, 1e-6, 2, 14, 70])
def test_classes_in_a_row(dim, count, gap):
    expected = 2 * (count - 1) / count * stats.norm.sf(gap / 2)
    assert_allclose(bayes_error(in_a_row(count, gap, dim)), expected, rtol=1e-10)


@pytest.mark.parametrize("count", [3, 4, 7, 16])
@pytest.mark.parametrize("radius", [0.01, 1, 5, 25])
def test_classes_in_a_ring_against_owens_t(count, radius):
    edge = radius * np.sin(np.pi / count)  # from a mean to either side of its wedge
    expected = stats.norm.sf(edge) + 2 * special.owens_t(edge, 1 / np.tan(np.pi / count))
    assert_allclose(bayes_error(in_a_ring(count, radius)), expected, rtol=1e-10)


@pytest.mark.parametrize("gap", [0.5, 3, 20])
def test_classes_on_a_grid(gap):
    classes = [Gaussian([i * gap, j * gap], np.eye(2)) for i in range(3) for j in range(3)]
    on_one_axis = 4 / 3 * stats.norm.sf(gap / 2)
    assert_allclose(bayes_error(classes), on_one_axis * (2 - on_one_axis), rtol=1e-10)


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize("ratio", [1.01, 4, 1e6])
def test_concentric_classes_against_the_chi_squared_distribution(dim, ratio):
    variances = ratio ** np.arange(3)
    edges = [0, *(dim * np.log(ratio) / (1 / v - 1 / w) for v, w in pairwise(variances)), np.inf]
    inner, outer = (
        stats.chi2(dim).cdf(edges[:-1] / variances),
        stats.chi2(dim).sf(edges[1:] / variances),
    )
    classes = [Gaussian(np.zeros(dim), variance * np.eye(dim)) for variance in variances]
    assert_allclose(bayes_error(classes), (inner + outer).mean(), rtol=1e-10)


@given(randoms)
def test_one_feature_against_the_area_under_all_but_the_top_curve(random):
    classes, priors = random_classes(random, 1)
    x = np.linspace(-30, 30, 240_001)
    curves = [p * stats.norm(g.mean, g.std).pdf(x) for p, g in zip(priors, classes, strict=True)]
    area = np.trapezoid(np.sort(curves, axis=0)[:-1].sum(axis=0), x)
    assert_allclose(bayes_error(classes, priors), area, rtol=1e-7)


@settings(max_examples=4)
@given(randoms)
def test_two_features_against_quadrature_over_slices(random):
    classes, priors = random_classes(random, 2)

    def slice_error(x):
        weights = priors * np.array([g.marginal(0).pdf(x) for g in classes])
        slices = [g.conditional({0: x}) for g in classes]
        return weights.sum() * bayes_error(slices, weights / weights.sum())

    expected, _ = integrate.quad(slice_error, -14, 14, epsabs=0, epsrel=1e-7, limit=400)
    assert_allclose(bayes_error(classes, priors), expected, rtol=1e-6)


@given(pairs(st.integers(1, 2)), randoms)
def test_a_twin_adds_its_own_prior_to_the_two_class_error(pair, random):
    squeeze = 10.0 ** random.uniform(-3, 0, pair[0].dim)  # down to a needle
    pair[1] = Gaussian(
        pair[1].mean * random.choice([0, 1, 8]), pair[1].cov * np.outer(squeeze, squeeze)
    )
    expected = 0.8 * bayes_error(pair, [0.25, 0.75]) + 0.2
    assert_allclose(bayes_error([pair[0], *pair], [0.2, 0.2, 0.6]), expected, rtol=1e-9)


@pytest.mark.parametrize("name", CONICS)
def test_a_distant_third_class_leaves_each_conic_its_error(name):
    classes = [*CONICS[name], Gaussian([500, 300], [[2, 1], [1, 3]])]
    assert_allclose(bayes_error(classes), bayes_error(CONICS[name]) * 2 / 3, rtol=1e-10)


@given(randoms, st.integers(1, 2))
def test_the_order_of_the_classes_and_a_change_of_coordinates_do_not_matter(random, dim):
    classes, priors = random_classes(random, dim)
    change = random_gaussian(random, dim).root * 10.0 ** random.integers(-9, 9, dim)
    moved = [Gaussian((g.mean + 100) @ change, change.T @ g.cov @ change) for g in classes]
    assert_allclose(
        bayes_error(moved[::-1], priors[::-1]), bayes_error(classes, priors), rtol=1e-10
    )


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_identical_and_impossible_classes(dim):
    assert bayes_error(in_a_row(3, 0, dim), [0.2, 0.5, 0.3]) == pytest.approx(0.5)
    assert bayes_error(in_a_row(3, 1, dim), [0.5, 0, 0.5]) == pytest.approx(stats.norm.sf(1))
    assert bayes_error(in_a_row(3, 1, dim), [0, 1, 0]) == 0
    assert estimate_bayes_error(in_a_row(3, 1, dim), [0, 1, 0]) == (0, 0)
    assert bayes_error(in_a_row(3, 1e6, dim)) == 0


@pytest.mark.parametrize("gap", [1, 14, 60])
def test_more_features_are_within_one_percent_however_small_the_error(gap):
    assert_allclose(bayes_error(in_a_row(3, gap, 5)), 4 / 3 * stats.norm.sf(gap / 2), rtol=0.01)


@settings(max_examples=6)
@given(randoms, st.sampled_from([1, 8]))
def test_unequal_covariances_among_noise_features(random, spread):
    classes, priors = random_classes(random, 2)
    classes = [Gaussian(spread * each.mean, each.cov) for each in classes]
    found = bayes_error(with_noise_features(classes, 4), priors)
    assert_allclose(found, bayes_error(classes, priors), rtol=0.01)


@pytest.mark.parametrize("gap", [2, 14])
def test_the_standard_error_is_the_spread_over_seeds(gap):
    classes, exact = in_a_row(3, gap, 1), 4 / 3 * stats.norm.sf(gap / 2)
    estimates = [estimate_bayes_error(classes, n=3000, seed=seed) for seed in range(200)]
    z = [(value - exact) / standard_error for value, standard_error in estimates]
    assert abs(np.mean(z)) < 0.25
    assert 0.85 < np.std(z) < 1.15


def test_an_error_that_cannot_be_simulated_closely_is_refused(monkeypatch):
    monkeypatch.setattr(error_rates, "SIMULATION_TOLERANCE", 1e-5)
    with pytest.raises(ValueError, match=r"about 0\.2, but cannot be simulated"):
        bayes_error(in_a_row(3, 2, 3))
