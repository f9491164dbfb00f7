"""``bayes-tutorial grade`` on recorded submissions, beside ``nbgrader autograde``, on one core."""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import pandas as pd
import psutil

from bayes_tutorial.commands.assessment.folder import Course, Task
from bayes_tutorial.commands.assessment.handouts import function_key, handing_in
from bayes_tutorial.commands.assessment.roster import Student
from bayes_tutorial.exercises import Coding
from bayes_tutorial.exercises.catalogue import find
from bayes_tutorial.exercises.handing_in import FUNCTION
from bayes_tutorial.exercises.recording import RECORD_MIME, source_digest

from .report import Row

CHOICE = ["--chapters", "3,4"]
THEIRS, CLASS, YEAR = 10, 120, 1200
TARGET = 20
ESSAY = r"Student {id} divides by the evidence, $\sum_j P(\omega_j) p(x \mid \omega_j) = {n}$. "


def run(folder: Path, *command: str) -> tuple[float, float]:
    """The seconds that it takes on one core, and the peak megabytes of its main process."""
    start, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as process:
        process.cpu_affinity(process.cpu_affinity()[:1])
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 1e6


def solution(task: Task) -> tuple[str, dict[str, Any]]:
    """The code of a right answer, and what running it records."""
    if key := function_key(task):
        book = find(task.id)()
        assert isinstance(book, Coding)
        return book.code(book.reference), {FUNCTION: {"outcomes": key.right, "borrowed": []}}
    return "", {key.name: key.right for key in task.keys}


def essay(student: Student, task: Task) -> str:
    return "".join(ESSAY.format(id=student.id, n=hash((student, task.id, k))) for k in range(4))


def answer_file(course: Course, student: Student) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for task in course.tasks(student):
        code, responses = solution(task)
        if code:
            ran = {"code": code, "result": json.dumps(responses[FUNCTION])}
            answers[task.id] = {"code": code, "run": ran}
        elif responses:
            answers[task.id] = {"parts": {name: str(right) for name, right in responses.items()}}
        else:
            answers[task.id] = {"text": essay(student, task)}
    return {"bayes-tutorial-answers": 1, "student": student.id, "answers": answers}


def recorded_notebook(course: Course, student: Student) -> dict[str, Any]:
    tasks = {task.id: task for task in course.tasks(student)}
    notebook = json.loads(course.path("handouts", student, ".ipynb").read_bytes())
    for cell in notebook["cells"][3::2]:
        task = tasks[cell["metadata"]["bayes_tutorial"]]
        code, responses = solution(task)
        if not responses:
            cell["source"] = essay(student, task)
            continue
        key = function_key(task)
        call = handing_in(task, key) if key else f"hand_in({task.id!r}, **{responses})"
        cell["source"] = f"{code}\n{call}"
        sources = [source_digest(cell["source"])]
        record = {"exercise": task.id, "responses": responses, "sources": sources, "time": 0.0}
        cell["outputs"] = [
            {"output_type": "display_data", "data": {RECORD_MIME: json.dumps(record)}}
        ]
    return notebook


def ours(folder: Path, count: int) -> tuple[float, float]:
    """Half of the class hands in answer files, and half notebooks."""
    (folder / "inbox").mkdir(parents=True)
    (folder / "roster.csv").write_text("\n".join(["id", *(f"s{n}" for n in range(count))]))
    run(folder, "bayes-tutorial", "assign", *CHOICE, "--roster", "roster.csv", "--out", "course")
    course = Course.open(folder / "course")
    for number, student in enumerate(course.students):
        ending, content = ("ipynb", recorded_notebook) if number % 2 else ("json", answer_file)
        (folder / f"inbox/{student.id}.{ending}").write_text(json.dumps(content(course, student)))
    measured = run(folder, "bayes-tutorial", "grade", "course", "inbox")
    automatic = sum(task.points for task in course.tasks(student) if task.keys)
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
    for number in range(THEIRS):
        (path := course / "submitted" / f"s{number}" / name).parent.mkdir(parents=True)
        nbformat.write(answered, path)
    return run(course, "nbgrader", "autograde", "Assignment")[0]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        theirs = nbgrader(Path(name)) / THEIRS
        (short, few), (long, many) = (ours(Path(name, str(n)), n) for n in (CLASS, YEAR))
    for count, seconds in [(CLASS, short), (YEAR, long)]:
        ratio, detail = theirs * count / seconds, f"{seconds:.1f} s, against {theirs:.2f} s each"
        work = f"Grading {count:,}"
        yield Row(work, "nbgrader autograde", ratio, f"≥ {TARGET}", ratio >= TARGET, detail)
    work, detail = f"Grader's memory, {YEAR:,}", f"{many:.0f} MB against {few:.0f} MB"
    yield Row(work, f"{CLASS} students", many / few, "flat", many < 1.2 * few, detail)
