"""Training files as people save them give the rows that were meant, or a message."""

import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import xlwt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import bayes_tutorial
from bayes_tutorial.files import read_training
from bayes_tutorial.files.limits import LIMITS
from tests.files.people import MEN, TRAIN, WOMEN, labels, text, values, write

PLAIN, TABLE = text(MEN, "{h} {w}"), text(TRAIN, "{h},{w},{s}")
HEADED = "height,weight,sex\n" + TABLE
CHINESE = "身高（cm）,体重（kg）,性别\n" + TABLE.replace("m", "男").replace("f", "女")
in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

ONE_CLASS = {
    "trailing tabs, CRLF, no last newline": text(MEN, "{h}\t{w}\t", "\r\n").rstrip(),
    "tabs and spaces mixed": text(MEN[:3], "{h}    {w}") + text(MEN[3:], "{h}\t{w}"),
    "double tabs here and there": text(MEN[:9], "{h}\t\t{w}") + text(MEN[9:], "{h}\t{w}"),
    "old Mac line ends": text(MEN, "{h} {w}", "\r"),
    "Notepad's Unicode": PLAIN.encode("utf-16"),
    "a DOS end-of-file mark": PLAIN + "\x1a",
    "decimal commas and spaces": PLAIN.replace(".", ","),
    "decimal commas and semicolons": text(MEN, "{h};{w}").replace(".", ","),
    "comma and space": text(MEN, "{h}, {w},"),
    "Chinese commas": text(MEN, "{h}，{w}"),
    "both commas": text(MEN[:20], "{h},{w}") + text(MEN[20:], "{h}，{w}"),
    "the number of rows first": "24\n" + PLAIN,
    "a remark beside one row": text(MEN[:1], "{h} {w} tall") + text(MEN[1:], "{h} {w}"),
    "labels of its own": text(MEN).upper(),
    "full-width spaces and digits": PLAIN.replace(" ", "\u3000").replace("1", "１"),
    "MATLAB's save": "% boys\n" + text(MEN, "  {h:.7e}  {w:.7e}"),
    "MATLAB's matrix": text(MEN, "{h} {w};"),
    "a title with a comma": "Class survey, autumn term\n\n" + PLAIN,
    "a title with a year": "Boys 2024\n" + PLAIN,
    "a title in GBK": ("男生的身高和体重\n" + PLAIN).encode("gbk"),
    "names with units": "Height (cm) Weight (kg)\n" + PLAIN,
    "comments": "# height | weight\n# 170 60\n" + text(MEN, "{h} {w}  # checked"),
    "a footer": PLAIN + "mean 174 66\nMeasured in May by the class\n",
    "Markdown": "```\n| h | w |\n|---|---|\n" + text(MEN, "| {h} | {w} |") + "```\n",
    "names beside the numbers": text(MEN, "s{n} {h} {w}"),
}
ONE_TABLE = {
    "no header": TABLE,
    "export details": "Exported: 2024-05-01\nRows,44\n\n" + HEADED,
    "Excel's hint": "sep=;\n" + HEADED.replace(",", ";").replace(".", ","),
    "quoted decimal commas": "h,w,sex\n" + text(TRAIN, '"{h}","{w}",{s}').replace(".", ","),
    "groups above and units below": "Body,,\nheight,weight,sex\ncm,kg,\n" + TABLE,
    "two files joined": "h,w,s\n".join(["", text(MEN, "{h},{w},m"), text(WOMEN, "{h},{w},f")]),
    "empty rows": HEADED.replace("m\n", "m\n,,\n \n") + ",,\n",
    "labels in either case": HEADED.replace(",m", ",M", 5),
    "invisible marks": HEADED.replace(",m", ",\ufeffm\u200b ", 5),
    "names of groups": "年级,班级,h,w,sex\n" + text(TRAIN, "202{code}级,{shoe}班,{h},{w},{s}"),
    "a form's answers": "Time,Sports,h,w,sex\n" + text(TRAIN, "2024/5/1 9:{n},a;b;c,{h},{w},{s}"),
    "names with spaces, in tabs": "Full name\th\tw\tsex\n"
    + text(TRAIN, "Pupil {n}\t{h}\t{w}\t{s}"),
    "a footer with a date": HEADED + "Exported on 3 May 2024\n",
    "numbered questions": "1.身高,2.体重,3.性别\n" + TABLE,
    "ordinals for names": "1st,2nd,sex\n" + TABLE,
    "dates with dots": "Datum;h;w;sex\n" + text(TRAIN, "01.05.2024;{h};{w};{s}"),
    "each line in quotation marks": "".join(f'"{line}"\n' for line in HEADED.split()),
    "unanswered questions": HEADED + "170,60,(空)\n171,61,(空)\n无,60,m\n",
    "ids that start like comments": "pupil,h,w,sex\n" + text(TRAIN, "#{n},{h},{w},{s}"),
}


