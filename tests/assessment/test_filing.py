"""Whatever a student wrote or attached reaches the marker once, under the right question."""

import copy
import errno
import os
import shutil
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from bayes_tutorial.commands.assessment.batch import jobs_that_fit
from bayes_tutorial.commands.assessment.running.supervisor import Limits, Supervisor
from bayes_tutorial.exercises import Written
from bayes_tutorial.exercises.catalogue import of_chapter
from tests.assessment.classroom import NUMERIC, Classroom, needs_sandbox, outcome, refusal

FIRST, SECOND, THIRD = [
    each.id for each in (*of_chapter(2), *of_chapter(3)) if issubclass(each, Written)
][:3]
PNG, PDF = b"\x89PNG\r\n\x1a\n and so on", b"%PDF-1.7 and so on"


@pytest.fixture
def room(tmp_path, no_sandbox):
    """Cells 2, 4, 6 and 8 are its questions, each with its answer below."""
    return Classroom(tmp_path, ["a", "b"], [FIRST, SECOND, THIRD, NUMERIC])


def filed(room, notebook):
    room.submit("a.ipynb", notebook)
    room.grade()
    return {row["exercise"]: row["answer"] for row in room.marks()}


@pytest.mark.parametrize("new_cell", [new_markdown_cell, new_raw_cell, new_code_cell])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_writing_above_the_first_question(room, new_cell, position):
    notebook = room.handout("a")
    notebook.cells.insert(position, new_cell("# the order cannot matter"))
    ((exercise, text),) = filed(room, notebook).items()
    assert (exercise, text.strip("~ ")) == ("other-work", "# the order cannot matter")
    assert outcome(room.grades()["a"]) == ("needs marking", "0")
    assert outcome(room.add_marks(["a", "other-work", 2.5])["a"]) == ("graded", "2.5")


def test_a_handout_as_it_was_given_has_nothing_to_mark(room):
    assert filed(room, room.handout("a")) == {}
    assert outcome(room.grades()["a"]) == ("graded", "0")


@pytest.mark.parametrize(
    "copied", [2, 3, 8, 9], ids=["question 1", "answer 1", "question 4", "code"]
)
def test_writing_below_a_copied_cell_stays_under_its_own_question(room, copied):
    notebook = room.handout("a")
    notebook.cells[8:8] = [copy.deepcopy(notebook.cells[copied]), new_markdown_cell("my third")]
    assert [name for name, text in filed(room, notebook).items() if "my third" in text] == [THIRD]


def test_a_deleted_question_leaves_its_answer_where_it_belongs(room):
    notebook = room.handout("a")
    notebook.cells[5].source = "my second"
    del notebook.cells[4]
    assert filed(room, notebook) == {SECOND: "my second"}


def test_working_under_a_numeric_question_is_listed_once(room):
    notebook = room.handout("a")
    notebook.cells.append(new_markdown_cell("By total probability"))
    assert filed(room, notebook) == {NUMERIC: "By total probability"}
    assert room.grades()["a"]["status"] == "needs marking"


@pytest.mark.parametrize(
    ("name", "content", "shown"),
    [
        ("a.png", PNG, "data:image/png;base64,iVBORw0KGgog"),
        ("a/scan.jpg", PDF, "data:application/pdf;base64,JVBERi0x"),
        ("a.txt", "先验概率是二分之一，所以顺序无关".encode("gbk"), "\\u5148\\u9a8c"),
        ("a.docx", b"PK", "can't be shown here"),
    ],
)
def test_a_file_beside_the_notebook(room, name, content, shown):
    (room.inbox / name).parent.mkdir(exist_ok=True)
    (room.inbox / name).write_bytes(content)
    assert list(filed(room, room.handout("a"))) == ["other-work"]
    assert shown in room.page("results/a.json")
    assert room.grades()["a"]["status"] == "needs marking"


