"""A course that a release wrote opens in every later one. Never regenerate ``format_1.zip``."""

import json
import shutil
from pathlib import Path

import pytest

from tests.assessment.classroom import command, outcome, refusal, rows_of


@pytest.fixture
def course(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path)
    return tmp_path / "course"


@pytest.mark.parametrize("rerun", [False, True], ids=["stored results", "submissions run again"])
def test_format_1_gives_the_same_grades_and_keeps_its_marks(course, rerun):
    before = rows_of(course / "grades.csv"), rows_of(course / "marks.csv")
    options = [course.with_name("inbox"), "--rerun", "--no-sandbox"] * rerun
    assert command("grade", course, *options).exit_code == 0
    assert (rows_of(course / "grades.csv"), rows_of(course / "marks.csv")) == before
    assert list(map(outcome, before[0])) == [
        ("graded", "7.5"),
        ("needs marking", "2"),
        ("missing", ""),
    ]


def test_a_newer_format_and_a_damaged_key_are_named(course):
    (course / "key" / "s2.json").write_text("[{")
    assert "s2.json is damaged" in refusal("grade", course)
    (course / "course.json").write_text(json.dumps({"format": 3}))
    assert "has format 3, and this release reads" in refusal("grade", course)
