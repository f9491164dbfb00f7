"""``classify_files`` does in Python what ``classify`` does in a terminal."""

import json
import os
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from bayes_tutorial.commands.classify import classify_files
from tests.commands.test_classify import CLASSIC, TRAINING, TRUTH, answer, run
from tests.files.people import MEN, TEST, TRAIN, posteriors, text, values, write

FILES = {"m": "man.TXT", "f": "woman.TXT"}
EXPECTED = posteriors(TRAIN, values(TEST))
ERRORS = np.sum(np.where(EXPECTED[:, 1] > 0.5, "m", "f") != TRUTH)


def test_the_report_is_the_commands():
    result = classify_files(FILES, "test.txt")
    printed = [line.rstrip() for line in run(CLASSIC).stdout.splitlines()]
    assert repr(result).splitlines() == printed
    assert json.loads(json.dumps(result.to_dict())) == answer(CLASSIC)
    assert f"Error: {ERRORS} of 20 wrong" in result._repr_html_()
    np.testing.assert_allclose(result.model.predict_proba(result.test.X), EXPECTED)
    np.testing.assert_allclose(result.to_frame()["P(m)"], EXPECTED[:, 1])


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ({"priors": {"M": 0.2, "f": 0.8}}, "--priors m=0.2,f=0.8"),
        ({"priors": pd.Series({"m": 0.2, "f": 0.8})}, "--priors m=0.2,f=0.8"),
        ({"loss": {("F", "M"): 6}}, "--loss f:m=6"),
        ({"loss": {"f": {"m": 6}}}, "--loss f:m=6"),
        ({"loss": pd.DataFrame([[0, 1], [6, 0]], ["m", "f"], ["m", "f"])}, "--loss f:m=6"),
        ({"points": [170, 60]}, "--point 170,60"),
        ({"points": np.array([[170, np.nan], [160, 50]])}, "--point 170,NA --point 160,50"),
        ({"points": [{"column 2": 60, "column 1": 170}]}, "--point 170,60"),
        ({"points": [170, 160], "features": 1}, "--features 1 --point 170 --point 160"),
        ({"covariance": "shared", "ddof": 1}, "--covariance shared --ddof 1"),
    ],
)
def test_python_values_mean_what_the_options_mean(arguments, options):
    result = classify_files(FILES, **arguments).to_dict()
    assert json.loads(json.dumps(result)) == answer(f"{TRAINING} {options}")


def test_a_spreadsheet_with_other_labels_and_weight_first(monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Path("data").mkdir()
    sheet = "weight,height,sex\n" + text(TRAIN, "{w},{h},{s}").upper()
    write({"data/all.csv": sheet, "data/new.csv": "height weight sex\n" + text(TEST)})
    for result in [
        classify_files("all.csv", "new.csv", folder="~/data"),
        classify_files("~/data/all.csv", [Path("~/data/new.csv")], out="~/data/out.csv"),
    ]:
        np.testing.assert_allclose(result.to_dict()["posteriors"], EXPECTED)
        assert result.to_dict()["errors"] == ERRORS
    assert Path("data/out.csv").exists()


def test_a_test_file_for_each_class_keeps_its_names():
    write({"a.txt": text(TEST[:12], "p{n} {h} {w}"), "b.txt": text(TEST[12:], "{h} {w}")})
    result = classify_files(FILES, {"M": "a.txt", "F": "b.txt"})
    assert result.to_dict()["errors"] == ERRORS
    assert answer(f"{TRAINING} --test m=a.txt --test f=b.txt")["errors"] == ERRORS
    frame = result.to_frame()
    assert frame.iloc[11, :3].tolist() == ["a.txt", 12, "p12"]
    assert frame["truth"].tolist() == TRUTH.tolist()


@pytest.mark.parametrize(
    ("men", "arguments", "options", "in_python", "in_a_terminal"),
    [
        (MEN[:2], {}, "", "shrinkage=0.1", "--shrinkage 0.1"),
        ([*MEN, (170, -999, "m")], {}, "", "trust_values=True", "--trust-values"),
        ([(n, 60 + n % 7, "m") for n in range(20)], {}, "", "features=[2]", "--features 2"),
        (MEN, {"out": "class.csv"}, "--out class.csv", "force=True", "--force"),
        (MEN, {"priors": [0.3, 0.7]}, "--priors 0.3,0.7", "priors={'f': …", "--priors f=…"),
        (MEN, {"loss": [1]}, "--loss 1", "loss={('f', 'm'): 6}", "--loss f:m=6"),
    ],
)
def test_a_remedy_is_in_the_users_own_terms(men, arguments, options, in_python, in_a_terminal):
    write({"man.TXT": text(men, "{h} {w}")})
    assert in_a_terminal in run(f"{CLASSIC} {options}").stderr
    with pytest.raises(ValueError) as refusal:  # noqa: PT011
        classify_files(FILES, "test.txt", **arguments)
    assert in_python in str(refusal.value)
    assert "--" not in str(refusal.value)


def test_trusted_values_are_used_with_a_warning():
    write({"test.txt": text([(h, round(2.2 * w), s) for h, w, s in TEST])})
    assert "far from every class" in answer(f"{CLASSIC} --trust-values")["warnings"][0]
    assert len(classify_files(FILES, "test.txt", trust_values=True).test.X) == 20


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"train": FILES, "folder": "nowhere"}, "there is no folder .*nowhere"),
        ({"train": pd.DataFrame(values(TRAIN))}, "give a file's name"),
        ({"train": ("man.TXT", "woman.TXT")}, "give a file for each class, as in {'m'"),
        ({"train": {"a": "man.TXT", "b": "woman.TXT"}, "test": "test.txt"}, "the classes are 'a'"),
        ({"train": FILES, "test": "test.txt", "points": [1, 2]}, "either test=… or points=…"),
        ({"train": FILES, "covariance": "ful"}, "covariance must be one of"),
    ],
)
def test_a_mistaken_call_gets_a_message_and_keeps_the_folder(arguments, message):
    before = os.getcwd()
    with pytest.raises(ValueError, match=message):
        classify_files(**arguments)
    assert os.getcwd() == before


def test_users_text_is_not_html():
    write({"odd.csv": "<i>h,w,sex\n" + text(TRAIN, "{h},{w},{s}").replace("m", "<script>")})
    page = classify_files("odd.csv")._repr_html_()
    assert "<script>" not in page
    assert "<i>" not in page
    assert "decide &lt;script&gt;" in page


def test_the_curves_that_are_drawn_are_those_that_are_listed():
    result = classify_files(FILES, "test.txt")
    ax, models = result.plot_roc(), result.to_dict()["lab_table"]["models"]
    for line, model in zip(ax.lines[1:], models, strict=True):
        (curve,) = model["roc"]
        assert line.get_xydata().T.tolist() == [curve["false_alarm"], curve["detection"]]
    assert result.plot_regions().get_xlabel() == "column 1"
    plt.close("all")