@pytest.mark.parametrize("by_exercise", [False, True])
def test_only_photos_are_graded_once_they_are_marked(room, by_exercise):
    (room.inbox / "a page 1.png").write_bytes(PNG)
    (room.inbox / "a page 2.pdf").write_bytes(PDF)
    assert outcome(room.grade()["a"]) == ("needs marking", "")
    each = [["a", name, 1] for name in (FIRST, SECOND, THIRD, NUMERIC)]
    room.add_marks(*(each if by_exercise else [["a", "other-work", 4]]))
    assert outcome(room.grade()["a"]) == ("graded", "4")


@pytest.mark.parametrize(
    "cell",
    [new_markdown_cell("word = 0.124"), new_code_cell("print(0.124)"), new_code_cell("# 0.124")],
)
def test_an_answer_beside_an_untouched_cell_gets_no_zero_unseen(tmp_path, no_sandbox, cell):
    room = Classroom(tmp_path, ["a"], [NUMERIC])
    notebook = room.handout("a")
    notebook.cells.append(cell)
    assert "0.124" in filed(room, notebook)[NUMERIC]
    assert outcome(room.grades()["a"]) == ("needs marking", "0")


def test_a_photo_that_comes_after_the_marks_needs_a_look(room):
    (room.inbox / "a page 1.png").write_bytes(PNG)
    room.grade()
    room.add_marks(*(["a", name, 1] for name in (FIRST, SECOND, THIRD, NUMERIC)))
    (room.inbox / "a page 1.png").unlink()
    (room.inbox / "a page 2.pdf").write_bytes(PDF)
    assert outcome(room.grade()["a"]) == ("needs marking", "4")
    assert room.page("results/a.json").count(";base64,") == 2


def test_extra_points_need_no_other_work_and_never_pass_the_most(room):
    filed(room, room.handout("a"))
    most = room.grades()["a"]["max_score"]
    rows = [["id", "exercise", "mark"], ["a", NUMERIC, 2], ["a", "other-work", most]]
    assert outcome(room.add_marks(*rows)["a"]) == ("graded", most)


def test_marks_that_wait_to_be_saved_are_pointed_out(room):
    (room.course / "marks-waiting.json").write_text("[]")
    filed(room, room.handout("a"))
    assert "don't count yet" in room.result.output


def test_a_platforms_receipt_is_no_work(room):
    room.submit("Week 1_a_attempt_2027-01-04-10-00-00_a.ipynb", room.handout("a"))
    (room.inbox / "Week 1_a_attempt_2027-01-04-10-00-00.txt").write_text("Name: a")
    assert outcome(room.grade()["a"]) == ("graded", "0")


def test_an_unmatched_file_stays_listed_until_it_has_an_owner(room, tmp_path):
    def unmatched(source):
        room.grade(source=source)
        return room.page("grades.csv").count("Untitled.ipynb")

    room.submit("Untitled.ipynb", room.handout("a"))
    assert unmatched(room.inbox) == 1
    room.inbox = tmp_path / "late"
    room.submit("b.ipynb", room.handout("b"))
    assert unmatched(room.inbox) == 1
    assert (
        unmatched(Path(shutil.copy(tmp_path / "inbox/Untitled.ipynb", tmp_path / "a.ipynb"))) == 0
    )


@needs_sandbox
def test_a_disk_that_fills_stops_the_run_and_blames_no_student(tmp_path, monkeypatch):
    room = Classroom(tmp_path, ["a"])
    room.submit("a.ipynb", room.solved("a"))

    def no_space(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def dies_as_it_fills(self, *_):
        self.cell = 4
        patch.setattr(Path, "write_bytes", no_space)
        return "crashed", "the kernel died"

    with monkeypatch.context() as patch:
        patch.setattr(Supervisor, "_watch", dies_as_it_fills)
        message = refusal("grade", room.course, room.inbox)
    assert "temporary folder" in message
    assert os.strerror(errno.ENOSPC) in message
    assert outcome(room.grade()["a"]) == ("graded", "5")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux can hold us to a core")
def test_the_jobs_are_no_more_than_the_cores_that_may_be_used():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert jobs_that_fit(Limits(seconds=1, megabytes=1)) == 1
    finally:
        os.sched_setaffinity(0, cores)
