"""Rosters and mark sheets: every cell is the text that was typed."""

import openpyxl
import pytest

from bayes_tutorial.files import read_columns

ROWS = [["007", "NA"], ["1e5", "张 伟"], ["3", "Lee, Ann"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_any_separator_and_encoding_under_a_title(tmp_path, separator, encoding):
    rows = [separator.join(f'"{cell}"' for cell in row) for row in ROWS]
    lines = ["学生名单, 第一学期", "", f"ID{separator}Name", rows[0], "", *rows[1:]]
    (path := tmp_path / "roster.csv").write_bytes("\r\n".join(lines).encode(encoding))
    frame = read_columns(path, ["id", "name"])
    assert frame.to_numpy().tolist() == ROWS
    assert (list(frame.columns), list(frame.index)) == (["id", "name"], [4, 6, 7])


def test_one_column_keeps_its_spaces_and_commas(tmp_path):
    (path := tmp_path / "roster.txt").write_text("Name\nStudent 12\nLee, Ann\n")
    assert list(read_columns(path, ["name"])["name"]) == ["Student 12", "Lee, Ann"]


def test_a_workbook_with_notes_first_and_the_table_off_the_corner(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes"
    sheet = book.create_sheet("Class")
    for row in [[], [], [None, "ID", "Mark"], [None, 7, 2.5], [], [None, "007", None]]:
        sheet.append(row)
    book.save(path := tmp_path / "roster.xlsx")
    assert read_columns(path, ["id"]).to_dict("index") == {
        4: {"id": "7", "Mark": "2.5"},
        6: {"id": "007", "Mark": ""},
    }


def test_a_cell_of_two_lines_leaves_later_line_numbers_right(tmp_path):
    (path := tmp_path / "marks.csv").write_text('id,comment\na,"one\ntwo"\nb,three\n')
    assert read_columns(path, ["id"])["comment"].to_dict() == {2: "one\ntwo", 4: "three"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,surname\n1,Lee\n", "needs a header with 'id' and 'name', but line 1 has"),
        ("id,name\n1,Lee, Ann\n", "line 2: the header has 2 columns, but this row has 3"),
        ("id,name,NAME\n1,a,b\n", "line 1: two columns are named 'name'"),
        ('id,name\n1,"Lee\n2,Kim\n', "line 2: cannot split"),
        ("\n\n", "is empty"),
    ],
)
def test_what_is_refused(tmp_path, text, message):
    (path := tmp_path / "roster.csv").write_text(text)
    with pytest.raises(ValueError, match=f"roster.csv.*{message}"):
        read_columns(path, ["id", "name"])
