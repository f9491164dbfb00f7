"""Wherever labelled input meets named classes or columns, it is aligned by name or refused."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from scipy import stats

import bayes_tutorial as bt
from bayes_tutorial import Boundary, Gaussian, NormalBayes, Parzen, ParzenBayes
from bayes_tutorial.plots import plot_ellipses, plot_points, plot_regions

WELL, ILL = Gaussian(0, 1), Gaussian(3, 9)
WHICH_IS_FIRST = {
    "neyman_pearson": lambda classes: bt.neyman_pearson(classes, 0.01).miss,
    "operating_point": lambda classes: bt.operating_point(classes, 2).miss,
    "minimax": lambda classes: bt.minimax(classes).log_threshold,
    "roc_curve": lambda classes: bt.roc_curve(classes, 5),
    "threshold_error": lambda classes: bt.threshold_error(classes, 1.5),
    "class_errors": bt.class_errors,
    "decision_rates": bt.decision_rates,
    "decision_intervals": lambda classes: bt.decision_intervals(classes)[1],
    "g": lambda classes: Boundary(classes)(0),
    "quadratic": lambda classes: Boundary(classes).quadratic,
    "linear": lambda classes: Boundary(classes).linear,
    "constant": lambda classes: Boundary(classes).constant,
}
EITHER_ORDER = {
    "bayes_error": bt.bayes_error,
    "bayes_risk": bt.bayes_risk,
    "bhattacharyya_bound": bt.bhattacharyya_bound,
    "chernoff_bound": bt.chernoff_bound,
    "thresholds": lambda classes, priors: Boundary(classes, priors).thresholds,
}


@pytest.mark.parametrize("labelled", [dict, pd.Series])
@pytest.mark.parametrize("name", WHICH_IS_FIRST)
def test_a_result_by_position_needs_one_order_of_the_classes(name, labelled):
    call = WHICH_IS_FIRST[name]
    assert_allclose(call(labelled({"healthy": WELL, "ill": ILL})), call([WELL, ILL]))
    with pytest.raises(ValueError, match=r"given as \['well', 'ill'\].* in a list"):
        call(labelled({"well": WELL, "ill": ILL}))


@pytest.mark.parametrize("labelled", [dict, pd.Series])
@pytest.mark.parametrize("name", EITHER_ORDER)
def test_a_result_without_order_is_aligned(name, labelled):
    call, priors = EITHER_ORDER[name], labelled({"ill": 0.1, "well": 0.9})
    assert_allclose(
        call(labelled({"well": WELL, "ill": ILL}), priors), call([WELL, ILL], [0.9, 0.1])
    )


@pytest.mark.parametrize("labelled", [dict, pd.Series, lambda row: pd.DataFrame([row])])
def test_priors_and_likelihoods(labelled):
    priors, evidence = pd.Series({"well": 0.99, "ill": 0.01}), 0.99 * 0.05 + 0.01 * 0.9
    same, other = labelled({"well": 0.05, "ill": 0.9}), labelled({"ill": 0.9, "well": 0.05})
    assert_allclose(bt.bayes_rule(priors, same)[..., 1], 0.01 * 0.9 / evidence)
    assert_allclose(bt.evidence(priors, other), evidence)
    with pytest.raises(ValueError, match=r"order \['ill', 'well'\].* order \['well', 'ill'\]"):
        bt.bayes_rule(priors, other)
    with pytest.raises(ValueError, match="'ill' missing; 'sick' unexpected"):
        bt.evidence(priors, labelled({"well": 0.05, "sick": 0.9}))


def test_the_rows_of_a_conditional_table():
    prior, table = pd.Series({"a": 0.2, "b": 0.8}), pd.DataFrame([[1, 0], [0.5, 0.5]], ["a", "b"])
    assert_allclose(bt.joint(prior, table), [[0.2, 0], [0.4, 0.4]])
    with pytest.raises(ValueError, match="put both in one order"):
        bt.joint(prior, table[::-1])


def test_the_numbers_that_pandas_gives_by_default_are_names_only_beside_the_same_numbers():
    priors = pd.Series([0.9, 0.1])
    assert_allclose(bt.evidence(priors, pd.Series({"b": 1, "a": 0})), 0.9)
    assert_allclose(bt.evidence(priors, pd.Series({1: 1, 0: 0})), 0.1)


LOSS = pd.DataFrame([[0, 6], [1, 0]], index=["well", "ill"], columns=["well", "ill"])
POSTERIOR = pd.Series({"well": 0.8, "ill": 0.2})


@pytest.mark.parametrize(
    "loss",
    [
        LOSS,
        LOSS[["ill", "well"]],
        LOSS[["ill", "well"]].set_axis(["send home", "treat"]),
        LOSS.stack(),
        {"well": {"ill": 6}, "ill": {"well": 1}},
        pd.DataFrame(LOSS.to_numpy()),
    ],
)
def test_a_loss_is_matched_to_named_posteriors(loss):
    assert_allclose(bt.conditional_risk(POSTERIOR, loss), [1.2, 0.8])
    assert bt.minimum_risk(POSTERIOR.to_frame().T, loss).tolist() == [1]


@pytest.mark.parametrize("call", [bt.conditional_risk, bt.minimum_risk])
@pytest.mark.parametrize(
    ("posteriors", "loss", "message"),
    [
        ([0.2, 0.8], LOSS, "the posteriors have no names"),
        ([0.2, 0.8], LOSS[["ill", "well"]], "the decisions of the loss are in the order"),
        (POSTERIOR[::-1], LOSS, "the decisions of the loss are in the order"),
        (POSTERIOR.rename({"ill": "sick"}), LOSS, "'ill' is not among the classes"),
        (POSTERIOR, LOSS.set_axis(["ill", "ill"], axis=1), "'ill' is given more than once"),
        (POSTERIOR, [LOSS.loc["well"], LOSS.loc["ill"]], "names its columns but not its rows"),
    ],
)
def test_a_loss_in_doubt_is_refused(call, posteriors, loss, message):
    with pytest.raises(ValueError, match=message):
        call(posteriors, loss)


def test_a_sorted_loss_suits_a_classifiers_posteriors():
    model = NormalBayes.from_gaussians({"ill": ILL, "well": WELL}, loss=LOSS)
    x, loss = np.linspace(-3, 3), LOSS.sort_index().sort_index(axis=1)
    decided = loss.index[bt.minimum_risk(model.predict_proba(x), loss)]
    expected = np.where(6 * stats.norm(3, 3).pdf(x) > stats.norm.pdf(x), "ill", "well")
    assert decided.tolist() == model.predict(x).tolist() == expected.tolist()


Y = np.repeat(["a", "b"], 20)
ROWS = np.random.default_rng(0).normal([170, 60], [3, 9], (40, 2)) + 4 * (Y == "b")[:, None]
FRAME = pd.DataFrame(ROWS, columns=["height", "weight"])
SWAPPED = FRAME[["weight", "height"]]
OF_POINTS = {
    "predict_proba": lambda X: NormalBayes().fit(X, Y).predict_proba,
    "boundary": lambda X: NormalBayes().fit(X, Y).boundary(),
    "gaussians_": lambda X: NormalBayes("diagonal").fit(X, Y).gaussians_["a"].logpdf,
    "logpdf": lambda X: Gaussian.fit(X).logpdf,
    "whiten": lambda X: Gaussian.fit(X).whiten,
    "mahalanobis": lambda X: Gaussian.fit(X).mahalanobis,
    "marginal": lambda X: Gaussian.fit(X).marginal([1, 0]).marginal([1, 0]).pdf,
    "from_gaussians": lambda X: (
        NormalBayes.from_gaussians([Gaussian.fit(X[:20]), Gaussian.fit(X[20:])]).predict_proba
    ),
    "Parzen": lambda X: Parzen(X, 3).logpdf,
    "ParzenBayes": lambda X: ParzenBayes(3).fit(X, Y).predict_proba,
    "densities_": lambda X: ParzenBayes(3).fit(X, Y).densities_["a"].logpdf,
}
QUERIES = {
    "DataFrame": (SWAPPED, ROWS),
    "row": (SWAPPED.iloc[3], ROWS[3]),
    "dict": (SWAPPED.iloc[3].to_dict(), ROWS[3]),
    "dict of columns": (SWAPPED.to_dict("list"), ROWS),
    "list of rows": ([SWAPPED.iloc[0], FRAME.iloc[1]], ROWS[:2]),
    "records": (SWAPPED.to_dict("records"), ROWS),
    "no names": (pd.DataFrame(ROWS), ROWS),
}


@pytest.mark.parametrize("form", QUERIES)
@pytest.mark.parametrize("name", OF_POINTS)
def test_columns_are_matched_by_name(name, form):
    labelled, plain = QUERIES[form]
    assert_allclose(OF_POINTS[name](FRAME)(labelled), OF_POINTS[name](ROWS)(plain))


@pytest.mark.parametrize("name", OF_POINTS)
def test_other_columns_are_refused(name):
    with pytest.raises(ValueError, match="'weight' missing; 'waist' unexpected"):
        OF_POINTS[name](FRAME)(FRAME.rename(columns={"weight": "waist"}))


def test_a_series_of_one_feature_holds_points_whatever_its_index():
    heights = FRAME["height"][::-1]
    gaussian, expected = Gaussian.fit(FRAME[["height"]]), stats.norm(*stats.norm.fit(heights))
    assert_allclose(gaussian.pdf(heights), expected.pdf(heights))
    assert Gaussian.fit(FRAME).conditional({0: 170}).names == ("weight",)


@pytest.mark.parametrize("cov", [FRAME.cov(), SWAPPED.cov(), FRAME.cov()[["weight", "height"]]])
def test_a_covariance_is_matched_to_its_mean(cov):
    expected = stats.multivariate_normal(ROWS.mean(axis=0), np.cov(ROWS.T)).pdf(ROWS)
    assert_allclose(Gaussian(FRAME.mean(), cov).pdf(SWAPPED), expected)


def test_the_gaussians_of_several_classes_are_matched_to_each_other():
    first, second = Gaussian.fit(FRAME[:20]), Gaussian.fit(SWAPPED[20:])
    plain = [Gaussian.fit(ROWS[:20]), Gaussian.fit(ROWS[20:])]
    assert_allclose(bt.bayes_error([first, second]), bt.bayes_error(plain))
    assert_allclose(Boundary([plain[0], first])(SWAPPED), 0, atol=1e-12)
    with pytest.raises(ValueError, match="features of class 1 must have the names"):
        bt.bayes_error([first, Gaussian.fit(FRAME.set_axis(["height", "waist"], axis=1))])


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: plot_points(SWAPPED, Y, ax=ax),
        lambda ax: plot_ellipses(Gaussian.fit(SWAPPED), ax=ax),
        lambda ax: plot_regions(NormalBayes().fit(SWAPPED, Y), ax=ax),
    ],
)
def test_columns_are_not_drawn_across_axes_that_have_them_the_other_way(draw):
    with pytest.raises(ValueError, match="the axes show 'weight' against 'height'"):
        draw(plot_points(FRAME, Y, ax=Figure().add_subplot()))


@pytest.mark.parametrize("kind", [NormalBayes, ParzenBayes])
def test_priors_that_are_set_after_fitting_take_effect(kind):
    model, priors = kind().fit(ROWS, Y), {"b": 0.9, "a": 0.1}
    joint = model.predict_proba(ROWS) * [0.1, 0.9]
    expected = joint / joint.sum(axis=1, keepdims=True)
    assert_allclose(model.with_priors(priors).predict_proba(ROWS), expected)
    assert_allclose(model.set_params(priors=priors).predict_proba(ROWS), expected)