def with_men(content, **options):
    write({"boys.txt": content})
    return read_training({"m": "boys.txt", "f": "woman.TXT"}, **options)


def table(content, **options):
    write({"all.csv": content})
    return read_training("all.csv", **options)


def assert_is_the_class(sample, names=("f", "m")):
    assert sample.X.tolist() == values(TRAIN)
    assert sample.classes == list(names)
    assert sample.y.tolist() == [names[sex == "m"] for sex in labels(TRAIN)]


@pytest.mark.parametrize("form", ONE_CLASS)
def test_a_file_for_each_class(form):
    assert_is_the_class(with_men(ONE_CLASS[form]))
    features = [2, 3] if re.search(r"^s1\b", str(ONE_CLASS[form]), re.MULTILINE) else [1, 2]
    write({"woman.TXT": text(WOMEN, "s{n} " * (features[0] - 1) + "{h} {w}")})
    assert_is_the_class(with_men(ONE_CLASS[form], features=features))


@pytest.mark.parametrize("form", ONE_TABLE)
def test_one_table(form):
    assert_is_the_class(table(ONE_TABLE[form]))


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_chinese_names_and_labels(encoding):
    sample = table(CHINESE.encode(encoding), label="性别", features=["身高(CM)", 2])
    assert_is_the_class(sample, ["女", "男"])
    assert sample.features == ["身高（cm）", "体重（kg）"]


def test_western_names_and_labels():
    content = HEADED.replace("height", "Größe").replace(",m", ",männlich").encode("cp1252")
    assert_is_the_class(table(content, features=["größe", "WEIGHT"]), ["f", "männlich"])


@in_one_folder
@given(
    separator=st.sampled_from([",", ", ", ";", "\t", " \t", " ", "   ", "|"]),
    comma=st.booleans(),
    top=st.sampled_from(["", "Survey\n\n", "Our class, spring 2024\n", "# measured in May\n"]),
    header=st.booleans(),
    end=st.sampled_from(["\n", "\r\n", "\n\n", " \n"]),
    encoding=st.sampled_from(["ascii", "utf-8-sig", "utf-16"]),
)
def test_the_ways_of_saving_combine(separator, comma, top, header, end, encoding):
    rows = text([("h", "w", "sex")] * header + TRAIN, separator.join(["{h}", "{w}", "{s}"]), end)
    rows = rows.replace(".", ",") if comma and "," not in separator else rows
    assert_is_the_class(table((top + rows).encode(encoding)))


@settings(in_one_folder, max_examples=300)
@given(
    st.lists(st.sampled_from([*'1 ,;\t\n\n"#mf-', "2.5", "17,5", "NA", "mean", "x:"]), max_size=40)
)
def test_any_text_gives_rows_or_a_message_that_names_the_file(pieces):
    try:
        outcome = table("".join(pieces)).readings[0].source
    except ValueError as error:
        outcome = str(error)
    assert outcome.startswith("all.csv")


def test_the_columns_of_two_files_are_matched_by_name():
    write({"a.csv": "h,w\n" + text(MEN, "{h},{w}"), "b.csv": "W,H\n" + text(WOMEN, "{w},{h}")})
    assert_is_the_class(read_training({"m": "a.csv", "f": "b.csv"}))
    write({"b.csv": "h,shoe\n" + text(WOMEN, "{h},{shoe}")})
    with pytest.raises(
        ValueError, match=r"b.csv lacks 'w', which a.csv has. It has 'h' and 'shoe'"
    ):
        read_training({"m": "a.csv", "f": "b.csv"})


