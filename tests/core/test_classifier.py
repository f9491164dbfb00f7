import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax
from scipy.stats import multivariate_normal

from bayes_tutorial import Gaussian, NormalBayes, NotFittedError, zero_one_loss
from bayes_tutorial.datasets import load_iris, load_w1_w2, load_w1_w2_tests
from tests.reference import TEXTBOOK, W1_W2, gaussians_of
from tests.strategies import COVARIANCES, problems, randoms

covariances = st.sampled_from(COVARIANCES)


@pytest.fixture
def model():
    data = load_w1_w2()
    return NormalBayes().fit(data.X, data.y)


@pytest.mark.parametrize("entry", W1_W2["decisions"], ids=lambda entry: str(entry["priors"]))
@pytest.mark.parametrize("name", "abc")
def test_the_original_programs_decisions(model, entry, name):
    decided = model.with_priors(entry["priors"]).predict(load_w1_w2_tests()[name])
    assert decided.tolist() == entry[f"test_{name}"].split()


def test_the_original_programs_estimates_and_mistakes(model):
    data = load_w1_w2()
    for k, (name, gaussian) in enumerate(model.gaussians_.items()):
        assert_allclose(gaussian.mean, W1_W2["means"][k])
        assert_allclose(gaussian.cov, W1_W2["covariances"][k])
        wrong = np.flatnonzero(model.predict(data.X[data.y == name]) != name) + 1
        assert wrong.tolist() == W1_W2["misclassified_training_rows_at_equal_priors"][name]


@pytest.mark.parametrize("covariance", ["shared", "full"])
def test_iris_agrees_with_r(covariance):
    iris, expected = load_iris(), TEXTBOOK["iris"]["expected"][covariance]
    model = NormalBayes(covariance, priors="equal", ddof=1).fit(iris.X, iris.y)
    assert (np.flatnonzero(model.predict(iris.X) != iris.y) + 1).tolist() == expected["wrong_rows"]
    assert_allclose(model.predict_proba(iris.X[70])[0], expected["posterior_row_71"], rtol=1e-9)

    def wrong_when_left_out(row):
        model.fit(np.delete(iris.X, row, axis=0), np.delete(iris.y, row))
        return model.predict(iris.X[row])[0] != iris.y[row]

    wrong = [row + 1 for row in range(len(iris)) if wrong_when_left_out(row)]
    assert wrong == expected["leave_one_out_wrong_rows"]


def test_textbook_missing_features():
    entry = TEXTBOOK["missing_feature"]
    model = NormalBayes.from_gaussians(gaussians_of(entry["inputs"]), entry["inputs"]["priors"])
    assert_allclose(model.predict_proba(entry["inputs"]["points"]), entry["expected"]["posteriors"])


def covariances_by_formula(X, y, covariance, shrinkage, ddof):
    groups = [X[y == label] for label in np.unique(y)]
    own = [np.atleast_2d(np.cov(rows.T, ddof=ddof)) for rows in groups]
    pooled = np.average(own, axis=0, weights=[len(rows) - ddof for rows in groups])
    chosen = {
        "full": own,
        "shared": [pooled] * len(own),
        "diagonal": [np.diag(np.diag(cov)) for cov in own],
        "spherical": [np.diag(pooled).mean() * np.eye(len(pooled))] * len(own),
    }[covariance]
    return [(1 - shrinkage) * cov + shrinkage * np.diag(np.diag(pooled)) for cov in chosen]


@given(problems(), covariances, st.sampled_from([0, 0.1, 0.7, 1]), st.sampled_from([0, 1]))
def test_agrees_with_scipy_on_the_formulas(problem, covariance, shrinkage, ddof):
    X, y, queries = problem
    scores = [
        multivariate_normal(X[y == k].mean(axis=0), cov).logpdf(queries) + np.log(np.mean(y == k))
        for k, cov in enumerate(covariances_by_formula(X, y, covariance, shrinkage, ddof))
    ]
    expected = log_softmax(np.transpose(scores), axis=1)
    model = NormalBayes(covariance, shrinkage=shrinkage, ddof=ddof).fit(X, y)
    assert_allclose(model.predict_log_proba(queries), expected, atol=1e-9)
    assert_allclose(model.predict_proba(queries), np.exp(expected), atol=1e-10)
    assert_array_equal(model.predict(queries), expected.argmax(axis=1))


