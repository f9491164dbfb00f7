import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.base import clone, is_classifier
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from bayes_tutorial import NormalBayes
from bayes_tutorial.datasets import load_iris
from tests.strategies import problems

PEERS = {
    "full": QuadraticDiscriminantAnalysis(),
    "shared": LinearDiscriminantAnalysis(solver="lsqr"),
    "diagonal": GaussianNB(var_smoothing=0),
}
IRIS = load_iris()


@pytest.mark.parametrize("covariance", PEERS)
@given(problems())
def test_agrees_with_its_peer(covariance, problem):
    X, y, queries = problem
    expected = clone(PEERS[covariance]).fit(X, y).predict_proba(queries)
    assert_allclose(NormalBayes(covariance).fit(X, y).predict_proba(queries), expected, atol=1e-9)


def test_clone_keeps_the_settings_and_forgets_the_fit():
    model = NormalBayes("shared", {"a": 0.25, "b": 0.75}, shrinkage=0.2).fit(range(4), list("aabb"))
    copy = clone(model)
    assert is_classifier(copy)
    assert copy.get_params() == model.get_params()
    assert not hasattr(copy, "classes_")


@pytest.mark.parametrize("scoring", [None, "neg_log_loss", "roc_auc_ovr"])
def test_cross_validation_of_a_pipeline(scoring):
    ours, theirs = (
        cross_val_score(make_pipeline(StandardScaler(), model), IRIS.X, IRIS.y, scoring=scoring)
        for model in (NormalBayes("diagonal"), PEERS["diagonal"])
    )
    assert_allclose(ours, theirs)


def test_grid_search():
    search = GridSearchCV(NormalBayes(), {"covariance": list(PEERS)}).fit(IRIS.X, IRIS.y)
    expected = [cross_val_score(peer, IRIS.X, IRIS.y).mean() for peer in PEERS.values()]
    assert_allclose(search.cv_results_["mean_test_score"], expected)


def test_a_data_frame_is_matched_by_name_even_after_pickling():
    frame = pd.DataFrame(IRIS.X, columns=IRIS.feature_names)
    model = pickle.loads(pickle.dumps(NormalBayes().fit(frame, pd.Series(IRIS.y))))
    expected = NormalBayes().fit(IRIS.X, IRIS.y).predict_proba(IRIS.X)
    assert tuple(model.feature_names_in_) == IRIS.feature_names
    assert_allclose(model.predict_proba(frame.iloc[:, ::-1]), expected)
    assert_allclose(model.predict_proba(frame.iloc[70, ::-1]), expected[70:71])


def test_pandas_own_missing_marker_is_a_missing_feature():
    frame = pd.DataFrame(IRIS.X, columns=IRIS.feature_names).astype("Float64")
    model = NormalBayes().fit(frame, pd.Categorical(IRIS.y))
    frame.iloc[70, 2] = pd.NA
    expected = model.predict_proba(np.where([1, 1, 0, 1], IRIS.X[70], np.nan))
    assert_allclose(model.predict_proba(frame)[70:71], expected)
