"""What a file states is binding: its units, its number format, its titles and its dates."""

import datetime
import tracemalloc
import zipfile

import numpy as np
import pytest

from bayes_tutorial.files import read_test, read_training
from tests.files.people import MEN, TEST, TRAIN, WOMEN, text, values, write
from tests.files.test_training import HEADED, PLAIN, assert_is_the_class, table, with_men, workbook

NAMES = "height,weight,sex\n"


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        (NAMES, "{h} cm,{w}kg,{s}"),
        ("", "{h}厘米,{w} 公斤,{s}"),
        ("height weight sex\n", "{h} cm {w} kg {s}"),
        ("", "{h}CM\t{w} lbs\t{s}"),
        (NAMES, "{h},${w},{s}"),
        (NAMES, "￥{h},{w}元,{s}"),
        (NAMES, "{h} €,USD {w},{s}"),
        (NAMES, "HK${h},{w}%,{s}"),
        (NAMES, "{h} mmol/L,{w}℃,{s}"),
        (NAMES, "CHF {h},{w}日元,{s}"),
        (NAMES, "{h} ppm,{w} V,{s}"),
        ("身高（厘米）,体重/kg,性别\n", "{h}cm,{w}千克,{s}"),
        (NAMES + "(cm),公斤,\n", "{h} cm,{w} kg,{s}"),
    ],
)
def test_a_unit_in_every_cell_is_read(header, pattern):
    assert_is_the_class(sample := table(header + text(TRAIN, pattern)))
    assert sample.warnings == []


@pytest.mark.parametrize("cell", ["{w}毫西弗", "{w:.0f} widgets", "Tk {w}", "5 ft {shoe} in"])
def test_numbers_in_a_strange_unit_are_not_dropped_as_text(cell):
    with pytest.raises(ValueError, match=r"line 2: .* the column looks numeric"):
        table(NAMES + text(TRAIN, f"{{h}},{cell},{{s}}"))


def test_spellings_of_one_unit_agree_and_a_bare_number_has_the_headers():
    rows = text(MEN, "{h},{w}公斤,{s}") + text(WOMEN[:9], "{h},{w} KG,{s}")
    assert_is_the_class(table("h,w (千克),s\n" + rows + text(WOMEN[9:], "{h},{w},{s}")))


@pytest.mark.parametrize(
    ("header", "men", "women", "message"),
    [
        (NAMES, "{w} kg", "{w} lb", r"line 26: '\S+ lb' .* '\S+ kg'"),
        (NAMES, "{w}公斤", "{w}斤", r"line 26: '\S+\d斤' .* '\S+公斤'"),
        (NAMES, "${w}", "{w}€", r"line 26: '\S+€' .* '\$"),
        (NAMES, "{w}", "{w} lb", r"line 26: '\S+ lb' .* '66.8'"),
        (NAMES, "{w} lb", "{w}", r"line 26: .* '\S+ lb'"),
        ("h,w (kg),s\n", "{w} lb", "{w} lb", r"line 2: '\S+ lb' .* 'kg'"),
        (NAMES + "cm,kg,\n", "{w}", "{w}斤", r"line 27: '\S+斤' .* 'kg'"),
        ("h,w_kg,s\ncm,lb,\n", "{w}", "{w}", "'lb' stands under 'w_kg'"),
    ],
)
def test_two_units_in_a_column_are_both_named(header, men, women, message):
    rows = text(MEN, f"{{h}},{men},m") + text(WOMEN, f"{{h}},{women},f")
    with pytest.raises(ValueError, match=f"all.csv.*{message}"):
        table(header + rows, trust_values=True)


STATING = {
    "a header": ("h,w ({})\n", ""),
    "a suffix": ("h,w_{}\n", ""),
    "a row of units": ("h,w\ncm,{}\n", ""),
    "a comment": ("# h,w [{}]\n", ""),
    "cells": ("", " {}"),
}


@pytest.mark.parametrize("first", STATING)
@pytest.mark.parametrize("second", STATING)
def test_units_must_agree_between_files_however_they_are_stated(first, second):
    def stating(way, unit, rows):
        header, suffix = (part.format(unit) for part in STATING[way])
        return header + text(rows, "{h},{w}" + suffix)

    men, women = stating(first, "kg", MEN), stating(second, "千克", WOMEN)
    write({"m.csv": men, "f.csv": women, "jin.csv": stating(second, "斤", TEST)})
    assert_is_the_class(training := read_training({"m": "m.csv", "f": "f.csv"}))
    with pytest.raises(ValueError, match=r"\.csv has .* in (kg|千克), but jin.csv has .* in 斤"):
        read_test("jin.csv", training, trust_values=True)
    with pytest.raises(ValueError, match=r"m.csv has .* in kg, but jin.csv has .* in 斤"):
        read_training({"m": "m.csv", "f": "jin.csv"})