@given(problems(), covariances, randoms)
def test_offsets_row_order_and_units_do_not_matter(problem, covariance, random):
    X, y, queries = problem
    exponents = random.integers(-100, 100, 1 if covariance == "spherical" else X.shape[1])
    offsets, order = random.normal(size=X.shape[1]) * 1e4, random.permutation(len(y))
    moved = NormalBayes(covariance).fit((X[order] + offsets) * 10.0**exponents, y[order])
    posteriors = moved.predict_proba((queries + offsets) * 10.0**exponents)
    assert_allclose(posteriors.sum(axis=1), 1)
    assert_allclose(posteriors, NormalBayes(covariance).fit(X, y).predict_proba(queries), atol=1e-8)


def test_the_spherical_model_does_depend_on_units():
    data = load_w1_w2()
    plain, stretched = (
        NormalBayes("spherical").fit(X, data.y).predict(X) for X in (data.X, data.X * [100, 1])
    )
    assert (plain != stretched).any()


@given(problems(), covariances)
def test_zero_one_loss_gives_minimum_error(problem, covariance):
    X, y, queries = problem
    model = NormalBayes(covariance).fit(X, y)
    with_loss = model.with_loss(zero_one_loss(len(model.classes_)))
    assert_array_equal(with_loss.predict(queries), model.predict_proba(queries).argmax(axis=1))


@given(problems(), st.sampled_from(["full", "shared", "diagonal"]), randoms)
def test_a_missing_feature_is_like_one_never_measured(problem, covariance, random):
    X, y, queries = problem
    model = NormalBayes(covariance).fit(X, y)
    gaps = random.random(queries.shape) < 0.4
    posteriors = model.predict_proba(np.where(gaps, np.nan, queries))
    for point, seen, found in zip(queries, ~gaps, posteriors, strict=True):
        if seen.any():
            narrow = NormalBayes(covariance).fit(X[:, seen], y)
            assert_allclose(found, narrow.predict_proba([point[seen]])[0], atol=1e-10)
        else:
            assert_allclose(found, np.bincount(y) / len(y))


def test_many_rows_give_what_few_rows_give(model):
    points = np.random.default_rng(0).normal([6, 17], 3, (50_000, 2))
    points[::7, 0] = np.nan
    assert_allclose(model.predict_proba(points)[::997], model.predict_proba(points[::997]))


def test_rows_of_the_loss_are_decisions(model):
    doubtful = [6, 17.2]  # w1 is a little more probable
    assert model.predict(doubtful) == ["w1"]
    assert model.with_loss([[0, 10], [1, 0]]).predict(doubtful) == ["w2"]
    assert model.with_loss([[0, 1], [10, 0]]).predict(doubtful) == ["w1"]


@pytest.mark.parametrize(
    "loss",
    [
        {"w2": {"w1": 1}, "w1": {"w2": 10}},
        {("w1", "w2"): 10, ("w2", "w1"): 1},
        pd.DataFrame([[0, 1], [10, 0]], index=["w2", "w1"], columns=["w2", "w1"]),
    ],
)
def test_loss_by_name(model, loss):
    assert model.with_loss(loss).loss_.tolist() == [[0, 10], [1, 0]]


def test_priors_change_without_refitting_and_leave_the_original_alone(model):
    data = load_w1_w2()
    refitted = NormalBayes(priors=[0.9, 0.1]).fit(data.X, data.y)
    changed = model.with_priors({"w2": 0.1, "w1": 0.9})
    assert_allclose(changed.predict_proba(data.X), refitted.predict_proba(data.X))
    assert model.priors_.tolist() == [0.5, 0.5]


