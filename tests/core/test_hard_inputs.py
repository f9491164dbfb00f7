"""The inputs that break Gaussian classifiers: the reference cases, then more of each kind."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from bayes_tutorial import NormalBayes
from bayes_tutorial.datasets import load_breast_cancer, load_iris
from tests.exact import exact_posteriors
from tests.reference import HARD_INPUTS
from tests.strategies import COVARIANCES, problems, randoms

ANSWERED = [case for case in HARD_INPUTS if case["expected"] != "refusal"]
REFUSED = [case for case in HARD_INPUTS if case["expected"] == "refusal"]

FACTS = (
    r"(?:row|column|class) (?:\d+|'\w+')|columns \d and \d|\d+ (?:rows|features|classes|prior)"
    r"|'\w+' (?:missing|unexpected)|constant|linear\w*|leak|too few|one row|one class|negative"
    r"|sum to [\d.]*\d|missing (?:value|label)|infinite|int and str"
)


def table(rows, columns, dtype=float):
    values = np.array(rows, dtype=float).astype(dtype)
    return pd.DataFrame(values, columns=columns) if columns else values


def fitted(case):
    model = NormalBayes(case["covariance"], case.get("priors"), case.get("loss"))
    return model.fit(table(case["X"], case.get("columns"), case.get("dtype", float)), case["y"])


def query(case):
    return table(case["query"], case.get("query_columns"))


@pytest.mark.parametrize("case", ANSWERED, ids=lambda case: case["id"])
def test_reference_posteriors_and_decisions(case):
    model = fitted(case)
    assert model.classes_.tolist() == case["classes"]
    assert_allclose(model.predict_proba(query(case)), case["expected"], atol=case["atol"], rtol=0)
    assert not np.isnan(model.predict_log_proba(query(case))).any()
    if "expected_decision" in case:
        assert model.predict(query(case)).tolist() == case["expected_decision"]


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: case["id"])
def test_reference_refusals_name_their_cause(case):
    facts = re.findall(FACTS, case["cause"])
    assert facts
    step = fitted(case).predict if case["refusal_at"] == "predict" else lambda _: fitted(case)
    with pytest.raises(ValueError) as refusal:  # noqa: PT011
        step(query(case))
    message = str(refusal.value)
    assert [fact for fact in facts if fact.removeprefix("column '") not in message] == []


@pytest.mark.parametrize(
    "case", [case for case in REFUSED if case["kind"] == "singular"], ids=lambda case: case["id"]
)
def test_the_remedy_for_a_singular_covariance_works(case):
    with pytest.raises(ValueError, match=r"shrinkage=0\.1"):
        fitted(case)
    model = NormalBayes(case["covariance"], shrinkage=0.1).fit(case["X"], case["y"])
    assert_allclose(model.predict_proba(query(case)).sum(axis=1), 1)


def test_iris_in_metres_gives_what_centimetres_give():
    iris = load_iris()
    in_metres = NormalBayes().fit(iris.X / 100, iris.y).predict_proba(iris.X / 100)
    assert_allclose(in_metres, exact_posteriors(iris.X, iris.y, iris.X), atol=1e-10)


def test_breast_cancer_fits_with_a_full_covariance():
    cells = load_breast_cancer()
    model = NormalBayes().fit(cells.X, cells.y)
    doubtful = cells.X[np.argsort(model.predict_proba(cells.X).max(axis=1))[:5]]
    expected = exact_posteriors(cells.X, cells.y, doubtful)
    assert_allclose(model.predict_proba(doubtful), expected, atol=1e-8)


@pytest.mark.parametrize("closeness", [1e-4, 1e-6, 1e-8])
def test_the_signal_may_lie_between_nearly_equal_columns(closeness):
    random, y = np.random.default_rng(1), np.repeat([0, 1], 20)
    first = random.normal(size=40)
    X = np.column_stack([first, first + closeness * (random.normal(size=40) + y)])
    posteriors = NormalBayes().fit(X, y).predict_proba(X)
    assert_allclose(posteriors, exact_posteriors(X, y, X), atol=1e-14 / closeness)


@pytest.mark.parametrize("offset", [1e6, 1.7e9, 1.7e12])
def test_a_timestamp_for_a_column(offset):
    random, y = np.random.default_rng(2), np.repeat([0, 1], 20)
    X = random.normal(size=(40, 2)) + y[:, None] + [offset, 0]
    assert_allclose(NormalBayes().fit(X, y).predict_proba(X), exact_posteriors(X, y, X), atol=1e-9)


@given(problems(), randoms, st.sampled_from(["full", "shared"]))
def test_redundant_columns_change_nothing(problem, random, covariance):
    X, y, queries = problem
    dim = X.shape[1]
    mixing = np.hstack([np.eye(dim), random.normal(size=(dim, 2)), np.zeros((dim, 1))])
    mixing = random.permutation(mixing, axis=1) * 10.0 ** random.integers(-6, 7, dim + 3)
    offsets = random.normal(size=dim + 3) * abs(mixing).max(axis=0, initial=1e-6)
    wide = NormalBayes(covariance).fit(X @ mixing + offsets, y)
    expected = NormalBayes(covariance).fit(X, y).predict_proba(queries)
    assert_allclose(wide.predict_proba(queries @ mixing + offsets), expected, atol=1e-7)
    assert sorted(wide.ignored_columns_.values()) == ["constant", "redundant", "redundant"]


@pytest.mark.parametrize("covariance", ["full", "shared"])
def test_one_hot_columns_and_a_query_that_is_not_one_hot(covariance):
    random, y = np.random.default_rng(3), np.repeat([0, 1], 30)
    X = np.column_stack([random.normal(size=60) + y, np.eye(3)[np.arange(60) % 3]])
    model = NormalBayes(covariance).fit(X, y)
    expected = NormalBayes(covariance).fit(X[:, :3], y).predict_proba(X[:, :3])
    assert_allclose(model.predict_proba(X), expected, atol=1e-10)
    queries = np.array([[0, 1, 0, 0], [0, 1, 1, 0], [0.5, 0, 0, 0]])
    limit = exact_posteriors(X, y, queries, covariance, shrinkage=1e-20)
    assert_allclose(model.predict_proba(queries), limit, atol=1e-10)


@settings(max_examples=20)
@given(randoms, st.sampled_from(["full", "shared"]), st.sampled_from([0, 2.0**20]))
def test_off_the_hull_the_posterior_is_the_limit_of_small_shrinkage(random, covariance, offset):
    y = np.arange(36) % 3
    mixing = np.hstack([np.eye(2), random.integers(1, 4, (2, 2))]) * 2.0 ** random.integers(0, 9, 4)
    X = (random.integers(-9, 9, (36, 2)) + 3 * y[:, None]) @ mixing + [offset, 0, 0, 0]
    queries = X[:6] + (random.normal(size=(6, 4)) * X.std(axis=0)).round()
    model = NormalBayes(covariance).fit(X, y)
    for present in ([0, 1, 2, 3], [0, 2, 3], [1, 3]):
        limit = exact_posteriors(X[:, present], y, queries[:, present], covariance, 1e-20)
        with_gaps = np.where(np.isin(range(4), present), queries, np.nan)
        assert_allclose(model.predict_proba(with_gaps), limit, atol=1e-9)


@pytest.mark.parametrize("covariance", ["full", "shared"])
def test_a_timestamp_beside_the_time_elapsed(covariance):
    y = np.arange(36) % 3
    X = np.random.default_rng(5).integers(-9, 9, (36, 2)) + 3.0 * y[:, None]
    stamped = np.column_stack([X, X[:, 0] + 1.7e12])
    found = NormalBayes(covariance).fit(stamped, y).predict_proba(stamped)
    assert_allclose(found, exact_posteriors(X, y, X, covariance), atol=1e-9)


def test_the_two_values_of_a_copied_column_are_averaged():
    iris = load_iris()
    steps = NormalBayes().fit(iris.X[:, [0, 1, 0]], iris.y).explain([5.0, 3.0, 7.0])
    expected = NormalBayes().fit(iris.X[:, :2], iris.y).explain([6.0, 3.0])
    assert_allclose([steps.posterior, steps.likelihood], [expected.posterior, expected.likelihood])


def test_a_copy_stands_in_for_its_missing_original():
    iris = load_iris()
    model = NormalBayes().fit(iris.X[:, [0, 1, 0]], iris.y)
    expected = NormalBayes().fit(iris.X[:, :2], iris.y).predict_proba([6.0, 3.0])
    assert_allclose(model.predict_proba([np.nan, 3.0, 6.0]), expected)


@given(problems(), st.sampled_from(COVARIANCES), st.integers(3, 290))
def test_far_queries_are_never_nan(problem, covariance, exponent):
    X, y, queries = problem
    model = NormalBayes(covariance).fit(X, y)
    assert_allclose(model.predict_proba(queries * 10.0**exponent).sum(axis=1), 1)


@given(problems(), st.sampled_from(COVARIANCES), st.integers(20, 290))
def test_far_along_a_ray_the_class_no_longer_changes(problem, covariance, exponent):
    X, y, queries = problem
    model = NormalBayes(covariance).fit(X, y)
    assert_array_equal(model.predict(queries * 10.0**exponent), model.predict(queries * 1e12))


@pytest.mark.parametrize("dtype", ["uint8", "int8", "int16", "float16", "float32", "bool"])
@pytest.mark.parametrize("covariance", COVARIANCES)
def test_narrow_types_are_computed_in_double(dtype, covariance):
    y = np.repeat([0, 1], 30)
    X = np.random.default_rng(4).integers(0, 2 if dtype == "bool" else 127, (60, 3))
    expected = NormalBayes(covariance).fit(X.astype(float), y).predict_proba(X)
    narrow = X.astype(dtype)
    assert_allclose(NormalBayes(covariance).fit(narrow, y).predict_proba(narrow), expected)
