"""A test file's columns are matched to the training features, or it is refused."""

import numpy as np
import pytest

from bayes_tutorial.files import read_test, read_training
from tests.files.people import MEN, TEST, TRAIN, WOMEN, labels, text, values, write

CLASSIC = {"m": "man.TXT", "f": "woman.TXT"}


@pytest.fixture
def trainings():
    comment = "# height(cm) | weight(kg) | shoe size\n"
    write(
        {
            "boy.txt": comment + text(MEN, "{h} {w} {shoe}"),
            "girl.txt": comment + text(WOMEN, "{h} {w} {shoe}"),
            "coded.csv": "id,h,w,sex\n" + text(TRAIN, "{n},{h},{w},{code}"),
        }
    )
    shod = {"m": "boy.txt", "f": "girl.txt"}
    return {
        "classic": read_training(CLASSIC),
        "classic, chosen": read_training(CLASSIC, features=[1, 2]),
        "1 and 2": read_training({"1": "man.TXT", "2": "woman.TXT"}),
        "three": read_training(shod),
        "two of three": read_training(shod, features=[1, 2]),
        "height and shoe": read_training(shod, features=[1, "Shoe Size"]),
        "table": read_training("class.csv", features=["height", "weight"]),
        "coded table": read_training("coded.csv", label="sex", features=["h", "w"]),
    }


def read(training, header, pattern, rows=TEST, **options):
    write({"new.txt": f"{header}\n{text(rows, pattern)}"})
    return read_test("new.txt", training, **options)


@pytest.mark.parametrize(
    ("training", "header", "pattern", "labelled"),
    [
        ("classic", "", "{h} \t{w}\t{s}", True),
        ("classic", "", "{s},{h},{w}", True),
        ("classic", "", "{h} {w} '{s}'", True),
        ("classic", "", "{h} {w}", False),
        ("classic", "", "{h} {w} ?", False),
        ("classic", "", "{n} {h} {w} {s}", True),
        ("classic", "name,h,w", "pupil{n},{h},{w}", False),
        ("classic, chosen", "", "{h} {w} {shoe} {s}", True),
        ("1 and 2", "", "{h}\t{w}\t{code}", True),
        ("1 and 2", "", "{h} {w} {code}.0", True),
        ("two of three", "", "{h} {w} {shoe} {s}", True),
        ("two of three", "", "{h} {w} {s}", True),
        ("two of three", "", "{h} {w} {shoe}", False),
        ("two of three", "Weight(kg),sex,Height(cm)", "{w},{s},{h}", True),
        ("table", "SEX;weight;height;remark", "{s};{w};{h};checked", True),
        ("table", "weight (kg),height (cm),sex", "{w},{h},{s}", True),
        ("table", "gender,weight,height", "{s},{w},{h}", True),
        ("table", "weight,height,remark", "{w},{h},checked", False),
        ("table", "height,weight,sex", "{h},{w},", False),
        ("table", "", "{h} {w} {shoe} {s}", True),
        ("table", "", "{h} {w} {s}", True),
        ("coded table", "", "{n} {h} {w} {code}", True),
        ("coded table", "", "{h} {w} {code}", True),
        ("coded table", "", "{h} {w}", False),
        ("coded table", "w,h,year", "{w},{h},{code}", False),
    ],
)
def test_what_is_matched(trainings, training, header, pattern, labelled):
    test = read(trainings[training], header, pattern)
    truth = (
        [{"m": "1", "f": "2"}[sex] for sex in labels(TEST)] if "code" in pattern else labels(TEST)
    )
    assert test.X.tolist() == values(TEST)
    assert test.y.tolist() == (truth if labelled else [None] * len(TEST))
    assert test.warnings == []


