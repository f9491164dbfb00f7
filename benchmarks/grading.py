"""``bayes-tutorial grade`` on a class of 100, beside ``nbgrader autograde`` on ten."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pandas as pd
import psutil

from bayes_tutorial.commands.assessment.folder import Course, Task
from bayes_tutorial.exercises import Coding
from bayes_tutorial.exercises.catalogue import find
from bayes_tutorial.exercises.keys import AnswerKey

from .report import Row

CHOICE = ["--chapters", "3,4"]
SMALL, LARGE = 10, 100


def run(folder: Path, *command: str) -> tuple[float, float]:
    """The seconds that it takes, and the peak megabytes of its main process."""
    start, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 1e6


def right_answer(task: Task) -> str:
    if isinstance(book := find(task.id)(), Coding):
        return f"{book.code(book.reference)}\nhand_in({task.id!r}, {book.key.name})"
    answers = {key.name: key.right for key in task.keys if isinstance(key, AnswerKey)}
    return f"hand_in({task.id!r}, **{answers})"


def ours(folder: Path, count: int, *options: str) -> tuple[float, float]:
    (folder / "inbox").mkdir(parents=True)
    (folder / "roster.csv").write_text("\n".join(["id", *(f"s{n}" for n in range(count))]))
    run(folder, "bayes-tutorial", "assign", *CHOICE, "--roster", "roster.csv", "--out", "course")
    course = Course.open(folder / "course")
    for student in course.students:
        tasks = {task.id: task for task in course.tasks(student)}
        notebook = nbformat.read(path := course.path("handouts", student, ".ipynb"), 4)
        for cell in notebook.cells[2:]:
            if cell.cell_type == "code":
                cell.source = right_answer(tasks[cell.metadata.bayes_tutorial])
        nbformat.write(notebook, folder / "inbox" / path.name)
    measured = run(folder, "bayes-tutorial", "grade", "course", "inbox", *options)
    automatic = sum(task.points for task in tasks.values() if task.keys)
    assert (pd.read_csv(folder / "course/grades.csv")["score"] == automatic).all()
    return measured


def nbgrader(folder: Path) -> float:
    run(folder, "bayes-tutorial", "assign", *CHOICE, "--format", "nbgrader", "--out", "theirs")
    run(course := folder / "theirs", "nbgrader", "generate_assignment", "Assignment")
    name = Path("Assignment/Assignment.ipynb")
    source, answered = (nbformat.read(course / part / name, 4) for part in ("source", "release"))
    for model, cell in zip(source.cells, answered.cells, strict=True):
        if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = model.source
    for number in range(SMALL):
        (path := course / "submitted" / f"s{number}" / name).parent.mkdir(parents=True)
        nbformat.write(answered, path)
    return run(course, "nbgrader", "autograde", "Assignment")[0]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        theirs = nbgrader(Path(name)) / SMALL
        alone, few = ours(Path(name, "small"), SMALL, "--jobs", "1")
        seconds, many = ours(Path(name, "large"), LARGE)
    ratio = theirs / (each := seconds / LARGE)
    detail = f"{each:.2f} s a notebook ({alone / SMALL:.2f} s with --jobs 1) against {theirs:.2f} s"
    yield Row("Grading 100", "nbgrader autograde", ratio, "≥ 2", ratio >= 2, detail)
    detail = f"{many:.0f} MB against {few:.0f} MB"
    yield Row("Grader's memory, 100", "10 students", many / few, "flat", many < 1.2 * few, detail)