def test_incomplete_rows_are_left_out_and_reported():
    sample = table("Survey\n" + HEADED + "170,60,\n,60,m\n170,NA,f\n171,61,NA\n")
    assert_is_the_class(sample)
    assert sample.readings[0].left_out == {
        "above the header": [1],
        "no label": [47, 50],
        "no value in column 'height'": [48],
        "no value in column 'weight'": [49],
    }
    assert "left out lines 47 and 50: no label" in repr(sample)


def test_a_class_called_average_is_no_summary():
    assert_is_the_class(table(HEADED.replace(",f", ",average")), ["average", "m"])


def test_someone_who_is_just_average_is_kept():
    mean = np.mean(values(MEN), axis=0).round(1).tolist()
    assert with_men(PLAIN + "{} {}\n".format(*mean)).X[24].tolist() == mean


def test_a_row_split_wrongly_is_not_dropped_as_a_note():
    rows = text(TRAIN[:5], "Ann Lee {h} {w} {s}") + text(TRAIN[5:], "Bo {h} {w} {s}")
    with pytest.raises(ValueError, match=r"line 2: 'Ann \| Lee .* has 5 cells"):
        table("name h w sex\n" + rows)


@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("Height (cm),weight_kg", ["height,WEIGHT"]),
        ("身高（厘米）,体重/kg", ["身高、体重"]),
        ('"Height, cm","Weight, kg"', ["Height, cm", "weight"]),
    ],
)
def test_features_may_be_listed_and_named_without_their_units(header, features):
    assert_is_the_class(table(f"{header},sex\n{TABLE}", features=features))


@pytest.mark.parametrize(
    ("third", "warning"),
    [
        ("male", "'m' and 'male' were taken as two classes"),
        ("m.", "'m' and 'm.' were taken as two classes"),
    ],
)
def test_a_doubtful_third_class_gets_a_warning(third, warning):
    (given,) = table(HEADED.replace(",m", f",{third}", 4)).warnings
    assert given.startswith(warning)


def test_one_file_in_jin_gets_a_warning():
    rows = [(h, 2 * w, s) for h, w, s in MEN]
    assert "Check the units and the order" in with_men(text(rows, "{h} {w}")).warnings[0]


def test_one_file_with_its_columns_swapped_is_refused():
    with pytest.raises(ValueError, match=r"boys.txt, line 1: .* the order of the columns"):
        with_men(text(MEN, "{w} {h}"))
    assert len(with_men(text(MEN, "{w} {h}"), trust_values=True).warnings) == 2


@pytest.mark.parametrize("names", ["50米,1000米", "身高,50米", "100m,400m", "0h,2h"])
@pytest.mark.parametrize("top", ["", "Sports day\n"])
def test_a_name_may_be_a_number_with_a_unit(names, top):
    rows = text(TRAIN, "{h},{w},{s}") if "50" not in names else text(TRAIN, "{w:.0f}1,{h},{s}")
    sample = table(f"{top}{names},sex\n{rows}")
    assert (sample.features, len(sample.X)) == (names.split(","), 44)


def test_a_first_row_with_units_is_no_header():
    with pytest.raises(ValueError, match=r"line 2: .* is not in the unit of '170cm'"):
        table("170cm,60kg,m\n" + TABLE)


def test_coded_labels_are_read_when_named():
    content = (
        text(MEN, "{h} {w} 1") + text(WOMEN[:15], "{h} {w} 0") + text(WOMEN[15:], "{h} {w} 0.0")
    )
    assert_is_the_class(table(content, label=3), ["0", "1"])