@pytest.mark.parametrize(
    ("training", "header", "pattern", "message"),
    [
        ("classic", "", "{h} {w} {code}", "line 2: column 3 has the labels '1' and '2', but"),
        ("two of three", "", "{h} {w} {code}", "the labels '1' and '2', but the classes are"),
        ("classic", "", "{h} {w} {s}ale", "the labels 'fale' and 'male'"),
        ("classic", "", "{h} {w} {shoe}", "has 3 columns of numbers, but man.TXT has 2"),
        ("three", "", "{h} {w} {s}", "has 2 columns of numbers, but boy.txt has 3"),
        ("height and shoe", "", "{h} {w} {s}", "for 'shoe size' is far from every class"),
        ("table", "height,shoe,sex", "{h},{shoe},{s}", "lacks 'Weight'"),
        ("classic", "h,w,truth,guess", "{h},{w},{s},m", "could each be the labels"),
        ("classic", "", "1.{n:02} {w} {s}", "line 2: 1.01 for 'column 1' is far from every class"),
        ("classic", "", "{w} {h} {s}", "for 'column 1' is far from every class"),
        ("1 and 2", "", "{h} {code}", "1 for 'column 2' is far from every class"),
        ("three", "", "{h} {w} {code}", "line 2: 1 for 'shoe size' looks like a code"),
    ],
)
def test_what_is_refused(trainings, training, header, pattern, message):
    with pytest.raises(ValueError, match=f"new.txt.*{message}"):
        read(trainings[training], header, pattern)


def test_a_label_is_refused_as_a_weight_even_when_weights_range_widely():
    write({"man.TXT": text([(h, 35.5 + 7 * n, s) for n, (h, _, s) in enumerate(MEN)], "{h} {w}")})
    with pytest.raises(ValueError, match="far from every class"):
        read(read_training(CLASSIC), "", "{h} {code}")


def test_label_says_which_column_is_meant():
    test = read(read_training(CLASSIC), "h,w,guess,truth", "{h},{w},m,{s}", label="Truth")
    assert test.y.tolist() == labels(TEST)


def test_one_unusually_tall_person_is_not_refused():
    assert read(read_training(CLASSIC), "", "{h} {w}", [(205, 110, "m")]).warnings == []


def test_one_row_in_metres_gets_a_warning():
    (warning,) = read(read_training(CLASSIC), "", "{h} {w}", [*TEST, (1.7, 60, "m")]).warnings
    assert warning.startswith("new.txt, line 22: 1.7 for 'column 1' is very far")


def test_rows_shared_with_the_training_data_are_counted():
    (warning,) = read(read_training(CLASSIC), "", "{h} {w} {s}", TEST + TRAIN[22:25]).warnings
    assert warning.startswith("3 of the 23 rows of new.txt also occur in the training data")
    assert "(lines 22, 23 and 24)" in warning


def test_missing_values_and_labels():
    rows = [*TEST, ("NA", 60, "M"), (170, 60, ""), ("NA", "NA", "f")]
    test = read(read_training(CLASSIC), "", "{h} {w} {s}", rows)
    np.testing.assert_array_equal(test.X[20:], [[np.nan, 60], [170, 60]])
    assert test.y[20:].tolist() == ["m", None]
    assert test.readings[0].left_out == {"no measurements": [24]}


def test_only_the_last_few_rows_have_labels():
    write({"new.txt": text(TEST[:15], "{h} {w}") + text(TEST[15:])})
    assert read_test("new.txt", read_training(CLASSIC)).y.tolist() == [None] * 15 + ["f"] * 5


def test_codes_under_another_name_are_not_taken_for_labels_but_get_a_hint(trainings):
    test = read(trainings["coded table"], "h,w,gender", "{h},{w},{code}")
    assert "no errors can be counted. If a column holds them, name it 'sex'" in repr(test)


def test_a_name_with_another_unit_is_refused():
    write({"class.csv": "height (cm),weight (kg),sex\n" + text(TRAIN, "{h},{w},{s}")})
    with pytest.raises(ValueError, match=r"class.csv has .* in kg, but new.txt has .* in lb"):
        read(read_training("class.csv"), "height (cm),weight (lb)", "{h},{w}")
