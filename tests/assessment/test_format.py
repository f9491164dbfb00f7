"""A course that a release wrote opens in every later one. Never regenerate these zips."""

import json
import shutil
from pathlib import Path

import pytest

from tests.assessment.classroom import command, outcome, refusal, rows_of

OUTCOMES = {
    1: [("graded", "7.5"), ("needs marking", "2"), ("missing", "")],
    2: [("graded", "7.5"), ("needs marking", "0.55"), ("missing", "")],  # 1 point, less 5% of 9
}


def unpacked(version, folder):
    shutil.unpack_archive(Path(__file__).with_name(f"format_{version}.zip"), folder)
    return folder / "course"


@pytest.mark.parametrize("version", OUTCOMES)
@pytest.mark.parametrize("rerun", [False, True], ids=["stored results", "submissions run again"])
def test_each_format_gives_the_same_grades_and_keeps_its_marks(tmp_path, version, rerun):
    course = unpacked(version, tmp_path)
    before = rows_of(course / "grades.csv"), rows_of(course / "marks.csv")
    options = [course.with_name("inbox"), "--rerun", "--no-sandbox"] * rerun
    assert command("grade", course, *options).exit_code == 0
    assert (rows_of(course / "grades.csv"), rows_of(course / "marks.csv")) == before
    assert list(map(outcome, before[0])) == OUTCOMES[version]


def test_a_newer_format_and_a_damaged_key_are_named(tmp_path):
    course = unpacked(1, tmp_path)
    (course / "key" / "s2.json").write_text("[{")
    assert "s2.json is damaged" in refusal("grade", course)
    (course / "course.json").write_text(json.dumps({"format": 3}))
    assert "has format 3, and this release reads" in refusal("grade", course)