def test_a_column_of_units_belongs_to_the_column_before_it():
    header = "height,weight,unit,sex\n"
    assert_is_the_class(table(header + text(TRAIN, "{h},{w},kg,{s}")))
    with pytest.raises(ValueError, match=r"line 26: '\S+ lb' .* '\S+ kg'"):
        table(header + text(MEN, "{h},{w},kg,m") + text(WOMEN, "{h},{w},lb,f"))


@pytest.mark.parametrize(
    ("height", "incomes", "expected"),
    [
        ("17{}.5", ["4,581", "1,204,581", "950"], [4581, 1204581, 950]),
        ("17{}.5", ["4,581.25", "2,143", "950"], [4581.25, 2143, 950]),
        ("17{},5", ["4.581,25", "2.143", "950"], [4581.25, 2143, 950]),
        ("17{}.5", ["$4,581", "-$2,143", "$-950"], [4581, -2143, -950]),
        ("17{},5", ["4\u202f581", "2\u00a0143,5", "950"], [4581, 2143.5, 950]),
        ("17{}.5", ["4'581", "2'143.5", "950"], [4581, 2143.5, 950]),
        ("17{},5", ["4,581", "2,143", "9"], [4.581, 2.143, 9]),
        ("17{}.5", ["4.581", "2.143", "9"], [4.581, 2.143, 9]),
        ("17{}.5", ["4,581", "2,143", "950"], None),
        ("17{},5", ["4.581", "2.143", "950"], None),
        ("17{}", ["4,581", "2,143", "950"], None),
    ],
)
def test_a_mark_is_read_as_the_rest_of_the_file_uses_it(height, incomes, expected):
    rows = [f"{height.format(k % 4)};{incomes[k % 3]};{'fm'[k % 2]}\n" for k in range(6)]
    content = "height;income;sex\n" + "".join(rows)
    if expected:
        assert table(content).X[:, 1].tolist() == expected * 2
        return
    for features in (None, ["income"]):
        with pytest.raises(ValueError, match=r"line 2: '4.581' in column 'income' could be"):
            table(content, features=features)


@pytest.mark.parametrize("between", [", ", ","])
@pytest.mark.parametrize("top", ["", "Boys\n"])
def test_decimal_commas_among_commas_are_not_four_features(between, top):
    rows = text(MEN, f"{{h}}{between}{{w}}").replace(".", ",")
    with pytest.raises(ValueError, match=r"boys.txt, line \d: .* could be one number or two"):
        with_men(top + rows)


def test_a_whole_number_among_decimal_commas_does_not_hide_them():
    rows = text(TRAIN, "{h}, {w}, {s}").replace(".0", "").replace(".", ",")
    with pytest.raises(ValueError, match="could be one number or two"):
        table(rows)


def sections(first, second, names="h w"):
    rows = [[names.split(), *values(group)] for group in (MEN, WOMEN)]
    return [*first, *rows[0], *second, *rows[1]]


@pytest.mark.parametrize("separator", [" ", ",", ";", "\t", "|", "a workbook"])
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (sections([["Men"]], [[], ["Women"]]), "line 28: 'Women' .* 'Men'"),
        (sections([["男生"]], [["女生"]], names=""), "'女生' .* '男生'"),
        (sections([], [["Women"]], names=""), "'Women' looks like the start of a second table"),
        (sections([["# Men"]], [["# Women"]], names=""), "Women' .* '# Men'"),
        (sections([["Group 1"]], [["Group 2"]]), "line (27: 'Group|28: the header)"),
        (sections([], []), "line 26: the header of 'h' and 'w' starts a second table.* 'm'"),
        ([["h", "w"], *values(MEN), ["w", "h"], *values(WOMEN)], r"'w \| h' .* 'h \| w'"),
        (sections([["# Group 1"]], [["# Group 2"]], names=""), "2' .* '# ?Group"),
    ],
    ids=list("abcdefgh"),
)
def test_two_tables_are_not_one_class(separator, rows, message):
    if separator == "a workbook":
        workbook(data=rows).save("boys.txt")
    else:
        write({"boys.txt": "".join(separator.join(map(str, row)) + "\n" for row in rows)})
    with pytest.raises(ValueError, match=f"boys.txt.*{message}"):
        read_training({"m": "boys.txt", "f": "woman.TXT"}, trust_values=True)


