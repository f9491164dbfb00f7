"""The marking page and marks.csv change the same marks, and neither loses the other's."""

import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bayes_tutorial.commands.assessment.folder import Course
from bayes_tutorial.commands.assessment.marking.changes import Change
from bayes_tutorial.commands.assessment.marking.desk import Desk
from tests.assessment.classroom import NUMERIC, WRITTEN, Classroom, outcome, rows_of
from tests.assessment.marking import edit_row, hand_in, marks_in


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path, ["007", "b", "absent"], [NUMERIC, WRITTEN])
    for student in ("007", "b"):
        numbers = {"parts": room.numbers(student)}
        hand_in(room, student, {NUMERIC: numbers, WRITTEN: {"text": f"I am {student}."}})
    room.grade()
    return room


@pytest.fixture
def desk(room):
    return Desk(Course.open(room.course))


@pytest.fixture
def excel(monkeypatch):
    """While ``excel.is_open``, marks.csv can't be replaced, as on Windows."""

    def replace(draft, target):
        if replace.is_open and Path(target).name == "marks.csv":
            raise PermissionError(13, "Access is denied")
        return usual(draft, target)

    usual, replace.is_open = Path.replace, True
    monkeypatch.setattr(Path, "replace", replace)
    return replace


def cell(desk, student, exercise=WRITTEN):
    (row,) = [row for row in desk.news(0)["rows"] if row["id"] == student]
    return row["cells"][exercise]


def change(desk, student, exercise=WRITTEN, **parts):
    """From what a page would be showing now."""
    seen = cell(desk, student, exercise)
    before = seen["mark"] | {"ticked": list(seen["mark"]["ticked"])}
    place = {"student": student, "exercise": exercise, "ref": seen["ref"]}
    return Change.read(place | {"before": before, "after": before | parts})


def give(desk, student, exercise=WRITTEN, **parts):
    desk.enter([change(desk, student, exercise, **parts)])


def test_a_click_is_in_the_file_at_once_and_there_when_the_marker_comes_back(room, desk):
    assert cell(desk, "007")["awaits"]
    give(desk, "007", points=2.5, ticked=[3, 1], comment="=好, $x$")
    assert marks_in(room.course) == {("007", WRITTEN): ("2.5", "'=好, $x$")}
    assert room.marks()[0]["rubric_items"] == "#1 #3"
    later = cell(Desk(Course.open(room.course)), "007")
    assert later["mark"] == {"points": 2.5, "comment": "=好, $x$", "ticked": (1, 3)}
    assert not later["awaits"]


def test_any_exercise_of_any_student_can_be_given_points_and_lose_them_again(room, desk):
    give(desk, "absent", points=3)
    give(desk, "b", NUMERIC, points=0.5)
    desk.write_reports()
    assert [row["score"] for row in room.grades().values()] == ["2", "0.5", "3"]
    give(desk, "absent", points=None)
    give(desk, "b", NUMERIC, points=None)
    desk.write_reports()
    assert [row["score"] for row in room.grades().values()] == ["2", "2", ""]
    assert [row["exercise"] for row in room.marks()] == [WRITTEN, WRITTEN]


def test_an_edit_of_the_file_shows_in_the_page_and_is_not_overwritten(room, desk):
    clicks = [change(desk, "007", points=1), change(desk, "b", comment="From the page.")]
    edit_row(room.course, "b", WRITTEN, mark="4", marker="Li")
    desk.enter(clicks)
    expected = {("007", WRITTEN): ("1", ""), ("b", WRITTEN): ("4", "From the page.")}
    assert marks_in(room.course) == expected
    assert room.marks()[1]["marker"] == "Li"
    assert cell(desk, "b")["mark"]["points"] == 4


def test_two_marks_for_one_answer_are_both_kept_until_the_marker_chooses(room, desk):
    click = change(desk, "b", points=1)
    edit_row(room.course, "b", WRITTEN, mark="4")
    desk.enter([click])
    assert marks_in(room.course) == {("b", WRITTEN): ("4", "")}
    desk = Desk(Course.open(room.course))
    assert [each["after"]["points"] for each in desk.news(0)["conflicts"]] == [1]
    desk.enter([change(desk, "b", points=1)], settled=[("b", WRITTEN)])
    assert marks_in(room.course) == {("b", WRITTEN): ("1", "")}
    assert not (room.course / "marks-waiting.json").exists()


