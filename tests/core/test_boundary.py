import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import multivariate_normal

from bayes_tutorial import Boundary, Gaussian, NormalBayes, decision_intervals
from bayes_tutorial.datasets import load_iris, load_w1_w2
from tests.conics import CONICS
from tests.reference import TEXTBOOK, gaussians_of
from tests.strategies import losses, pairs, randoms, two_priors


def test_the_textbook_parabola():
    entry = TEXTBOOK["parabolic_boundary"]
    boundary = Boundary(gaussians_of(entry["inputs"]), entry["inputs"]["priors"])
    polynomial = [boundary.constant, boundary.linear[0], boundary.quadratic[0, 0]]
    assert_allclose(-np.divide(polynomial, boundary.linear[1]), *entry["expected"].values())
    assert_allclose(boundary.quadratic[1], 0, atol=1e-15)
    assert boundary.conic == "parabola"


@given(pairs(), two_priors, randoms)
def test_the_coefficients_give_the_log_odds(pair, priors, random):
    boundary, x = Boundary(pair, priors), random.normal(size=pair[0].dim)
    first, second = np.log(priors) + [multivariate_normal(g.mean, g.cov).logpdf(x) for g in pair]
    value = x @ boundary.quadratic @ x + boundary.linear @ x + boundary.constant
    assert_allclose(value, first - second, atol=1e-10)
    assert_allclose(boundary(x), first - second, atol=1e-10)


@given(pairs(), two_priors, losses, randoms)
def test_the_sign_is_the_decision_under_any_loss(pair, priors, loss, random):
    model = NormalBayes.from_gaussians(pair, priors, loss)
    points = random.normal(size=(50, pair[0].dim)) * 3
    assert_array_equal(model.boundary()(points) < 0, model.predict(points) == 1)


@given(pairs(st.just(1)), two_priors, losses)
def test_thresholds_are_where_the_decision_changes(pair, priors, loss):
    model = NormalBayes.from_gaussians(pair, priors, loss)
    x = np.linspace(-20, 20, 4001)
    thresholds = model.boundary().thresholds
    changes = x[1:][np.diff(model.predict(x)) != 0] - 0.005
    assert_allclose(thresholds[abs(thresholds) < 20], changes, atol=0.0051)


@given(pairs(st.just(1)), two_priors, losses, st.floats(0.1, 4))
def test_intervals_with_a_reject_option_agree_with_the_classifier(pair, priors, loss, cost):
    x = np.linspace(-20, 20, 401)
    thresholds, decisions = decision_intervals(pair, priors, loss, cost)
    decided = NormalBayes.from_gaussians(pair, priors, loss).predict_or_reject(x, cost)
    assert_array_equal(np.array([0, 1, None])[decisions[thresholds.searchsorted(x)]], decided)


def test_the_threshold_for_equal_variances_at_a_large_offset():
    pair = [Gaussian(1e9, 4), Gaussian(1e9 + 2, 4)]
    assert_allclose(Boundary(pair, [0.9, 0.1]).thresholds - 1e9, [1 + 2 * np.log(9)], atol=1e-6)


def test_the_near_threshold_survives_nearly_equal_variances():
    assert_allclose(Boundary([Gaussian(0, 1), Gaussian(2, 1 + 1e-12)]).thresholds[-1], 1)


@pytest.mark.parametrize("name", CONICS)
@given(st.floats(0, 7), st.integers(-8, 8), st.floats(-50, 50))
def test_each_conic_keeps_its_name_when_turned_scaled_and_moved(name, angle, exponent, offset):
    turn = 10.0**exponent * np.array(
        [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    )
    pair = [Gaussian(turn @ (g.mean + offset), turn @ g.cov @ turn.T) for g in CONICS[name]]
    assert Boundary(pair).conic == name


@pytest.mark.parametrize(("priors", "decided"), [([0.01, 0.99], 1), ([0, 1], 1), ([1, 0], 0)])
def test_a_strong_prior_leaves_no_boundary(priors, decided):
    boundary = Boundary(CONICS["circle"], priors)
    assert boundary.conic == "none"
    assert (boundary([0, 0]) < 0) == decided


@pytest.mark.parametrize("covariance", ["shared", "spherical"])
def test_one_covariance_gives_exactly_a_line(covariance):
    data = load_w1_w2()
    boundary = NormalBayes(covariance).fit(data.X, data.y).boundary()
    assert boundary.conic == "line"
    assert not boundary.quadratic.any()


def test_refusals():
    with pytest.raises(ValueError, match="exactly two classes, but there are 3"):
        NormalBayes().fit(load_iris().X, load_iris().y).boundary()
    with pytest.raises(ValueError, match="thresholds need 1 feature"):
        _ = Boundary(CONICS["line"]).thresholds
    with pytest.raises(ValueError, match="one number of features"):
        Boundary([Gaussian(0, 1), CONICS["line"][0]])