def test_labelled_tables_may_be_joined_only_under_the_same_heading():
    men, women = (NAMES + text(group, "{h},{w},{s}") for group in (MEN, WOMEN))
    assert_is_the_class(table(f"Survey\n{men}\nSurvey\n{women.upper().replace(',F', ',f')}"))
    with pytest.raises(ValueError, match=r"line 27: 'Test' .* 'Training'"):
        table(f"Training\n{men}Test\n{women}")
    with pytest.raises(ValueError, match=r"line 26: .*weight \(lb\).* line 1"):
        table(men + women.replace("weight", "weight (lb)"))


def test_tables_side_by_side_are_not_four_features():
    rows = [f"{a},{b},m,{c},{d},{s}\n" for (a, b, _), (c, d, s) in zip(MEN, TEST, strict=False)]
    with pytest.raises(ValueError, match="columns 1 and 4 are both named 'h'"):
        table("h,w,sex,h,w,sex\n" + "".join(rows))


@pytest.mark.parametrize("extra", ["# checked twice\n", "Ann,,,\n", "Ann,,,f\n", "-----\n"])
def test_a_comment_or_an_absent_pupil_is_no_second_title(extra):
    men, women = (text(group, "p{n},{h},{w},{s}") for group in (MEN, WOMEN))
    assert_is_the_class(sample := table("name," + NAMES + men + extra + women))
    assert list(sample.readings[0].left_out.values()) == [[26]]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("date", "454{shoe}"),
        ("测量日期", "2405{shoe}"),
        ("Date of birth", "19{shoe}"),
        ("when", "202405{day:02}"),
        ("when", "2024-05-{day:02} 09:30:00"),
        ("when", "{day}/5/2024"),
        ("when", "2024年5月{day}日"),
        ("when", "{day} May"),
        ("time", "9:{shoe}"),
    ],
)
@pytest.mark.parametrize("order", ["{when},{h},{w},{s}", "{h},{w},{s},{when}"])
def test_a_date_is_neither_a_feature_nor_a_label_unasked(name, cell, order):
    header = order.format(when=name, h="h", w="w", s="sex")
    dates = [cell.format(shoe=30 + n % 7, day=1 + n % 28) for n in range(44)]
    rows = [order.format(when=d, h=h, w=w, s=s) for d, (h, w, s) in zip(dates, TRAIN, strict=True)]
    assert_is_the_class(sample := table("\n".join([header, *rows])))
    assert f"not used: {name!r}" in repr(sample)


def test_a_date_may_be_asked_for_and_a_bare_time_must_be():
    rows = text(TRAIN, "{h},{w},{s}")
    assert_is_the_class(table("h,date,sex\n" + rows, features=["h", "date"]))
    assert_is_the_class(table("h,time (s),sex\n" + rows))
    with pytest.raises(ValueError, match=r"column 'time' .* or a date"):
        table("h,time,sex\n" + rows)


def test_a_workbooks_own_dates():
    day = datetime.datetime(2024, 5, 1, 9)
    workbook(data=[[day, *row, day.date(), day.time()] for row in TRAIN]).save("class.xlsx")
    assert_is_the_class(read_training("class.xlsx"))


def test_an_opendocument_spreadsheet():
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    word = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = text(TRAIN, "{h} {w} {s}").splitlines()
    row = f"<table:table-row>{number}{number}{word}</table:table-row>"
    sheet = "".join(row.format(*line.split()) for line in rows)
    with zipfile.ZipFile("class.ods", "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        packed.writestr("content.xml", f'<table:table table:name="all">{sheet}</table:table>')
    assert_is_the_class(read_training("class.ods"))
    assert_is_the_class(read_training("class.ods:all"))


@pytest.mark.parametrize(
    ("top", "line", "lines"),
    [("", "1,", 1), ("", "1 ", 1), ("", "x", 1), (HEADED * 99, "1,", 1), ("", "1;", 500)],
    ids=["commas", "spaces", "one cell", "after a table", "many wide lines"],
)
def test_a_huge_line_is_refused_in_little_memory(top, line, lines):
    size = 40_000_000
    write({"wide.txt": top + (line * (size // lines // len(line)) + "\n") * lines})
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=r"wide\.txt is too large"):
            read_training("wide.txt")
        assert tracemalloc.get_traced_memory()[1] < size
    finally:
        tracemalloc.stop()


def test_a_footer_of_another_shape_is_left_out_and_reported():
    mean = np.mean(values(MEN), axis=0)
    sample = with_men(PLAIN + "Average {:.1f} {:.1f}\nMeasured on 3 May 2024\n".format(*mean))
    assert_is_the_class(sample)
    assert sample.readings[0].left_out == {"a total or an average": [25], "a title or a note": [26]}
