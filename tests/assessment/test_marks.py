"""Written answers. Only the tests' own code runs here, so these tests need no sandbox."""

import csv
import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from bayes_tutorial.commands.assessment.pages import as_html
from tests.assessment.classroom import (
    NUMERIC,
    WRITTEN,
    Classroom,
    command,
    outcome,
    refusal,
    rows_of,
)
from tests.assessment.marking import edit_row

ANSWER = "=1+1 <b>so</b> $P(x_2 \\mid x_1) < 1$,\n\nand; then"


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path, ["007", "8", "9"], [WRITTEN])
    room.submit("007.ipynb", room.solved("007", ANSWER))
    room.submit("8.ipynb", room.handout("8"))
    room.grade("--no-sandbox")
    return room


def edit_marks(room, *added, delimiter=",", encoding="utf-8", **cells):
    rows = rows_of(path := room.course / "marks.csv")
    rows[0] |= cells
    with path.open("w", encoding=encoding, newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows([*rows, *added])


def test_written_answers_are_listed_as_text_beside_the_rubric(room):
    statuses = [("needs marking", ""), ("graded", "0"), ("missing", "")]
    assert list(map(outcome, room.grades().values())) == statuses
    (row,) = rows_of(room.course / "marks.csv")
    assert (row["id"], row["exercise"], row["mark"], row["out_of"]) == ("007", WRITTEN, "", "4")
    assert row["answer"].startswith("'=1+1")
    page = room.page(f"marking/{WRITTEN}.html")
    assert "=1+1 &lt;b&gt;so&lt;/b&gt; <span" in page
    assert "Shows that a copy" in page


def test_marks_survive_a_spreadsheet_and_every_regrade(room):
    cells = {"id": "7", "mark": "2,5", "comment": "Très <i>bien", "marker": "B"}
    edit_marks(room, delimiter=";", encoding="cp1252", **cells)
    assert command("grade", room.course).exit_code == 0
    assert outcome(room.grades()["007"]) == ("graded", "2.5")
    room.submit("9.ipynb", room.solved("9", "Late."))
    assert outcome(room.grade("--no-sandbox", "--rerun")["007"]) == ("graded", "2.5")
    marked, late = rows_of(room.course / "marks.csv")
    assert marked.items() > (cells | {"id": "007"}).items()
    assert (late["id"], late["mark"]) == ("9", "")
    assert "Très &lt;i&gt;bien" in room.page("feedback/007.html")


def test_a_changed_answer_is_marked_afresh_and_the_old_mark_stays_on_record(room):
    edit_marks(room, mark="4")
    room.submit("007.ipynb", room.solved("007", "Second thoughts."))
    assert outcome(room.grade("--no-sandbox")["007"]) == ("needs marking", "")
    assert [row["mark"] for row in rows_of(room.course / "marks.csv")] == ["4", ""]


def test_an_added_row_sets_anyones_points(room):
    edit_marks(room, {"id": "9", "exercise": WRITTEN, "mark": "3"})
    assert outcome(room.grade("--no-sandbox")["9"]) == ("missing", "3")


@pytest.mark.parametrize(
    "mark", ["5", "-1", "good", "3/4", "nan", "2-1", "1+1", "50%", "2*1", "ln(3)", "≈2"]
)
def test_a_bad_mark_is_named_and_changes_nothing(room, mark):
    edit_marks(room, mark=mark)
    before = room.page("marks.csv"), room.grades()
    assert f"line 2: the mark is '{mark}'" in refusal("grade", room.course)
    assert (room.page("marks.csv"), room.grades()) == before


def test_an_edited_gradebook_is_kept(room):
    room.grade("--no-sandbox")
    assert not list(room.course.glob("grades-*"))
    (room.course / "grades.csv").write_text("my own changes")
    room.grade("--no-sandbox")
    assert room.page("grades-edited-1.csv") == "my own changes"
    assert "grades-edited-1.csv" in room.result.output


def test_an_answer_is_found_in_added_cells_pictures_and_the_questions_own_cell(room):
    notebook = room.handout("8")
    for cell in notebook.cells:
        cell.metadata.clear()
    notebook.cells[2].source = f"Above\0 it.\n\n{notebook.cells[2].source}\n\nUnder the question."
    notebook.cells[3].source = "![image.png](data:image/png;base64,BBBB)"
    photo = new_markdown_cell("A photo.", attachments={"p.png": {"image/png": "AAAA"}})
    notebook.cells += [new_code_cell("print(2)", outputs=[new_output("stream", text="2\n")]), photo]
    room.submit("8.ipynb", notebook)
    room.grade("--no-sandbox")
    answer = rows_of(room.course / "marks.csv")[1]["answer"]
    assert re.fullmatch(
        r"Above it\. Under the question\. ~+ print\(2\) ~+ ~+ 2 ~+ A photo\.", answer
    )
    page = room.page(f"marking/{WRITTEN}.html")
    assert re.findall('<img src="data:image/png;base64,(.*?)"', page) == ["BBBB", "AAAA"]


def test_writing_under_the_wrong_question_is_not_a_blank(tmp_path):
    room = Classroom(tmp_path, ["a", "b"], [WRITTEN, NUMERIC])
    room.submit("b.ipynb", room.handout("b"))
    (notebook := room.handout("a")).cells.append(new_markdown_cell("Answer to 1: by the rule."))
    room.submit("a.ipynb", notebook)
    assert [row["status"] for row in room.grade("--no-sandbox").values()] == [
        "needs marking",
        "graded",
    ]
    assert [(row["id"], row["answer"]) for row in room.marks()] == [
        ("a", "Answer to 1: by the rule.")
    ]


def test_the_marker_sees_the_writing_of_every_duplicate(room):
    room.submit("007 (1).ipynb", room.solved("007", "Final."))
    room.grade("--no-sandbox")
    answer = rows_of(room.course / "marks.csv")[-1]["answer"]
    assert all(part in answer for part in ("Version 2", "Final.", "and; then"))


def test_another_courses_handout_is_noticed(room, tmp_path_factory):
    room.submit(
        "9.ipynb",
        Classroom(tmp_path_factory.mktemp("last"), ["9"], [WRITTEN], seed="other").handout("9"),
    )
    assert room.grade("--no-sandbox")["9"]["status"] == "wrong handout"


def test_a_copied_row_never_marks_the_wrong_student(room):
    edit_marks(room, rows_of(room.course / "marks.csv")[0] | {"id": "8", "mark": "4"})
    assert "line 3: the ref" in refusal("grade", room.course)


def test_an_added_comment_leaves_the_mark(room):
    edit_marks(room, {"id": "7", "exercise": WRITTEN, "comment": "See me."}, mark="3")
    assert outcome(room.grade("--no-sandbox")["007"]) == ("graded", "3")
    assert "See me." in room.page("feedback/007.html")


@pytest.mark.parametrize(("typed", "score"), [("２。５", "2.5"), ("½", "0.5"), ("+3.", "3")])
def test_a_mark_is_read_as_people_type_it(room, typed, score):
    edit_marks(room, mark=typed)
    assert outcome(room.grade("--no-sandbox")["007"]) == ("graded", score)


def test_a_withdrawn_answer_waits_nowhere_and_its_mark_returns_with_it(room):
    room.submit("9.ipynb", room.solved("9", "Never marked."))
    room.grade("--no-sandbox")
    assert "Never marked." in room.page(f"marking/{WRITTEN}.html")
    edit_row(room.course, "007", WRITTEN, mark="3")
    for student in ("007", "9"):
        room.submit(f"{student}.ipynb", room.handout(student))
    assert outcome(room.grade("--no-sandbox")["007"]) == ("graded", "0")
    (row,) = room.marks()
    assert (row["mark"], row["answer"][:10]) == ("3", "(Withdrawn")
    assert not list(room.course.glob("marking/*"))
    room.submit("007.ipynb", room.solved("007", ANSWER))
    assert outcome(room.grade("--no-sandbox")["007"]) == ("graded", "3")
    assert room.marks()[0]["answer"].startswith("'=1+1")


def test_a_table_whose_only_answer_was_withdrawn_still_opens(room):
    room.submit("007.ipynb", room.handout("007"))
    room.grade("--no-sandbox")
    assert room.marks() == []
    assert outcome(room.add_marks(["9", WRITTEN, "1"])["9"]) == ("missing", "1")


def test_notes_in_columns_with_no_heading_or_a_taken_one_survive(room):
    header, row = room.page("marks.csv").splitlines()
    (room.course / "marks.csv").write_text(f"{header},,note,note\n{row},ask Li,a,b\n", "utf-8")
    room.submit("9.ipynb", room.solved("9", "Late."))
    room.grade("--no-sandbox")
    assert {"ask Li", "a", "b"} < set(room.marks()[0].values())


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=y>",
        "![a](b.png) [a](b) <ftp://b>",
        r"$\text{<img src=x>}$ $\operatorname{<img>}$ $\unknown{<img>}$ $\href{b}{a}$",
        '$$a$$ ("><img>)',
        '```"><img>\nx\n```',
    ],
)
def test_a_students_markup_stays_text(text):
    assert not re.search(r"<(img|a)\b|<[^>]*\b(href|src)=", as_html(text))
