"""The table of features and priors, and its ROC curves, against SciPy and scikit-learn."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from tests.commands.test_classify import CLASSIC, TRAINING, TRUTH, answer, report, run
from tests.files.people import TEST, TRAIN, labels, posteriors, text, values, write

FEMALE = [0.1, 0.25, 0.5, 0.75, 0.9]
MODELS = [{"columns": [0]}, {"columns": [1]}, {}, {"shape": np.diag}]


def wrong(male, truth):
    return int(np.sum(np.where(np.array(male) > 0.5, "m", "f") != np.array(truth)))


def save(name, X, y):
    pd.DataFrame(X).add_prefix("x").assign(kind=[f"k{k}" for k in y]).to_csv(name, index=False)


@pytest.mark.parametrize("options", ["", "--priors m=0.9,f=0.1 --loss f:m=6 --reject-cost 0.2"])
def test_each_model_under_each_prior(options):
    table, printed = answer(f"{CLASSIC} {options}")["lab_table"], report(f"{CLASSIC} {options}")
    np.testing.assert_allclose(table["priors"], [[p, 1 - p] for p in FEMALE])
    names = ["column 1 alone", "column 2 alone", "together", "together, ρ = 0"]
    for model, settings, name in zip(table["models"], MODELS, names, strict=True):
        males = [posteriors(TRAIN, values(TEST), [p, 1 - p], **settings)[:, 1] for p in FEMALE]
        errors = [wrong(male, TRUTH) for male in males]
        area = roc_auc_score(TRUTH == "m", males[2])
        (curve,) = model["roc"]
        assert (model["errors"], curve["positive"]) == (errors, "m")
        assert curve["area"] == pytest.approx(area)
        expected = roc_curve(TRUTH == "m", males[2], drop_intermediate=False)[:2]
        np.testing.assert_allclose([curve["false_alarm"], curve["detection"]], expected)
        assert f"{name} {' '.join(f'{e / 20:.1%}' for e in errors)} {area:.3f}\n" in printed
    assert ("In this table every mistake costs 1" in printed) == bool(options)


@pytest.mark.parametrize("options", ["", "--test test.txt", "--point 170,60"])
def test_without_test_labels_each_training_row_is_left_out_in_turn(options):
    write({"test.txt": text(TEST, "{h} {w}")})
    table = answer(f"{TRAINING} {options}")["lab_table"]
    assert (table["cross_validated"], table["rows"]) == (True, 44)
    for model, settings in zip(table["models"], MODELS, strict=True):
        male = [
            posteriors(TRAIN[:k] + TRAIN[k + 1 :], values(TRAIN), [3, 1], **settings)[k, 1]
            for k in range(44)
        ]
        assert model["errors"][3] == wrong(male, labels(TRAIN))


def test_unlabelled_rows_are_not_counted_and_a_missing_value_leaves_the_prior():
    write({"test.txt": text([*TEST, (170, 60, "?"), ("NA", 60, "m")])})
    table = answer(CLASSIC)["lab_table"]
    by_height = [posteriors(TRAIN, values(TEST), [p, 1 - p], [0])[:, 1] for p in (0.1, 0.9)]
    expected = [wrong(by_height[0], TRUTH), wrong(by_height[1], TRUTH) + 1]
    assert (table["rows"], table["models"][0]["errors"][::4]) == (21, expected)


def test_many_rows_keep_the_exact_area_with_few_points():
    y = np.arange(3000) % 2
    save("many.csv", X := np.random.default_rng(0).normal(size=(3000, 1)) + y[:, None], y)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    scores = cross_val_predict(
        QuadraticDiscriminantAnalysis(), X, y, cv=folds, method="predict_proba"
    )
    (model,) = answer("--train many.csv")["lab_table"]["models"]
    (curve,) = model["roc"]
    assert curve["area"] == pytest.approx(roc_auc_score(y, scores[:, 1]))
    assert len(curve["detection"]) <= 501
    drawn_area = np.trapezoid(curve["detection"], curve["false_alarm"])
    assert drawn_area == pytest.approx(curve["area"], abs=1e-3)


def test_three_classes_are_each_favoured_and_each_detected():
    X, y = load_iris(return_X_y=True)
    save("train.csv", X[::2], y[::2])
    save("test.csv", X[1::2], y[1::2])
    table = answer("--train train.csv --test test.csv --roc roc.png")["lab_table"]
    assert table["priors"][2] == [0.125, 0.75, 0.125]
    peers = [
        QuadraticDiscriminantAnalysis(priors=p).fit(X[::2, :1], y[::2]) for p in table["priors"]
    ]
    alone, points, truth = table["models"][0], X[1::2, :1], y[1::2]
    assert alone["errors"] == [np.sum(peer.predict(points) != truth) for peer in peers]
    areas = roc_auc_score(truth, peers[0].predict_proba(points), multi_class="ovr", average=None)
    np.testing.assert_allclose([curve["area"] for curve in alone["roc"]], areas)


def test_of_many_features_the_first_are_tried_alone():
    save("wine.csv", *load_wine(return_X_y=True))
    printed = report("--train wine.csv --test wine.csv")
    assert printed.count(" alone ") == 8
    assert "Not tried alone: 'x8', 'x9', 'x10' and 2 more. Choose some with --features." in printed


def test_one_class_in_the_test_gives_errors_but_no_curve():
    write({"test.txt": text(TEST[:12])})
    assert answer(CLASSIC)["lab_table"]["models"][0]["roc"] == []
    assert "AUC" not in report(CLASSIC)
    assert "no ROC curve" in run(f"{CLASSIC} --roc a.png --plot b.png --out c.csv").stderr
    assert not any(Path(name).exists() for name in ("a.png", "b.png", "c.csv"))