@pytest.mark.parametrize("name", ["iris", "penguins", "breast_cancer"])
def test_real_data_pass_every_check(name):
    path = Path(bayes_tutorial.__file__).parent / f"data/{name}.csv"
    expected = np.genfromtxt(path, delimiter=",", skip_header=1)[:, :-1]
    assert np.array_equal(read_training(path).X, expected[~np.isnan(expected).any(axis=1)])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN + "17O 60\n", ", line 25: '17O' in column 1 is not a number"),
        ("17O 6O\n" + PLAIN, ", line 1: '17O' in column 1 is not a number"),
        ("tall 60\n" + PLAIN, ", line 1: 'tall' in column 1 is not a number"),
        (PLAIN + "tall thin\n", ", line 25: 'tall' in column 1"),
        (PLAIN + "17_0 60\n", ", line 25: '17_0' in column 1"),
        (PLAIN + "170 inf\n", ", line 25: 'inf' in column 2"),
        (PLAIN + "170 1e999\n", ", line 25: '1e999' in column 2"),
        (PLAIN + "#DIV/0! 60\n", ", line 25: '#DIV/0!' in column 1"),
        (text(MEN, "5'9\" {w}"), "in column 1 is not a number, though the column looks numeric"),
        (PLAIN + "170\n" + PLAIN, ", line 25: '170' has 1 cell, but the table has 2 columns"),
        (text(MEN, "{h},{w}") + "170,5,60\n", ", line 25: '170 | 5 | 60' has 3 cells"),
        (text(MEN, "{h}").replace(".", ","), "could be one number or two"),
        (PLAIN + "170 1,060\n", ", line 25: '1,060' in column 2 could be a decimal or"),
        (PLAIN.replace(".", ",") + "170 1.060\n", ", line 25: '1.060' in column 2 could be"),
        (PLAIN + "175 -999\n", ", line 25: -999 for 'column 2' looks like a code"),
        ("0,1\n" + text(MEN, "{h},{w}"), ", line 1: 0 for 'column 1' looks like a code"),
        (text([(h / 100, w, s) for h, w, s in MEN], "{h:.3f} {w}"), "Check the units"),
        (text(MEN, "{h} {w} {shoe}"), " has columns 1, 2 and 3. Make them agree"),
        ("height weight\n", " has no rows of numbers"),
        (text(TRAIN), ", line 25: column 3 says 'f', but the file was given as class 'm'"),
        (text(MEN, "{h},{w}") + "170 60\n", ", line 25: '170 60' has 1 cell"),
        ("<table><tr><td>170</td></tr></table>", " is a web page or XML"),
        ("", " is empty"),
        (bytes(range(256)), " is neither a workbook nor text"),
        (b"PK\x03\x04 cut short", " cannot be read as a workbook"),
        (b"\xd0\xcf\x11\xe0 cut short", " cannot be read as a workbook"),
    ],
    ids=lambda value: ascii(value[-24:]),
)
def test_a_fault_is_named(content, message):
    with pytest.raises(
        ValueError, match=f"boys.txt.*{re.escape(message)}|{re.escape(message)}.*boys"
    ):
        with_men(content)


def test_a_far_but_possible_value_is_used_with_a_warning():
    sample = with_men(PLAIN + "175 260\n")
    assert [175, 260] in sample.X.tolist()
    assert sample.warnings[0].startswith("boys.txt, line 25: 260 for 'column 2' is very far")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (text(TRAIN, "{s},{h},{shoe}"), {}, "holds numbers such as .* label="),
        (text(TRAIN, "{s},{h},EU {shoe}"), {}, "holds numbers such as EU 42.* label="),
        (text(TRAIN, "{h},{w},{code}"), {}, "holds numbers such as 1.* label="),
        (text(TRAIN, "{h},{w},pupil{n}"), {}, "only row of class 'pupil1'.* label="),
        (text(TRAIN, "{h},{code},{s}"), {}, "it is a label and no measurement"),
        (HEADED + "170,60,mm\n", {}, "line 46: this is the only row of class 'mm'"),
        (text(MEN, "{h},{w},{s}"), {}, "column 3 has only the class 'm'"),
        (HEADED, {"label": "gender"}, "no column 'gender': its columns are 'height'"),
        (HEADED, {"features": [0]}, "no column 0"),
        (HEADED, {"features": [1, "height"]}, "names column 'height' twice"),
        (HEADED, {"features": [1, 3]}, "both the label and a feature"),
        ("h,H,sex\n" + TABLE, {"features": ["h"]}, "columns 1 and 2 are both named 'h'"),
    ],
    ids=lambda value: ascii(value)[-24:],
)
def test_no_label_is_guessed(content, options, message):
    with pytest.raises(ValueError, match=f"all.csv.*{message}"):
        table(content, **options)


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("", range(44)),
        ("k", [*range(1, 25), *range(1, 21)]),
        ("k", np.random.default_rng(0).permutation(47)[:44]),
        ("k", np.cumsum([3, 1, 7, 2] * 11)),
        ("k", 20240000 + np.random.default_rng(0).choice(9000, 44, replace=False)),
        ("学号", [7, 3] * 22),
        ("Student ID", [7, 3] * 22),
    ],
    ids=["index", "restarting", "shuffled", "gaps", "long codes", "Chinese name", "name"],
)
def test_an_id_is_never_a_feature_unasked(name, ids):
    content = "".join(f"{n},{row}\n" for n, row in zip([name, *ids], HEADED.split(), strict=True))
    with pytest.raises(ValueError, match=r"looks like a row number.* features=\[2, 3\]"):
        table(content)
    assert_is_the_class(table(content, features=[2, 3]))