def test_reject_where_the_best_posterior_is_too_low(model):
    X = load_w1_w2().X
    doubtful = model.predict_proba(X).max(axis=1) < 0.8
    assert 0 < doubtful.sum() < len(X)
    expected = np.where(doubtful, None, model.predict(X))
    assert model.predict_or_reject(X, 0.2).tolist() == expected.tolist()


def test_explain_shows_each_step(model):
    steps = model.with_priors([0.9, 0.1]).with_loss([[0, 6], [1, 0]]).explain([7, 18])
    likelihood = [
        multivariate_normal(mean, cov).pdf([7, 18])
        for mean, cov in zip(W1_W2["means"], W1_W2["covariances"], strict=True)
    ]
    joint = np.multiply([0.9, 0.1], likelihood)
    posterior = joint / joint.sum()
    assert_allclose(steps.likelihood, likelihood)
    assert_allclose(steps.posterior, posterior)
    assert_allclose(steps.risk, [6 * posterior[1], posterior[0]])
    assert (posterior.argmax(), steps.decision) == (0, "w2")
    assert f"<td>{posterior[0]:.4f}</td>" in steps._repr_html_()


def test_class_names_stay_text_in_html():
    model = NormalBayes.from_gaussians({"<b>": Gaussian(0, 1), "a&b": Gaussian(1, 1)})
    html = model.explain(0)._repr_html_()
    assert "<b>" not in html
    assert "&lt;b&gt;" in html


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"priors": [0.5, 0.6]}, "sum to 1.1"),
        ({"priors": [np.nan, 1]}, "priors must be finite"),
        ({"priors": {"w1": 0.5, "w3": 0.5}}, "'w3' is not among the classes"),
        ({"priors": {"w1": 1}}, "nothing is given for class 'w2'"),
        ({"loss": [[0, 1, 1], [1, 0, 1]]}, r"shape \(2, 3\).*need shape \(2, 2\)"),
        ({"loss": [[0, np.inf], [1, 0]]}, "loss must be finite"),
        ({"covariance": "tied"}, "covariance must be one of 'full'"),
        ({"shrinkage": 1.5}, "shrinkage must be a number from 0 to 1"),
        ({"ddof": 2}, "ddof must be 0"),
    ],
)
def test_bad_settings(settings, message):
    data = load_w1_w2()
    with pytest.raises(ValueError, match=message):
        NormalBayes(**settings).fit(data.X, data.y)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([[1, 2, 3]], "3 features, but NormalBayes is expecting 2"),
        ([[1]], "1 features, but NormalBayes is expecting 2"),
        ([[1, 2], [3]], "same number of features"),
        ([[1, "tall"]], "'tall', which is not a number, at row 0, column 1"),
        ([[1, 2j]], "real numbers"),
    ],
)
def test_bad_queries(model, X, message):
    with pytest.raises(ValueError, match=message):
        model.predict(X)


@pytest.mark.parametrize("method", ["predict", "predict_proba", "predict_log_proba", "explain"])
def test_an_unfitted_model_says_so(method):
    with pytest.raises(NotFittedError, match="not fitted yet: call fit"):
        getattr(NormalBayes(), method)([[1, 2]])


def test_a_failed_fit_keeps_the_model_as_it_was(model):
    before = model.predict_proba([6, 17])
    with pytest.raises(ValueError, match="too few"):
        model.fit([[0, 1], [1, 0], [2, 2], [3, 5]], list("aabb"))
    assert_array_equal(model.predict_proba([6, 17]), before)


def test_priors_by_position_beside_an_unsorted_dict_are_refused():
    with pytest.raises(ValueError, match="by class name"):
        NormalBayes.from_gaussians({"well": Gaussian(0, 1), "ill": Gaussian(2, 1)}, [0.9, 0.1])
