"""What a course of format 1 did not store, and what happens when it takes a late student."""

import json
import shutil
from pathlib import Path

import pytest

from bayes_tutorial.commands.assessment.folder import Course
from bayes_tutorial.commands.assessment.roster import Student
from tests.assessment.classroom import NUMERIC, command


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path)
    return tmp_path / "course"


def test_the_starting_code_comes_from_the_handout_if_that_is_there(folder):
    (folder / "handouts/s2.ipynb").unlink()
    (folder / "handouts/s3.ipynb").write_text("{")
    course = Course.open(folder)
    kept, gone, damaged = (course.tasks(student)[1].starter for student in course.students)
    assert kept.startswith("import numpy as np\n\n\ndef after_results(")
    assert kept.endswith('after all the results."""\n    ...')
    assert gone == damaged == ""


def test_parts_share_the_points_that_the_course_gave_their_exercise(folder):
    stored = json.loads((path := folder / "course.json").read_text())
    stored["points"][NUMERIC] = 10
    path.write_text(json.dumps(stored))
    task = Course.open(folder).tasks(Student("007"))[0]
    assert (task.points, task.worth(task.keys[:1])) == (10, 5)


def test_a_late_student_joins_and_the_format_stays(folder, tmp_path):
    before = json.loads((folder / "course.json").read_text())
    (roster := tmp_path / "roster.csv").write_text("id\nlate\n")
    assert (
        "so it has none" in command("assign", "--add", "--roster", roster, "--out", folder).output
    )
    before["students"].append({"id": "late", "name": ""})
    assert json.loads((folder / "course.json").read_text()) == before
    assert not (folder / "homework.html").exists()
    assert [task.points for task in Course.open(folder).tasks(Student("late"))] == [2, 3, 4]
