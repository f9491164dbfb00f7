"""What a student reads."""

import html
import re
from dataclasses import replace

import pytest

from bayes_tutorial.commands.assessment import statuses
from bayes_tutorial.commands.assessment.explanations import explanation
from bayes_tutorial.commands.assessment.folder import Course
from bayes_tutorial.commands.assessment.marks import Marks
from bayes_tutorial.commands.assessment.pages import TEMPLATES
from bayes_tutorial.commands.assessment.scoring import grade_of
from bayes_tutorial.exercises.keys import Verdict
from tests.assessment.classroom import CODE, NUMERIC, WRITTEN, Classroom, command
from tests.assessment.marking import edit_row, hand_in, photo


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    ids = ["wrong", "marked", "waiting", "blank", "absent", "paper"]
    room = Classroom(tmp_path_factory.mktemp("feedback"), ids, [NUMERIC, CODE, WRITTEN])
    hand_in(room, "wrong", {NUMERIC: {"parts": {"word": "7/8 + 9", "posterior": "<b>3 cm"}}})
    for student in ("marked", "waiting"):
        hand_in(
            room, student, {NUMERIC: {"parts": room.numbers(student)}, WRITTEN: {"text": "So."}}
        )
    hand_in(room, "blank", {})
    (room.inbox / "paper.pdf").write_bytes(photo("PDF"))
    room.grade()
    edit_row(room.course, "marked", WRITTEN, mark="3", rubric_items="#2 #9", comment="Use $x^2$.")
    assert command("grade", room.course).exit_code == 0
    return room


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page.partition("<main>")[2])).split())


def read(room, student):
    return words(room.page(f"feedback/{student}.html"))


def test_the_score_says_whether_it_is_final(room):
    assert "Your score is 5 out of 9." in read(room, "marked")
    assert "Your provisional score is 2 out of 9." in read(room, "waiting")
    assert "waiting for the marker, so it has no score" in read(room, "paper")
    assert "You have no score for this assignment. No file was received" in read(room, "absent")


def test_an_answer_is_shown_as_typed_and_as_read(room):
    text = read(room, "wrong")
    assert "The answer given was 7/8 + 9. It was read as 9.875. That is not right." in text
    assert "The answer given was <b>3 cm. That answer can't be read." in text


def test_ticked_items_and_comments_are_shown_and_no_solution(room):
    course = Course.open(room.course)
    written = course.tasks(course.students[1])[2]
    text = read(room, "marked")
    assert [criterion[:25] in text for criterion in written.rubric] == [False, True, False]
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in room.page("feedback/marked.html")
    assert re.search(r"[A-Za-z ]{30}", written.solution)[0] not in text
    assert "The right answer" not in read(room, "wrong")


@pytest.mark.parametrize("student", ["wrong", "marked", "waiting", "blank", "absent", "paper"])
def test_there_is_no_practice_wording_and_no_note_for_the_instructor(room, student):
    assert not re.search(r"(?i)\byet\b|checker|status|2-junk-mail|hand_in", read(room, student))


@pytest.mark.parametrize("status", statuses.GRAVEST_FIRST[:-2])
def test_each_trouble_has_a_sentence(room, status):
    course = Course.open(room.course)
    grade = grade_of(course, course.students[3], Marks(course))
    grade = replace(grade, statuses=[status], notes=["For the instructor"])
    page = TEMPLATES.get_template("feedback.html").render(course=course, grade=grade)
    (sentence,) = re.findall('"box notice"><p>(.*?)</p>', page)
    assert re.fullmatch(r"[A-Z].{40,}\.", sentence)
    assert status not in sentence
    assert "For the instructor" not in page


@pytest.mark.parametrize(
    ("practice", "graded"),
    [
        ("Not yet, and this is not a mistake that the checker knows.", ""),
        ("Not that one.", ""),
        ("Closer, but an exponential overflows.", "An exponential overflows."),
        ("Not yet: you forgot the prior. Try again!", "You forgot the prior."),
        ("Almost all mail is junk.", "Almost all mail is junk."),
        ("f(1) returns 2, which is not right.", "f(1) returns 2, which is not right."),
    ],
)
def test_an_exercises_own_feedback_loses_its_practice_wording(practice, graded):
    assert explanation(Verdict("wrong", practice)) == graded
