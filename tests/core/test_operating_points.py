import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose
from scipy import optimize, stats

from bayes_tutorial import (
    Boundary,
    Gaussian,
    bayes_risk,
    minimax,
    neyman_pearson,
    operating_point,
    roc_curve,
)
from tests.conics import CONICS
from tests.reference import TEXTBOOK
from tests.strategies import pairs

SHIFTED = [Gaussian(0, 1), Gaussian(2, 1)]


def test_the_textbook_table_in_both_directions():
    entry = TEXTBOOK["neyman_pearson"]
    pair = [Gaussian(mean, np.eye(2)) for mean in entry["inputs"]["means"]]
    for mu, miss in zip(entry["inputs"]["mu"], entry["expected"]["eps2"], strict=True):
        assert_allclose(operating_point(pair, mu).miss, miss, rtol=1e-9)
        assert_allclose(neyman_pearson(pair[::-1], miss).threshold, 1 / mu, rtol=1e-9)


@pytest.mark.parametrize("false_alarm", [1e-200, 1e-9, 0.05, 0.999])
def test_neyman_pearson_cuts_at_the_quantile(false_alarm):
    point, cut = neyman_pearson(SHIFTED, false_alarm), stats.norm.isf(false_alarm)
    assert_allclose([point.false_alarm, point.miss], [false_alarm, stats.norm.cdf(cut - 2)])
    assert_allclose(Boundary(SHIFTED, point.priors).thresholds, [cut])


def test_neyman_pearson_for_concentric_classes():
    pair = [Gaussian(np.zeros(3), np.eye(3)), Gaussian(np.zeros(3), 4 * np.eye(3))]
    assert_allclose(neyman_pearson(pair, 0.01).miss, stats.chi2.cdf(stats.chi2.isf(0.01, 3) / 4, 3))


def test_the_roc_curve_of_shifted_classes():
    false_alarm, detection = roc_curve(SHIFTED)
    assert_allclose(detection, stats.norm.sf(stats.norm.isf(false_alarm) - 2))
    assert_allclose(np.trapezoid(detection, false_alarm), stats.norm.cdf(np.sqrt(2)), atol=1e-3)


@pytest.mark.parametrize("name", ["hyperbola", "circle", "none"])
def test_a_roc_curve_is_concave_from_corner_to_corner(name):
    points = np.column_stack(roc_curve(CONICS[name], n=15))
    assert points[[0, -1]].tolist() == [[0, 0], [1, 1]]
    run, rise = np.diff(points, axis=0).T
    assert (np.diff(np.arctan2(rise, run)) < 1e-9).all()


@settings(max_examples=10)
@given(pairs())
def test_minimax_is_the_bayes_rule_of_the_worst_prior(pair):
    loss = [[0, 3], [1, 0]]
    worst = optimize.minimize_scalar(lambda p: -bayes_risk(pair, [p, 1 - p], loss), bounds=(0, 1))
    point = minimax(pair, loss)
    assert_allclose([point.false_alarm, 3 * point.miss], -worst.fun, rtol=1e-6)


def test_minimax_when_one_class_always_costs_more():
    assert minimax(SHIFTED, [[5, 1], [6, 0]]).false_alarm == 0
    assert minimax(SHIFTED, [[0, 6], [1, 5]]).miss == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: neyman_pearson(SHIFTED, 5), "between 0 and 1"),
        (lambda: neyman_pearson(CONICS["none"], 0.1), "same density"),
        (lambda: minimax(SHIFTED, [[1, 0], [0, 1]]), "costs more than being right"),
        (lambda: operating_point(SHIFTED, -1), "0 or more"),
        (lambda: roc_curve(SHIFTED, 1), "at least 2"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("rate", [1e-3, 1e-5, 1e-9, 1e-12, 1e-100])
def test_a_rate_at_the_flat_end_of_the_ratio_is_met_or_refused(rate):
    classes = [Gaussian(0, 4), Gaussian(0, 1)]
    if rate < 1e-8:
        with pytest.raises(ValueError, match="too flat"):
            neyman_pearson(classes, rate)
    else:  # a short interval round 0, where the second density is twice the first
        assert 1 - neyman_pearson(classes, rate).miss == pytest.approx(2 * rate, rel=1e-4)
