import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats

from bayes_tutorial.explorers.beyond_normal import CENTRES, CLASSES, SPREAD, widen_the_window
from tests.lessons.catalogue import covers, marks, pieces

WINDOW = np.array([5.6, 4.2])
NOISE = SPREAD * stats.qmc.MultivariateNormalQMC([0, 0], seed=0).random(2**13)
FRESH = [np.vstack([centre + NOISE for centre in pair]) for pair in CENTRES]


def lead(rows, bandwidth, points):
    """The log-likelihood ratio, straight from the definition."""
    squares = [((points[:, None] - each) ** 2).sum(axis=2) for each in rows]
    first, second = (special.logsumexp(-each / (2 * bandwidth**2), axis=1) for each in squares)
    return first - second


def error_of(rows, bandwidth):
    first, second = (lead(rows, bandwidth, points) for points in FRESH)
    return np.mean([first < 0, second >= 0])


def drawn(mark):
    return np.vstack(pieces(mark.x, mark.y))


def shown(bandwidth, sample):
    scene = widen_the_window(bandwidth=bandwidth, sample=sample)
    return scene, [drawn(marks(scene, name)[0]) for name in CLASSES]


@pytest.mark.parametrize(("bandwidth", "sample"), [(0.15, 3), (0.15, 20), (0.8, 3), (3, 1)])
def test_the_readouts_and_densities_agree_with_scipy(bandwidth, sample):
    scene, rows = shown(bandwidth, sample)
    wrong, error, least = scene.readouts.values()
    first, second = (lead(rows, bandwidth, each) for each in rows)
    assert wrong == f"{np.sum(first < 0) + np.sum(second >= 0)} of 80"
    assert float(error) == pytest.approx(error_of(rows, bandwidth), abs=0.002)
    assert float(least) == pytest.approx(error_of(CENTRES, SPREAD), abs=0.001)

    (estimate,), (truth, _) = marks(scene, "Parzen density"), marks(scene, "truth")
    for curve, means, width in [(estimate, rows[0], bandwidth), (truth, CENTRES[0], SPREAD)]:
        assert_allclose(curve.y, stats.norm.pdf(curve.x, means[:, :1], width).mean(axis=0))


@pytest.mark.parametrize("sample", range(1, 21))
@pytest.mark.parametrize("bandwidth", [0.15, 0.6, 3])
def test_the_regions_are_right_out_to_the_corners_and_the_density_is_in_view(bandwidth, sample):
    scene, rows = shown(bandwidth, sample)
    corners = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    points = WINDOW * np.vstack([corners, np.random.default_rng(sample).uniform(-1, 1, (300, 2))])
    regions = [marks(scene, f"decide {name}")[0] for name in CLASSES]
    first, second = (covers(region.x, region.y, points) for region in regions)
    assert (first != second).all()
    agrees = first == (lead(rows, bandwidth, points) >= 0)
    assert agrees[:4].all()
    assert agrees.mean() > 0.99
    assert marks(scene, "Parzen density")[0].y.max() < scene.panels[0].y.high


def test_both_boundaries_lie_where_the_densities_are_equal():
    scene, rows = shown(0.8, 3)
    (fitted,), (_, true) = marks(scene, "Parzen boundary"), marks(scene, "truth")
    for curve, centres, width in [(fitted, rows, 0.8), (true, CENTRES, SPREAD)]:
        points = drawn(curve)
        in_view = points[(abs(points) <= WINDOW).all(axis=1)]
        assert len(in_view) > 50
        assert_allclose(lead(centres, width, in_view), 0, atol=0.02)