def test_an_old_copy_saved_over_the_pages_marks_is_noticed(room, desk):
    old = (room.course / "marks.csv").read_bytes()
    give(desk, "b", points=3)
    (room.course / "marks.csv").write_bytes(old)
    desk.enter([])
    assert [each["after"]["points"] for each in desk.news(0)["conflicts"]] == [3]


def test_marks_wait_while_excel_has_the_file_and_then_join_its_edits(room, desk, excel):
    give(desk, "007", points=1)
    give(desk, "007", points=2)
    assert "open in Excel" in desk.problem
    assert (marks_in(room.course), desk.news(0)["waiting"]) == ({}, 1)
    with pytest.raises(ValueError, match=r"safe in .*marks-waiting.json"):
        desk.write_reports()
    edit_row(room.course, "b", WRITTEN, mark="4")
    desk = Desk(Course.open(room.course))  # the command was ended meanwhile
    assert cell(desk, "007")["mark"]["points"] == 2
    excel.is_open = False
    desk.enter([])
    assert marks_in(room.course) == {("007", WRITTEN): ("2", ""), ("b", WRITTEN): ("4", "")}
    assert not desk.problem
    assert not (room.course / "marks-waiting.json").exists()


def test_a_mistyped_or_missing_file_is_named_and_never_written_over(room, desk):
    edit_row(room.course, "b", WRITTEN, mark="3/4")
    give(desk, "007", points=1)
    assert "line 3: the mark is '3/4'" in desk.problem
    edit_row(room.course, "b", WRITTEN, mark="3")
    moved = (room.course / "marks.csv").rename(room.course / "elsewhere.csv")
    desk.enter([])
    assert "moved or deleted" in desk.problem
    moved.rename(room.course / "marks.csv")
    desk.enter([])
    assert marks_in(room.course) == {("007", WRITTEN): ("1", ""), ("b", WRITTEN): ("3", "")}


def test_marks_wait_for_another_command(room, desk):
    with Course.open(room.course).locked():
        give(desk, "b", points=1)
        assert "another command" in desk.problem
    desk.enter([])
    assert marks_in(room.course) == {("b", WRITTEN): ("1", "")}


def test_a_mark_is_not_put_on_an_answer_that_the_marker_never_saw(room, desk):
    click = change(desk, "b", points=4)
    hand_in(room, "b", {WRITTEN: {"text": "Second thoughts."}})
    hand_in(room, "absent", {WRITTEN: {"text": "Late."}})
    room.grade()
    desk.enter([click])
    assert (marks_in(room.course), len(desk.conflicts)) == ({}, 1)
    assert cell(desk, "absent")["awaits"]


def test_a_row_that_a_person_added_is_the_one_that_changes(room):
    edit_row(room.course, "b", WRITTEN, mark="1", comment="First.")
    room.add_marks(["b", WRITTEN, "2", "", "Second."])
    desk = Desk(Course.open(room.course))
    give(desk, "b", points=3)
    assert cell(desk, "b")["mark"] == {"points": 3, "comment": "First. Second.", "ticked": ()}
    give(desk, "b", points=None)
    assert cell(Desk(Course.open(room.course)), "b")["awaits"]


def test_a_change_that_is_sent_twice_is_made_once(desk):
    click = change(desk, "b", points=1, comment="Once.")
    desk.enter([click, click])
    assert not desk.conflicts


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.text("a1 ,;\"'=-#\n\r\t\0，好$\\\ud800", max_size=25))
def test_any_comment_comes_back_from_the_file(room, desk, comment):
    give(desk, "b", comment=comment)
    read = cell(Desk(Course.open(room.course)), "b")["mark"]["comment"]
    assert "".join(read.split()) == "".join(comment.replace("\0", "").replace("\ud800", "").split())
    assert not desk.problem


def test_a_course_of_format_1_is_marked_and_keeps_its_rows(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path)
    marked, unmarked = rows_of(tmp_path / "course" / "marks.csv")
    desk = Desk(Course.open(tmp_path / "course"))
    give(desk, unmarked["id"], unmarked["exercise"], points=1)
    desk.write_reports()
    assert rows_of(tmp_path / "course" / "marks.csv") == [marked, unmarked | {"mark": "1"}]
    grades = rows_of(tmp_path / "course" / "grades.csv")
    assert list(map(outcome, grades)) == [("graded", "7.5"), ("graded", "3"), ("missing", "")]
