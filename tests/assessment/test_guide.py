"""The teaching guide's commands run, and what it says of the exercises is true."""

import re
import shlex
from pathlib import Path

import pytest

from bayes_tutorial.commands.assessment.assignment_file import read_assignment
from bayes_tutorial.commands.assessment.folder import Course
from bayes_tutorial.exercises.catalogue import CHAPTERS, find, of_chapter
from tests.assessment.classroom import command
from tests.browser.conftest import unavailable
from tests.browser.harness import SITE

GUIDE = (Path(__file__).parents[2] / "book" / "teaching.md").read_text(encoding="utf-8")
BEFORE, _, EXAM = GUIDE.partition("## A sample exam")
ID = r"(?<![\w/-])\d+(?:-[a-z]+)+(?![\w.-])"


@pytest.mark.parametrize(
    "line", re.findall("^bayes-tutorial (assign .*)", GUIDE.replace("\\\n", ""), re.M)
)
def test_each_assignment_can_be_set(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("id\na\nb\n")
    assert command(*shlex.split(re.search("(new-assignment .*)", GUIDE)[1])).exit_code == 0
    assert command(*shlex.split(line)).exit_code == 0
    course = Course.open(Path(re.search(r"--out (\S+)", line)[1]))
    assert set(re.findall(ID, line)) <= set(course.points)
    assert len(list((course.folder / "handouts").iterdir())) == 2


def test_the_example_assignment_file(tmp_path):
    (path := tmp_path / "week.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", GUIDE)[1])
    assert list(read_assignment(path).points.values()) == [5, 3, 1, 3]


def test_one_line_computes_the_answer_for_any_numbers():
    assert "One line of Python" in GUIDE
    answer = find("2-junk-mail")(junk=0.25, in_junk=0.12, in_wanted=0.04).posterior
    assert answer == pytest.approx(0.03 / (0.03 + 0.03))


def test_the_built_list_links_to_every_exercise():
    if not SITE.exists():
        unavailable("the site is not built: run `make book`")
    page = (SITE / "book/exercises.html").read_text(encoding="utf-8")
    links = re.findall(r'href="\.\./(notebooks/[\w-]+\.html)#exercise-([\w-]+)"', page)
    assert [name for _, name in links] == [each.id for n in CHAPTERS for each in of_chapter(n)]
    for chapter, name in links:
        assert f'id="exercise-{name}"' in (SITE / chapter).read_text(encoding="utf-8")


def test_the_exam_has_its_points_and_minutes_and_repeats_no_homework():
    rows = re.findall(rf"^\| `({ID})` \|.*\| (\d+) \| (\d+) \|", EXAM, re.M)
    assert [name for name, *_ in rows] * 2 == re.findall(ID, EXAM)
    assert all(find(name)().points == int(points) for name, points, _ in rows)
    assert sum(int(minutes) for *_, minutes in rows) == 90
    homework = set(map(find, re.findall(ID, BEFORE)))
    assert len(homework) > 20
    assert not homework & {find(name) for name, *_ in rows}
