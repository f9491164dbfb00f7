"""``bayes-tutorial classify``, against SciPy and counting by hand."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import binomtest
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from bayes_tutorial.commands import main
from bayes_tutorial.files.limits import LIMITS
from tests.files.people import MEN, TEST, TRAIN, labels, posteriors, text, values, write

TRAINING = "--train m=man.TXT --train f=woman.TXT"
CLASSIC = f"{TRAINING} --test test.txt"
TRUTH = np.array(labels(TEST))


def run(options):
    return CliRunner().invoke(main, ["classify", *shlex.split(options)], catch_exceptions=False)


def report(options):
    result = run(options)
    assert (result.exit_code, result.stderr) == (0, "")
    return re.sub(" +", " ", result.stdout)


def answer(options):
    return json.loads(report(f"{options} --json"))


def in_a_process(program, *arguments, **environment):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


@pytest.mark.parametrize(
    ("options", "reference"),
    [
        ("", {}),
        ("--priors equal", {"priors": [1, 1]}),
        ("--priors m=0.2 --priors f=0.8", {"priors": [4, 1]}),
        ("--priors equal --priors equal", {"priors": [1, 1]}),
        ("--priors 0.5,0.5", {"priors": [1, 1]}),
        ("--priors M=1/5,f=0.8", {"priors": [4, 1]}),
        ("--covariance diagonal", {"shape": np.diag}),
        ("--ddof 1", {"ddof": 1}),
        ("--features 2", {"columns": [1]}),
        ("--features 2,1", {}),
    ],
)
def test_posteriors_decisions_and_errors(options, reference):
    expected = posteriors(TRAIN, values(TEST), **reference)
    decided = np.where(expected[:, 1] > 0.5, "m", "f")
    result = answer(f"{CLASSIC} {options}")
    np.testing.assert_allclose(result["posteriors"], expected, rtol=1e-9)
    assert (result["classes"], result["predictions"]) == (["f", "m"], decided.tolist())
    assert result["errors"] == np.sum(decided != TRUTH)


@pytest.mark.parametrize(
    "options",
    [f"{TRAINING} --loss f:m=6", "--train f=woman.TXT --train m=man.TXT --loss '0,6;1,0'"],
)
def test_a_loss_and_a_reject_cost(options):
    female, male = posteriors(TRAIN, values(TEST)).T
    choice = np.argmin([6 * male, female, np.full(20, 0.4)], axis=0)
    counts = [[int(np.sum((choice == i) & (sex == TRUTH))) for sex in "fm"] for i in range(3)]
    assert sum(counts[2]) > 0
    result = answer(f"{options} --test test.txt --reject-cost 0.4")
    assert result["predictions"] == [["f", "m", None][k] for k in choice]
    assert [*result["confusion"], result["rejected"]] == counts
    assert result["errors"] == counts[0][1] + counts[1][0]
    assert result["risk"] == pytest.approx(
        (6 * counts[0][1] + counts[1][0] + 0.4 * sum(counts[2])) / 20
    )


def test_rejecting_everything():
    result = answer(f"{CLASSIC} --reject-cost 0")
    assert (result["predictions"], result["errors"], result["risk"]) == ([None] * 20, 0, 0)
    assert "every row was rejected" in report(f"{CLASSIC} --reject-cost 0")


def test_the_report():
    expected, men = posteriors(TRAIN, values(TEST), [1, 1]), np.array(values(MEN))
    decided = np.where(expected[:, 1] > 0.5, "m", "f")
    errors = int(np.sum(decided != TRUTH))
    low, high = binomtest(errors, 20).proportion_ci(method="wilson")
    said_f = [np.sum((decided == "f") & (sex == TRUTH)) for sex in "fm"]
    printed = report(f"{CLASSIC} --priors equal")
    for pattern in [
        r"man.TXT \(utf-8, spaces\): 24 rows of class 'm'",
        r"priors are equal.*prior 0.5000 0.5000",
        rf"μ column 1 \S+ {men[:, 0].mean():.2f}\n",
        rf"σ column 2 \S+ {men[:, 1].std():#.5g}\n",
        rf"ρ column 1, column 2 \S+ {np.corrcoef(men.T)[0, 1]:.3f}\n",
        rf"line 20 \S+ \S+ {expected[-1, 0]:.4f} {expected[-1, 1]:.4f} {decided[-1]} f",
        rf"truly f truly m\n[ ─]+\n decide f {said_f[0]} {said_f[1]}\n",
        rf"{errors} of 20 wrong, {errors / 20:.1%} \(95% interval {low:.1%} to {high:.1%}\)",
        rf"Risk: {errors / 20:.4f}",
    ]:
        assert re.search(pattern, printed, re.DOTALL), pattern
    assert printed.count(" wrong\n") == errors > 0


def test_without_labels_there_is_no_count_of_errors():
    write({"test.txt": text(TEST, "{h} {w}")})
    assert answer(CLASSIC)["errors"] is None
    assert f"costs {posteriors(TRAIN, values(TEST)).min(axis=1).mean():.4f}" in report(CLASSIC)


def test_without_a_test_file_each_row_is_left_out_in_turn():
    held_out = [posteriors(TRAIN[:k] + TRAIN[k + 1 :], values(TRAIN))[k] for k in range(44)]
    errors = np.sum(np.where(np.array(held_out)[:, 1] > 0.5, "m", "f") != labels(TRAIN))
    result = answer(TRAINING)
    np.testing.assert_allclose(result["cross_validation"]["posteriors"], held_out, rtol=1e-9)
    assert (result["errors"], result["cross_validation"]["errors"]) == (None, errors)
    assert re.search(f"leave-one-out cross-validation.*{errors} of 44", report(TRAINING), re.DOTALL)


def test_a_large_table_gets_ten_folds_and_a_short_report():
    y = np.tile(["f", "m"], 400)
    X = np.random.default_rng(0).normal(size=(800, 2)) + (y == "m")[:, None]
    pd.DataFrame(X, columns=["a", "b"]).assign(sex=y).to_csv("many.csv", index=False)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    errors = np.sum(cross_val_predict(QuadraticDiscriminantAnalysis(), X, y, cv=folds) != y)
    printed = report("--train many.csv --out all.csv")
    assert re.search(f"780 more rows.*10-fold.*{errors} of 800", printed, re.DOTALL)
    assert len(printed.splitlines()) < 70
    assert len(pd.read_csv("all.csv")) == 800


def test_points_with_a_missing_value():
    result = answer("--train class.csv --features HEIGHT，weight --point 170,60 --point 170,NA")
    expected = [posteriors(TRAIN, [[170, 60]], columns=columns)[0] for columns in ([0, 1], [0])]
    np.testing.assert_allclose(result["posteriors"], expected, rtol=1e-9)
    assert (result["errors"], result["cross_validation"]["folds"]) == (None, 44)


def test_too_few_rows_to_cross_validate_still_decide_a_point():
    write({"man.TXT": text(MEN[:3], "{h} {w}")})
    assert "Cannot cross-validate" in run(TRAINING).stderr
    result = answer(f"{TRAINING} --point 170,60")
    np.testing.assert_allclose(
        result["posteriors"], posteriors(TRAIN[:3] + TRAIN[24:], [[170, 60]])
    )
    assert "Cannot cross-validate" in result["warnings"][0]


def test_the_advice_for_a_singular_covariance_works():
    write({"man.TXT": text(MEN[:2], "{h} {w}")})
    assert (
        "class 'm' has 2 rows, too few for 2 features. Fit with --shrinkage 0.1"
        in run(CLASSIC).stderr
    )
    assert len(answer(f"{CLASSIC} --shrinkage 0.1")["predictions"]) == 20


def test_a_row_that_the_core_refuses_is_named_by_its_line():
    tiny = [(h / 1e9, w, s) for h, w, s in TRAIN]
    write({"tiny.txt": text(tiny), "test.txt": text(tiny[:9]) + "1e308 60 m\n"})
    refusal = run("--train tiny.txt --test test.txt").stderr
    assert "test.txt, line 10: this row is too far from every class" in refusal


def test_overlap_is_warned_of_in_both_forms():
    write({"test.txt": text(TEST + TRAIN[:2])})
    (warning,) = answer(CLASSIC)["warnings"]
    assert "2 of the 22 rows of test.txt also occur in the training data" in warning
    assert warning in report(CLASSIC)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--test nowhere.txt", "cannot read nowhere.txt"),
        ("--test test.txt --point 170,60", "give either --test or --point"),
        ("--test test.txt --test ./test.txt", "./test.txt is given twice"),
        ("--test x=test.txt", "test.txt: 'x' is not among the classes 'f' and 'm'"),
        ("--test m=test.txt", "line 13: column 3 says 'f', but the file was given as class 'm'"),
        ("--priors equal --priors m=0.9,f=0.1", "--priors takes one value, but was given both"),
        ("--loss '0,1;1,0' --loss f:m=2", "--loss takes one value"),
        ("--label 1 --label 2", "--label takes one value"),
        ("--covariance full --covariance shared", "--covariance takes one value"),
        ("--reject-cost 0.1 --reject-cost 0.2", "--reject-cost takes one value"),
        ("--shrinkage 0.1 --shrinkage 0.2", "--shrinkage takes one value"),
        ("--ddof 0 --ddof 1", "--ddof takes one value"),
        ("--out a.csv --out b.csv", "--out takes one value"),
        ("--plot a.png --plot b.png", "--plot takes one value"),
        ("--roc a.png --roc b.png", "--roc takes one value"),
        ("--roc a.png --plot a.png", "--plot and --roc both name a.png"),
        ("--roc old.png", "old.png exists already"),
        ("--test .", "cannot read ."),
        ("--train x=man.TXT", "man.TXT is given twice"),
        ("--train =test.txt", "has no name"),
        ("--point 170", "point 1 has 1 value, but needs one for each feature"),
        ("--point 17O,60", "--point: '17O' is not a number"),
        ("--point 1.7,60", "point 1: 1.7 for 'column 1' is far from every class"),
        ("--priors 0.3,0.7", "Give them by name"),
        ("--priors m=0.3", "nothing is given for class 'f'"),
        ("--priors m=0.3,f=0.3", "0.6"),
        ("--priors m=0.3,x=0.7", "'x' is not among the classes"),
        ("--priors m=0.3,M=0.7", "gives 'm' twice"),
        ("--priors m=", "write CLASS=PRIOR"),
        ("--loss '0,6;1,0'", "Give them by name"),
        ("--loss 0,6,1", "needs a row for each decision"),
        ("--loss f:x=2", "'f:x' is not DECIDED:TRUTH"),
        ("--loss f:m=nan", "'nan' is not a number"),
        ("--reject-cost -1", "the reject cost must be"),
        ("--out man.TXT --force", "man.TXT is one of the input files"),
        ("--out link.csv --force", "link.csv is one of the input files"),
        ("--out class.csv", "class.csv exists already"),
        ("--out new.csv --plot old.png", "old.png exists already"),
        ("--out new.xls", "the name must end in .csv"),
        ("--plot new.doc", "the name must end in .png"),
        ("--out nowhere/new.csv", "there is no folder nowhere"),
    ],
)
def test_bad_input_gets_one_message_and_changes_no_file(options, message):
    write({"old.png": "mine"})
    os.link("woman.TXT", "link.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run(f"{TRAINING} {options}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.fullmatch(f"Error: .*{re.escape(message)}.*\n", result.stderr)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_names_may_hold_an_equals_sign():
    Path("man.TXT").rename("n=24.txt")
    assert answer("--train '>=170=n=24.txt' --train f=woman.TXT")["classes"] == [">=170", "f"]


def test_predictions_are_written_beside_the_names_and_labels_stay_text():
    write({"test.txt": "name,h,w\n" + text(TEST, "@p{n},{h},{w}"), "out.csv": "old"})
    options = "--train =1+1=man.TXT --train 007=woman.TXT --test test.txt --force --out"
    male = posteriors(TRAIN, values(TEST))[:, 1]
    report(f"{options} out.csv")
    written = pd.read_csv("out.csv", dtype={"decision": str})
    assert written["decision"].tolist() == np.where(male > 0.5, "'=1+1", "007").tolist()
    assert written.iloc[0, :4].tolist() == [2, "'@p1", *TEST[0][:2]]
    np.testing.assert_allclose(written["P(=1+1)"], male)
    report(f"{options} out.xlsx")
    cells = openpyxl.load_workbook("out.xlsx").active["E"][1:]
    assert {(cell.value, cell.data_type) for cell in cells} == {("=1+1", "s"), ("007", "s")}


def test_markup_and_control_characters_stay_text():
    table = (
        text(TRAIN, "{h},{w},{s}").replace("m", "[/red]:smile:").replace("f", "\x1b]0;x\x07\u202e")
    )
    write({"odd.csv": "[b]h\x1b[2J,w,sex\n" + table})
    printed = report("--train odd.csv")
    assert "decide [/red]:smile: " in printed
    assert r"decide \x1b]0;x\x07\u202e " in printed
    assert all(line.isprintable() for line in printed.splitlines())


def test_a_terminal_without_unicode_gets_escapes():
    write({"zh.csv": text(TRAIN, "{h},{w},{s}").replace("m", "男")})
    program = "from bayes_tutorial.commands import main; main()"
    done = in_a_process(program, "classify", "--train", "zh.csv", PYTHONIOENCODING="ascii")
    assert rb"decide \u7537" in done.stdout


def test_a_small_run_never_loads_scikit_learn_or_matplotlib():
    program = (
        "import sys; from bayes_tutorial.commands import main; "
        "main(standalone_mode=False); print(*sys.modules)"
    )
    printed = in_a_process(program, "classify", "--train", "class.csv", "--json").stdout
    assert not set(printed.split()) & {b"matplotlib", b"sklearn"}


def test_help_loads_nothing_heavy_and_states_the_limits():
    program = "import sys; import bayes_tutorial.commands; print(*sys.modules)"
    loaded = set(in_a_process(program).stdout.decode().split())
    assert not loaded & {"pandas", "matplotlib", "sklearn", "rich"}
    stated = f"{LIMITS['lines']:,} lines and {LIMITS['bytes'] // 10**6} MB"
    assert stated in " ".join(report("--help").split())
