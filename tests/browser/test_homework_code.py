"""Running code from the homework page, in the built book's Python."""

import json

import pytest
from playwright.sync_api import expect

from bayes_tutorial.exercises.catalogue import find
from tests.assessment.homework_course import CODE, STUDENTS, homework_course
from tests.browser.homework import LONG, PHONE, Homework, hosted_book

ADA = STUDENTS[0]
SOLUTION = (CODING := find(CODE)()).code(CODING.reference)
ENDLESS = "def after_results(*_):\n    while True:\n        pass"
pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture
def from_a_file(new_page, tmp_path):
    def opened(book):
        course = homework_course(tmp_path / "course", book=book)
        address = (course.folder / "homework.html").as_uri()
        return course, Homework(new_page(**PHONE), address).sign_in(ADA.id)

    return opened


def recorded(homework, folder):
    return json.loads(homework.download(folder).read_bytes())["answers"][CODE]


def is_right(course, answer):
    assert answer["run"]["code"] == answer["code"]
    return course.tasks(ADA)[1].keys[0].mark(json.loads(answer["run"]["result"])).is_right


def test_a_file_runs_code_at_the_books_address_and_stale_code_runs_again(from_a_file, tmp_path):
    with hosted_book() as book:
        course, homework = from_a_file(book.removesuffix("/"))
        homework.write_code(CODE, "def after_results(*_)：")
        assert "SyntaxError on line 1" in homework.run(CODE)
        homework.write_code(CODE, "print('<b>hi</b>')\ndef after_results(*_): return 2.0")
        wrong = homework.run(CODE)
        expect(homework.question(CODE).locator(".printed")).to_have_text("<b>hi</b>")
        calls = homework.question(CODE).locator(".calls li").all_inner_texts()
        assert len(calls) == len(course.tasks(ADA)[1].keys[0].cases)
        assert all(call.endswith(") returns 2") for call in calls)
        assert recorded(homework, tmp_path)["run"]["result"].startswith('{"outcomes": [2.0, ')

        homework.write_code(CODE, SOLUTION)
        expect(homework.run_status(CODE)).to_contain_text("changed the code since it ran")
        assert is_right(course, recorded(homework, tmp_path))
        expect(homework.run_status(CODE)).to_have_text(wrong)
    assert homework.page.errors == []
    # With the book gone, the record still comes through another device.
    other = from_a_file(book)[1]
    other.load(tmp_path / f"{ADA.id}.answers.json")
    assert is_right(course, recorded(other, tmp_path))


def test_beside_the_book_it_needs_no_setting_and_loops_are_stopped(new_page, tmp_path):
    course = homework_course(tmp_path / "course")
    with hosted_book(cors=False, homework=course.folder / "homework.html") as book:
        (page := new_page()).clock.install()
        homework = Homework(page, f"{book}homework.html").sign_in(ADA.id)
        homework.write_code(CODE, ENDLESS)
        homework.press("Run")
        expect(homework.run_status(CODE)).to_have_text("Running…", **LONG)
        homework.press("Stop")
        expect(homework.run_status(CODE)).to_contain_text("You stopped it.")
        homework.press("Run")
        expect(homework.run_status(CODE)).to_have_text("Running…", **LONG)
        page.clock.fast_forward(21_000)
        result = json.loads(recorded(homework, tmp_path)["run"]["result"])
        assert result == {"error": "It was stopped after 20 seconds. Does a loop never end?"}
        assert "The code of question 2 did not run to its end." in homework.warnings
        homework.write_code(CODE, "import os\nos.abort()")
        assert "made Python crash" in homework.run(CODE)
        homework.write_code(CODE, SOLUTION)
        assert is_right(course, recorded(homework, tmp_path))


def test_a_page_on_one_host_runs_code_from_another(new_page, tmp_path):
    with hosted_book() as book:
        course = homework_course(tmp_path / "course", book=f"{book}index.html")
        with hosted_book(homework=course.folder / "homework.html") as elsewhere:
            homework = Homework(new_page(), f"{elsewhere}homework.html").sign_in(ADA.id)
            homework.write_code(CODE, SOLUTION)
            assert is_right(course, recorded(homework, tmp_path))
    assert [url for url in homework.page.requests if url.startswith(f"{elsewhere}_")] == []


def test_a_host_that_refuses_is_named_and_the_code_goes_in_unrun(from_a_file, tmp_path):
    with hosted_book(cors=False) as book:
        _, homework = from_a_file(book)
        homework.write_code(CODE, SOLUTION)
        assert f"Python could not be loaded from {book}" in homework.run(CODE)
        assert recorded(homework, tmp_path) == {"code": SOLUTION}
        assert any("handed in unrun" in warning for warning in homework.warnings)
