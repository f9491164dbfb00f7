"""The data behind the pictures, which nbval cannot compare."""

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm

from bayes_tutorial import Gaussian, NormalBayes, confusion, plots
from bayes_tutorial.datasets import load_iris, load_w1_w2
from tests.lessons.catalogue import covers

matplotlib.use("agg")

DATA = load_w1_w2()
MODEL = NormalBayes().fit(DATA.X, DATA.y)
LINE = NormalBayes.from_gaussians([Gaussian(0, 1), Gaussian(2, 1)], [0.7, 0.3])


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def lines(ax, label):
    return [line.get_xydata() for line in ax.lines if line.get_label() == label]


def shaded(ax):
    outlines = [patch.get_path().vertices.T for patch in ax.patches]
    return sum(abs(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 for x, y in outlines)


@pytest.mark.parametrize("threshold", [None, -0.5, 2])
def test_the_shaded_area_is_the_error(threshold):
    cut = 1 + np.log(7 / 3) / 2 if threshold is None else threshold
    ax = plots.plot_densities(LINE, threshold=threshold)
    assert shaded(ax) == pytest.approx(0.7 * norm.sf(cut) + 0.3 * norm.cdf(cut, 2), abs=2e-4)
    assert lines(ax, "threshold")[0][0, 0] == pytest.approx(cut)


def test_the_shaded_error_of_three_classes():
    ax = plots.plot_densities(NormalBayes.from_gaussians([Gaussian(m, 1) for m in (0, 2, 4)]))
    assert shaded(ax) == pytest.approx(4 / 3 * norm.sf(1), abs=2e-4)


def test_the_posterior_curve():
    ((x, posterior),) = [xy.T for xy in lines(plots.plot_posteriors(LINE), "1")]
    assert_allclose(posterior, 1 / (1 + 7 / 3 * np.exp(2 - 2 * x)))


def test_points_and_ellipses_add_up_on_the_given_axes():
    _, ax = plt.subplots()
    assert plots.plot_points(DATA.X, DATA.y, labels=["a", "b"], ax=ax) is ax
    plots.plot_ellipses(MODEL.gaussians_, radii=[3], ax=ax)
    assert_array_equal(*lines(ax, "w2"), DATA.X[25:])
    (contour,) = lines(ax, "contours of w1")
    assert_allclose(MODEL.gaussians_["w1"].mahalanobis(contour), 3)
    assert ax.get_ylim()[0] < contour[:, 1].min() < DATA.X[:, 1].max() < ax.get_ylim()[1]
    assert (ax.get_xlabel(), len(ax.get_legend().texts)) == ("a", 4)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("costly", [False, True])
def test_regions_agree_with_predict(classes, costly):
    X, y = load_iris().X[-50 * classes :, :2], load_iris().y[-50 * classes :]
    loss = (1 - np.eye(classes)) * np.arange(1, classes + 1) ** 2 if costly else None
    model = NormalBayes(loss=loss).fit(X, y)
    ax = plots.plot_regions(model, X, y)
    points = np.random.default_rng(0).uniform(X.min(axis=0), X.max(axis=0), (300, 2))
    for name, patch in zip(model.classes_, ax.patches, strict=True):
        path = patch.get_path()
        outline = np.insert(path.vertices, np.flatnonzero(path.codes == path.MOVETO), np.nan, 0)
        assert_array_equal(covers(*outline.T, points), model.predict(points) == name)


def test_a_data_frame_is_drawn_by_column_name():
    frame = pd.DataFrame(DATA.X, columns=["across", "up"])
    ax = plots.plot_regions(NormalBayes().fit(frame, DATA.y), frame[["up", "across"]], DATA.y)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("across", "up")
    assert_array_equal(*lines(ax, "w1"), DATA.X[:25])


def test_the_confusion_matrix_has_decisions_in_rows():
    ax = plots.plot_confusion(confusion(decided=list("aaab"), truth=list("abbb")))
    assert {text.get_position(): text.get_text() for text in ax.texts}[1, 0] == "2"
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("true class", "decision")


def test_awkward_class_names_stay_text():
    ax = plots.plot_points(DATA.X, np.where(DATA.y == "w1", "_low", r"$\5 to $9"))
    ax.figure.canvas.draw()
    assert len(ax.figure.legends[0].texts) == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.plot_regions(LINE), "needs 2 features"),
        (lambda: plots.plot_densities(MODEL), "needs 1 feature"),
        (lambda: plots.plot_regions(MODEL, DATA.X), "or neither"),
        (lambda: plots.plot_regions(MODEL, DATA.X, [0] * 50), "classes are 'w1' and 'w2'"),
        (lambda: plots.plot_regions(NormalBayes()), "not fitted"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
