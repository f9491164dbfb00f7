import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from bayes_tutorial import Boundary, NormalBayes, bayes_error
from bayes_tutorial.explorers.learning import TRUTH, learn_from_a_sample, true_error
from tests.lessons.catalogue import covers, marks, pieces

SETTINGS = [(3, 1, 0), (3, 12, 0), (3, 20, 1), (5, 7, 0), (20, 4, 0.3), (200, 20, 0), (200, 1, 1)]


def drawn(scene, label):
    (mark,) = marks(scene, label)
    return np.vstack(pieces(mark.x, mark.y))


@pytest.fixture(params=SETTINGS, ids=str)
def shown(request):
    """A scene, and the package's classifier fitted to the points that it draws."""
    n, sample, shrinkage = request.param
    scene = learn_from_a_sample(n=n, sample=sample, shrinkage=shrinkage)
    X, y = np.vstack([drawn(scene, name) for name in TRUTH]), np.repeat(list(TRUTH), n)
    return scene, NormalBayes(shrinkage=shrinkage).fit(X, y), X, y


def test_the_ellipses_and_regions_are_those_of_the_points_drawn(shown):
    scene, model, _, _ = shown
    points = np.random.default_rng(0).uniform([-6, -4], [6, 5], (500, 2))
    for name, gaussian in model.gaussians_.items():
        assert_allclose(gaussian.mahalanobis(drawn(scene, f"fitted {name}")), 2)
        assert_allclose(TRUTH[name].mahalanobis(drawn(scene, f"true {name}")), 2)
        (region,) = marks(scene, f"decide {name}")
        assert np.mean(covers(region.x, region.y, points) == (model.predict(points) == name)) > 0.99
    assert_allclose(model.predict_proba(drawn(scene, "fitted boundary")), 0.5, atol=1e-5)
    assert_allclose(Boundary(TRUTH)(drawn(scene, "best boundary")), 0, atol=1e-6)


def test_the_readouts_agree_with_counting_and_with_quadrature(shown):
    scene, model, X, y = shown
    rho, wrong, error, _ = (text.replace("−", "-") for text in scene.readouts.values())
    assert float(rho) == pytest.approx(model.gaussians_["ω₁"].rho, abs=0.005)
    assert wrong == f"{np.sum(model.predict(X) != y)} of {len(y)}"
    errors = [
        model.predict(stats.qmc.MultivariateNormalQMC(g.mean, g.cov, seed=0).random(2**17)) != name
        for name, g in TRUTH.items()
    ]
    assert float(error) == pytest.approx(np.mean(errors), abs=0.001)


def test_the_best_boundary_has_the_bayes_error():
    assert true_error(Boundary(TRUTH)) == pytest.approx(bayes_error(TRUTH), abs=1e-4)


@pytest.mark.parametrize("sample", range(1, 21))
def test_even_the_smallest_training_sets_fit_and_never_beat_the_bayes_error(sample):
    for n in (3, 4, 200):
        readouts = learn_from_a_sample(n=n, sample=sample).readouts
        assert float(readouts["Error on new points"]) >= float(readouts["Bayes error"])


def test_a_larger_training_set_keeps_the_points_of_a_smaller_one():
    small, large = (drawn(learn_from_a_sample(n=n), "ω₂") for n in (5, 50))
    assert_array_equal(small, large[:5])
