"""What is drawn must be what the classifier decides."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from bayes_tutorial import Gaussian, NormalBayes, conditional_risk
from bayes_tutorial.scenes import Axis
from bayes_tutorial.scenes.conic import trace
from tests.conics import CONICS, normal
from tests.lessons.catalogue import covers, pieces
from tests.strategies import losses, pairs, two_priors

X, Y = Axis("x", -6, 7), Axis("y", -5, 4)
POINTS = np.random.default_rng(0).uniform([X.low, Y.low], [X.high, Y.high], (400, 2))
PIXEL = 0.04
AROUND = PIXEL * np.array([[np.cos(a), np.sin(a)] for a in np.arange(16) * np.pi / 8])


def check_drawing(model, scale=1, offset=0):
    window = [Axis(a.label, a.low * scale + offset, a.high * scale + offset) for a in (X, Y)]
    traced, points = trace(model.boundary(), *window), POINTS * scale + offset

    def near_a_change(centres):
        nearby = model.predict((centres[:, None] + AROUND * scale).reshape(-1, 2))
        return np.ptp(nearby.reshape(-1, len(AROUND)), axis=1) > 0

    clear, decided = ~near_a_change(points), model.predict(points)
    for k, outline in enumerate(traced.regions):
        assert_array_equal(covers(*outline.T, points)[clear], decided[clear] == k)

    curves = pieces(*traced.curve.T)
    assert curves or len(set(decided)) == 1
    for curve in curves:
        risks = conditional_risk(model.predict_proba(curve), model.loss_)
        assert risks[:, 0] == pytest.approx(risks[:, 1], abs=1e-6)
        # A false line between two branches would have its ends on the curve, but not its middle.
        middles = (curve[1:] + curve[:-1]) / 2
        slope = np.linalg.norm([model.boundary().gradient(point) for point in middles], axis=1)
        assert (abs(model.boundary()(middles)) <= slope * PIXEL * scale + 1e-9).all()


@pytest.mark.parametrize("name", CONICS)
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("prior", [0, 0.01, 0.3, 0.5, 0.5 + 1e-7, 0.9, 1])
def test_every_conic(name, order, prior):
    check_drawing(NormalBayes.from_gaussians(CONICS[name][::order], [prior, 1 - prior]))


@settings(max_examples=40)
@given(pairs(st.just(2)), two_priors, losses)
def test_random_classes_priors_and_losses(pair, priors, loss):
    check_drawing(NormalBayes.from_gaussians(pair, priors, loss))


@pytest.mark.parametrize("gap", [1e-14, 1e-12, 1e-9, 1e-4, -1e-9])
@pytest.mark.parametrize("mean", [(2, 0), (0, 2), (1, 1)])
def test_nearly_equal_covariances(gap, mean):
    check_drawing(NormalBayes.from_gaussians([normal(0, 0, 1, 1, 0), normal(*mean, 1 + gap, 1, 0)]))


@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e7)])
@pytest.mark.parametrize("name", ["hyperbola", "ellipse", "line"])
def test_other_units_and_offsets(name, scale, offset):
    pair = [Gaussian(g.mean * scale + offset, g.cov * scale**2) for g in CONICS[name]]
    check_drawing(NormalBayes.from_gaussians(pair), scale, offset)


def test_a_region_that_has_shrunk_to_the_windows_centre():
    pair = [normal(0.5, -0.5, 1, 1, 0), normal(0.5, -0.5, 2, 2, 0)]
    check_drawing(NormalBayes.from_gaussians(pair, [0.2, 0.8]))