def test_whole_centimetres_are_no_id():
    assert table(text(sorted(TRAIN), "{h:.0f},{shoe},{s}")).X.shape == (44, 2)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def test_a_workbook_with_notes_a_title_jottings_and_an_average():
    rows = [[None, "Survey"], [], [None, "h", "w", "sex"], *([None, *row] for row in TRAIN)]
    book = workbook(notes=[["Year", 2024]], data=[*rows, [None, 169, 60, "Average"]])
    book["data"]["G5"], book["data"]["B6"] = 169.2, str(TRAIN[2][0])
    book.save("class.xlsx")
    sample = read_training("class.xlsx", features=[1, "w"])
    assert_is_the_class(sample)
    assert sample.place(0) == "class.xlsx:data, line 4"


def test_a_lone_cell_of_two_lines_gets_a_message():
    with pytest.raises(ValueError, match=r"all\.csv"):
        table('"170;60\nm"\n')


def test_whole_lines_in_a_sheets_first_column():
    workbook(data=[[], *([line] for line in HEADED.split())]).save("class.xlsx")
    assert_is_the_class(sample := read_training("class.xlsx"))
    assert sample.place(0) == "class.xlsx:data, line 3"


def test_a_label_merged_down_its_rows():
    book = workbook(data=[[], *([None, *row] for row in TRAIN)])
    book["data"].merge_cells("D2:D25")
    book["data"].merge_cells("D26:D45")
    book.save("class.xlsx")
    assert_is_the_class(read_training("class.xlsx"))


def test_two_sheets_of_data_must_be_named():
    workbook(Boys=values(MEN), Girls=values(WOMEN)).save("class.xlsx")
    assert_is_the_class(read_training({"m": "class.xlsx:boys", "f": "class.xlsx:Girls"}))
    with pytest.raises(ValueError, match=r"name one of 'class.xlsx:Boys' and 'class.xlsx:Girls'"):
        read_training("class.xlsx")
    with pytest.raises(ValueError, match="no sheet 'men'"):
        read_training("class.xlsx:men")


def test_an_error_in_a_cell_is_no_missing_value():
    workbook(data=[*TRAIN, ["#REF!", 60, "m"]]).save("class.xlsx")
    with pytest.raises(ValueError, match="line 45: '#REF!' in column 1 is not a number"):
        read_training("class.xlsx")


def test_the_old_workbook_format_and_text_under_its_name():
    sheet = (book := xlwt.Workbook()).add_sheet("data")
    for (row, column), value in np.ndenumerate(np.array(TRAIN, dtype=object)):
        sheet.write(row, column, value)
    book.save("class.XLS")
    assert_is_the_class(read_training("class.XLS"))
    write({"export.xls": HEADED.replace(",", "\t")})
    assert_is_the_class(read_training("export.xls"))


@pytest.mark.parametrize(
    ("unit", "size"), [("bytes", len(TABLE)), ("lines", 44), ("columns", 3), ("cells", 132)]
)
def test_each_limit_is_exact(monkeypatch, unit, size):
    monkeypatch.setitem(LIMITS, unit, size)
    assert_is_the_class(table(TABLE))
    monkeypatch.setitem(LIMITS, unit, size - 1)
    with pytest.raises(ValueError, match=f"all.csv is too large: the limit is {size - 1} {unit}"):
        table(TABLE)


def test_a_workbook_is_measured_unpacked(monkeypatch):
    monkeypatch.setitem(LIMITS, "bytes", 10_000)
    with zipfile.ZipFile("small.xlsx", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("sheet.xml", " " * 10_001)
    with pytest.raises(ValueError, match="unpacked, is too large"):
        read_training("small.xlsx")
