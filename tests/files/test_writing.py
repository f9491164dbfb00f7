"""Written tables open safely in a spreadsheet, and read back as they were."""

import csv

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_tutorial.files import read_columns, unescape, write_table
from bayes_tutorial.files.writing import replacing

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1", "-1+A1"]


def test_csv_defuses_formulas_and_leaves_numbers_alone(tmp_path):
    frame = pd.DataFrame({"=name": FORMULAS, "mark": -1.5, "mixed": [1, "男", None, *"abcd"]})
    write_table(frame, path := tmp_path / "out.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert header == ["'=name", "mark", "mixed"]
    assert [row[:2] for row in rows] == [[f"'{text}", "-1.5"] for text in FORMULAS]
    assert [row[2] for row in rows[:3]] == ["1", "男", ""]
    assert list(frame["=name"]) == FORMULAS


def test_xlsx_stores_text_as_text_and_numbers_as_numbers(tmp_path):
    texts = ["=1+1", "{=1+1}", "007", "mailto:x"]
    write_table(pd.DataFrame({"id": texts, "mark": [1, 2.5, None, -3]}), tmp_path / "out.xlsx")
    ids, marks = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_cols(min_row=2)
    assert [(cell.value, cell.data_type) for cell in ids] == [(text, "s") for text in texts]
    assert [cell.value for cell in marks] == [1, 2.5, None, -3]


@given(st.lists(st.text("'=+-@1a,;\" \n男").map(str.strip), min_size=1, max_size=5))
def test_text_survives_the_round_trip(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "round.csv"
    write_table(pd.DataFrame({"n": range(len(texts)), "text": texts}), path)
    assert list(map(unescape, read_columns(path, ["n", "text"])["text"])) == texts


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "marks.csv").write_text("old")
    before = set(tmp_path.iterdir())

    def fail_halfway():
        with replacing(path) as draft:
            draft.write_text("half")
            raise OSError(28, "No space left on device")

    with pytest.raises(OSError, match=r"cannot write .*marks.csv: No space"):
        fail_halfway()
    assert (set(tmp_path.iterdir()), path.read_text()) == (before, "old")
