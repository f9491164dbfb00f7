"""An instructor's exercises in Python, with their own points or with numbers that don't vary."""

import json

import nbformat
import numpy as np
import pytest

from bayes_tutorial.commands.assessment.folder import Course
from bayes_tutorial.exercises import Calculation, asked, given, steps
from bayes_tutorial.exercises.catalogue import summary
from tests.assessment.classroom import Classroom, command, refusal

SUBCLASSES = """
from bayes_tutorial.exercises.catalogue import find

class Three(find("3-three-calls")):
    id, points = "three", 10

class Code(find("2-many-results")):
    id, points = "code", 2.5

class Words(find("2-order-of-results")):
    id, points = "words", 10

class Constant(find("12-two-slips")):  # its text uses a name from its chapter's module
    id, points = "constant", 1
"""


@pytest.fixture
def mine(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "mine.py").write_text(SUBCLASSES)
    return folder


def test_the_parts_share_a_subclasss_points(tmp_path, mine):
    room = Classroom(tmp_path, ["all", "two"], ["three"], options=["--from", mine])
    course = Course.open(room.course)
    for student, count in zip(course.students, (3, 2), strict=True):
        parts = {key.name: str(key.right) for key in course.tasks(student)[0].keys[:count]}
        record = {"bayes-tutorial-answers": 1, "answers": {"three": {"parts": parts}}}
        (room.inbox / f"{student.id}.answers.json").write_text(json.dumps(record))
    grades = room.grade()
    assert (grades["all"]["score"], grades["all"]["max_score"]) == ("10", "10")
    assert float(grades["two"]["score"]) == pytest.approx(20 / 3, abs=0.005)


def test_every_sort_is_worth_its_points_in_the_key_and_for_nbgrader(tmp_path, mine):
    course = Course.open(Classroom(tmp_path, ["a"], [], options=["--from", mine]).course)
    three, code, words, _ = course.tasks(course.students[0])
    assert [three.worth(three.keys), code.worth(code.keys), words.points] == [10, 2.5, 10]
    assert sum(words.rubric.values()) == 10
    command("assign", "--from", mine, "--format", "nbgrader", "--out", out := tmp_path / "nb")
    cells = nbformat.read(out / "source/Assignment/Assignment.ipynb", 4).cells
    points = [cell.metadata.get("nbgrader", {}).get("points") for cell in cells]
    assert list(filter(None, points))[:5] == [3.33, 3.34, 3.33, 2.5, 10]


@pytest.mark.parametrize("points", ["0", "'ten'", "float('nan')"])
def test_points_that_are_no_positive_number_are_refused(tmp_path, mine, points):
    (mine / "mine.py").write_text(SUBCLASSES.replace("2.5", points))
    message = refusal("assign", "--from", mine, "--format", "nbgrader", "--out", tmp_path / "nb")
    assert "points must be a number above 0" in message


class Fixed(Calculation):
    id = title = question = hint = solution = "fixed"
    difficulty = "easy"
    p = 0.25

    @asked("Twice p, which is one of the usual guesses")
    def twice(self):
        return 2 * self.p


@pytest.mark.parametrize(
    "p", [0.25, given(0.25, [0.25]), given(0.25, []), given(0.25, lambda random: 0.25)]
)
def test_numbers_that_cannot_vary_make_one_question_for_everyone(p):
    exercise = type("Mine", (Fixed,), {"p": p})
    assert exercise.variant(np.random.default_rng(1)).twice == 0.5
    assert summary(exercise).numbers == "fixed"


def test_a_part_that_never_changes_leaves_the_others_to_vary():
    class Partly(Fixed):
        q = given(3, steps(2, 4))

        @asked("The square of q")
        def square(self):
            return self.q**2

    variants = [Partly.variant(np.random.default_rng(seed)) for seed in range(30)]
    assert {(each.twice, each.square) for each in variants} == {(0.5, 4), (0.5, 16)}


def test_numbers_that_vary_too_little_to_matter_are_still_refused():
    with pytest.raises(ValueError, match="Widen the ranges"):
        type("Mine", (Fixed,), {"p": given(0.3, [0.3001])}).variant(np.random.default_rng(1))
