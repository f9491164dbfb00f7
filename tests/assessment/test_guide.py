"""The teaching guide's commands run, and what it says of the exercises is true."""

import csv
import json
import re
import shlex
import zipfile
from pathlib import Path

import pytest

from bayes_tutorial.commands.assessment.assignment_file import read_assignment
from bayes_tutorial.commands.assessment.folder import Course
from bayes_tutorial.exercises.catalogue import CHAPTERS, find, of_chapter
from tests.assessment.classroom import command, rows_of
from tests.browser.conftest import unavailable
from tests.browser.harness import SITE

GUIDE = (Path(__file__).parents[2] / "book" / "teaching.md").read_text(encoding="utf-8")
BEFORE, _, EXAM = GUIDE.partition("## A sample exam")
ID = r"(?<![\w/-])\d+(?:-[a-z]+)+(?![\w.-])"
COMMANDS = re.findall("^bayes-tutorial (.*)", GUIDE, re.M)
STUDENTS = [("Lovelace, Ada", "501", "2027001"), ("王小明", "502", "2027002")]


def export_from_canvas(name):
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3 (77)"],
        ["    Points Possible", "", "", "", "", "10"],
        *([*student, f"u{student[1]}", "A", ""] for student in STUDENTS),
    ]
    with Path(name).open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)


def run(line):
    result = command(*shlex.split(line))
    assert result.exit_code == 0, result.output
    return result.output


def run_the_guides(name):
    return run(next(line for line in COMMANDS if line.startswith(f"{name} ")))


def assert_the_files_that_it_names_are_in(folder):
    assert [
        name for name in re.findall(f"`({folder}/.*?)`", GUIDE) if not Path(name).exists()
    ] == []


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export_from_canvas("roster.csv")
    run_the_guides("new-assignment")


def test_each_command_is_on_one_line_as_windows_needs():
    assert "\\\n" not in GUIDE


@pytest.mark.parametrize("line", [line for line in COMMANDS if line.startswith("assign ")])
def test_each_assignment_can_be_set(desk, line):
    run(line)
    out = Path(re.search(r"--out (\S+)", line)[1])
    if "--format" in line:
        assert any(out.iterdir())
        assert_the_files_that_it_names_are_in(out)
    else:
        assert set(re.findall(ID, line)) <= set(Course.open(out).points)
        assert len(list((out / "handouts").iterdir())) == 2


def test_a_week_from_the_class_list_to_the_gradebook(desk):
    Path("week3.toml").write_text(
        "title = 'Week 3'\ndue = 2027-03-12\nlate_penalty = '10%'\n"
        "[[question]]\nexercise = '2-junk-mail'\npoints = 10\n"
    )
    run_the_guides("assign")
    question = Path("week3/handouts/2027001.ipynb").read_text(encoding="utf-8")
    junk, a, b = (float(x) / 100 for x in re.findall(r"([\d.]+)%", question.split("## 1.")[1])[:3])
    parts = {"word": str(junk * a + (1 - junk) * b), "posterior": "7"}
    answers = {"bayes-tutorial-answers": 1, "answers": {"2-junk-mail": {"parts": parts}}}
    with zipfile.ZipFile("submissions.zip", "w") as download:
        download.writestr("lovelaceada_LATE_501_9001_homework.answers.json", json.dumps(answers))
    run_the_guides("grade")
    export_from_canvas("gradebook.csv")
    run_the_guides("hand-back")
    scores = {row["ID"]: row["Week 3 (77)"] for row in rows_of(Path("week3-back/gradebook.csv"))}
    assert (scores["501"], scores["502"]) == ("4", "")
    for folder in ("week3", "week3-back"):
        assert_the_files_that_it_names_are_in(folder)


def test_the_exams_last_two_questions_are_the_ones_that_can_be_learnt(desk):
    message = run(re.search("^bayes-tutorial (.*)", EXAM, re.M)[1])
    (same,) = [
        block for block in message.split("\n\n") if block.startswith("The same for everyone")
    ]
    assert re.findall(r"(?m)^ +(\d)\.", same) == ["6", "7"]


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
