"""Rows that fit are kept, values that cannot belong together are refused, and honest ones pass."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import datasets

import bayes_tutorial
from bayes_tutorial.files import read_test, read_training
from tests.files.people import MEN, TEST, TRAIN, WOMEN, labels, text, values, write
from tests.files.test_training import PLAIN, assert_is_the_class, in_one_folder, table, with_men

CLASSIC = {"m": "man.TXT", "f": "woman.TXT"}
NAMED = "name,h,w,sex\n" + text(TRAIN, "p{n},{h},{w},{s}")
SAY_SO = "say so with trust_values=True"


def as_test(rows, **options):
    write({"new.txt": text(rows)})
    return read_test("new.txt", read_training(CLASSIC), **options)


def save(path, X, y):
    pd.DataFrame(X).add_prefix("x").assign(kind=[f"k{k}" for k in y]).to_csv(path, index=False)


@pytest.mark.parametrize("name", ["Max", "Min", "Mean", "Total", "Count", "Li Min", "平均", "Sum"])
@pytest.mark.parametrize("line", ["p1", "p20"])
def test_a_row_is_kept_whatever_its_name(name, line):
    content = NAMED.replace(f"{line},", f"{name},")
    assert_is_the_class(sample := table(content))
    assert sample.warnings == []
    assert len(table(content.replace("p44,", f"{name},")).X) == 44


@pytest.mark.parametrize(
    ("name", "statistic"),
    [
        ("Average", np.mean),
        ("男生平均身高", np.mean),
        ("Total", np.sum),
        ("Max", np.max),
        ("最小值", np.min),
        ("Median", np.median),
        ("Std. dev.", lambda X, axis: np.std(X, axis, ddof=1)),
    ],
)
def test_a_fitting_row_that_really_sums_up_the_others_is_refused(name, statistic):
    footer = "{},{:.2f},{:.2f}".format(name, *statistic(values(MEN), axis=0))
    content = text(MEN, "p{n},{h},{w}") + footer
    with pytest.raises(ValueError, match=f"line 25: '{name}' sums up the rows above.*{SAY_SO}"):
        with_men(content)
    assert len(with_men(content, trust_values=True).X) == 45


def test_the_average_of_one_class_in_a_table_is_refused():
    with pytest.raises(ValueError, match="line 46: 'Mean' sums up"):
        table(NAMED + "Mean,{:.1f},{:.1f},f\n".format(*np.mean(values(WOMEN), axis=0)))


@pytest.mark.parametrize("footer", ["Mean,{:.1f},{:.1f},", ",{:.1f},{:.1f},Average"])
def test_a_summary_with_no_class_is_left_out_of_training_and_test(footer):
    sample = table(NAMED + footer.format(*np.mean(values(TRAIN), axis=0)))
    assert_is_the_class(sample)
    for reading in [*sample.readings, *read_test("all.csv", sample).readings]:
        assert reading.left_out == {"a total or an average": [46]}


@pytest.mark.parametrize(
    "column",
    [
        [155, 158, 160, 162, 165, 168, 171, 174, 178, 183],
        range(165, 175),
        range(150, 194),
        range(18, 30),
        sorted(np.random.default_rng(0).choice(range(18, 70), 30, replace=False)),
        np.random.default_rng(0).normal(140_000, 9_000, 40).round(),
        np.sort(np.random.default_rng(0).normal(8_000_000, 500_000, 40).round()),
    ],
    ids=list("abcdefg"),
)
def test_sorted_or_large_values_are_no_ids(column):
    rows = [f"{value:.0f},{'fm'[k % 2]}\n" for k, value in enumerate(column)]
    assert table("size,sex\n" + "".join(rows)).X[:, 0].tolist() == list(column)


@pytest.mark.parametrize("code", [-999, -99, -9, -1, 0, 999, 9999, -999.9])
@pytest.mark.parametrize("count", [1, 3, 15])
@pytest.mark.parametrize("column", [0, 1])
def test_a_code_for_a_missing_value_is_refused_in_few_rows_or_many(code, count, column):
    def coded(rows):
        changed = [[*row] for row in rows]
        for row in changed[2 : 2 + count]:
            row[column] = code
        return changed

    message = f"line 3: {code} for 'column {column + 1}' looks like a code.*{SAY_SO}"
    with pytest.raises(ValueError, match=f"all.csv, {message}"):
        table(text(coded(TRAIN)))
    with pytest.raises(ValueError, match=f"new.txt, {message}"):
        as_test(coded(TEST))
    trusted = table(text(coded(TRAIN)), trust_values=True)
    assert trusted.X.tolist() == values(coded(TRAIN))
    assert "looks like a code" in trusted.warnings[0]


@pytest.mark.parametrize("code", [-77, 888])
def test_any_value_that_is_repeated_far_from_the_rest_is_a_code(code):
    with pytest.raises(ValueError, match=f"line 1: {code} for 'column 2' looks like a code"):
        table(text([(h, code, s) for h, _, s in TRAIN[:12]] + TRAIN[12:]))


@in_one_folder
@given(count=st.integers(2, 22), factor=st.sampled_from([0.001, 0.01, 0.1, 10, 100, 1000]))
def test_heights_on_two_scales_are_refused_in_any_share(count, factor):
    def scaled(rows):
        return [(round(h * factor, 4), w, s) for h, w, s in rows[:count]] + rows[count:]

    with pytest.raises(ValueError, match=f"all.csv, line .* 'column 1' is on another.*{SAY_SO}"):
        table(text(scaled(TRAIN)))
    with pytest.raises(ValueError, match=f"new.txt, line 1: .* 'column 1'.*{SAY_SO}"):
        as_test(scaled(TEST))


def test_one_height_in_metres_in_each_class_is_a_second_scale():
    rows = [(round(h / 100, 2) if k in (3, 30) else h, w, s) for k, (h, w, s) in enumerate(TRAIN)]
    with pytest.raises(ValueError, match=r"line 4: .* on another scale.* 2 such values"):
        table(text(rows))


def test_minus_one_among_small_counts_is_pointed_out():
    counts = [-1, -1, *[2, 5, 3, 7, 4, 6, 9] * 6]
    rows = [(h, count, s) for count, (h, _, s) in zip(counts, TRAIN, strict=True)]
    assert "line 1: -1 for 'column 2' looks like a code" in table(text(rows)).warnings[0]


@pytest.mark.parametrize("kind", ["incomes", "waits", "counts", "doses", "marks"])
def test_ten_honest_rows_are_seldom_refused(kind):
    random, refused = np.random.default_rng(10), 0
    for _ in range(40):
        save("train.csv", HONEST[kind](random, 10), [0, 1] * 5)
        try:
            read_training("train.csv", features=[1])
        except ValueError:
            refused += 1
    assert refused <= 1


def test_a_whole_class_of_another_size_is_pointed_out():
    (warning,) = table(text([(round(h / 100, 3), w, s) for h, w, s in MEN] + WOMEN)).warnings
    assert warning.startswith("all.csv, line 1: 1.791 for 'column 1' is typical of its rows, but")


def test_a_column_that_may_count_rows_is_not_used_silently():
    rows = [f"{101 + k},{line}\n" for k, line in enumerate(text(TRAIN, "{h},{s}").split())]
    assert "counts from 101 to 144" in table("".join(rows)).warnings[0]


@pytest.mark.parametrize("row", ["1.75 60", "1750 60", "175 600"])
def test_one_odd_value_is_used_and_pointed_out(row):
    sample = with_men(PLAIN + row)
    assert sample.X[24].tolist() == list(map(float, row.split()))
    (warning,) = sample.warnings
    assert warning.startswith("boys.txt, line 25: ")


@pytest.mark.parametrize(
    "change",
    [
        lambda h, w: (h, w * 2.2046),
        lambda h, w: (h, w * 2),
        lambda h, w: (h / 2.54, w),
        lambda h, w: (w, h),
    ],
    ids=["pounds", "jin", "inches", "swapped"],
)
@pytest.mark.parametrize("rows", [TEST, TEST[:12], TEST[12:]], ids=["both", "men", "women"])
def test_a_test_file_far_from_every_class_is_refused(change, rows):
    changed = [(*np.round(change(h, w), 1), s) for h, w, s in rows]
    with pytest.raises(ValueError, match=f"new.txt.* far from every class.*{SAY_SO}"):
        as_test(changed)
    assert as_test(changed, trust_values=True).X.tolist() == values(changed)


def test_each_test_file_is_judged_by_itself():
    write({"m.txt": text(TEST[:12], "{h} {w}"), "f.txt": text(TEST[12:], "{h} {w}")})
    test = read_test({"M": "m.txt", "f": "f.txt"}, training := read_training(CLASSIC))
    assert (test.X.tolist(), test.y.tolist()) == (values(TEST), labels(TEST))
    write({"f.txt": text(TEST[12:], "{w} {h}")})
    with pytest.raises(ValueError, match=r"f.txt, line 1: .* far from every class"):
        read_test({"m": "m.txt", "f": "f.txt"}, training)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_scikit_learns_data_pass(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    y = y > np.median(y) if name == "diabetes" else y
    save("train.csv", X[::2], y[::2])
    save("test.csv", X[1::2], y[1::2])
    assert np.array_equal(read_test("test.csv", read_training("train.csv")).X, X[1::2])


@pytest.mark.parametrize(
    ("name", "options"),
    [("nhanes", {"label": "sex", "features": [3, 4, 5, 6, 7]}), ("w1_w2", {})],
)
def test_the_books_data_pass(name, options):
    path = Path(bayes_tutorial.__file__).parent / f"data/{name}.csv"
    training = read_training(path, **options)
    assert len(training.X) == len(
        pd.read_csv(path)[[*training.features, options.get("label", "class")]].dropna()
    )
    assert len(read_test(path, training).X) == len(pd.read_csv(path))


HONEST = {
    "incomes": lambda random, n: random.lognormal(10, 1.2, n).round(),
    "many zeros": lambda random, n: random.lognormal(6, 1, n).round(2) * (random.random(n) < 0.4),
    "waits": lambda random, n: random.exponential(5, n).round(3),
    "counts": lambda random, n: random.poisson(2, n),
    "ratings": lambda random, n: random.integers(-1, 4, n),
    "doses": lambda random, n: random.choice([0, 1, 10, 100], n),
    "marks": lambda random, n: random.normal(75, 12, n).clip(0, 100).round(),
    "temperatures": lambda random, n: random.normal(4, 6, n).round(),
    "scores": lambda random, n: random.normal(0, 1, n).round(1),
}


@pytest.mark.parametrize("kind", HONEST)
@pytest.mark.parametrize("size", [30, 300])
def test_honest_values_of_any_shape_pass(kind, size):
    random = np.random.default_rng(size)
    for name in ("train.csv", "test.csv"):
        columns = [HONEST[kind](random, size) for _ in range(10)]
        save(name, np.column_stack(columns), np.arange(size) % 2)
    assert read_test("test.csv", read_training("train.csv")).X.shape == (size, 10)
