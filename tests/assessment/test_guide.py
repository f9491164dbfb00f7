"""The teaching guide's commands run, and what it says of the exercises is true."""

import re
import shlex
from pathlib import Path

import pytest

from bayes_tutorial.commands.assessment.folder import Course
from bayes_tutorial.exercises.catalogue import find
from tests.assessment.classroom import command

GUIDE = (Path(__file__).parents[2] / "book" / "teaching.md").read_text(encoding="utf-8")
BEFORE, _, EXAM = GUIDE.partition("## A sample exam")
ID = r"(?<![\w/-])\d+(?:-[a-z]+)+(?![\w.-])"


@pytest.mark.parametrize(
    "line", re.findall("^bayes-tutorial (assign .*)", GUIDE.replace("\\\n", ""), re.M)
)
def test_each_assignment_can_be_set(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("id\na\nb\n")
    assert command(*shlex.split(line)).exit_code == 0
    course = Course.open(Path(re.search(r"--out (\S+)", line)[1]))
    assert set(re.findall(ID, line)) <= set(course.points)
    assert len(list((course.folder / "handouts").iterdir())) == 2


def test_the_exam_has_its_points_and_minutes_and_repeats_no_homework():
    rows = re.findall(rf"^\| `({ID})` \|.*\| (\d+) \| (\d+) \|", EXAM, re.M)
    assert [name for name, *_ in rows] * 2 == re.findall(ID, EXAM)
    assert all(find(name)().points == int(points) for name, points, _ in rows)
    assert sum(int(minutes) for *_, minutes in rows) == 90
    homework = set(map(find, re.findall(ID, BEFORE)))
    assert len(homework) > 20
    assert not homework & {find(name) for name, *_ in rows}
