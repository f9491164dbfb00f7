"""A source notebook for nbgrader. It has one set of numbers, since nbgrader has one source."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ...exercises import Calculation, Coding, Exercise, Written
from ...exercises.declaration import shares
from ...exercises.keys import Key
from .assigning import new_seed
from .assignment import Assignment
from .folder import Task
from .handout_notebook import notebook
from .handouts import as_text, statement
from .unfinished import new_folder
from .variants import Dealer


def export(folder: Path, assignment: Assignment) -> Path:
    """Write ``source/NAME/NAME.ipynb``, as nbgrader lays a course out, and return its path."""
    name = "-".join(re.findall(r"[^\W_]+", assignment.title)) or "assignment"
    dealer = Dealer(new_seed())
    cells = [new_markdown_cell(_opening(assignment)), new_code_cell("import numpy as np")]
    for number, exercise in enumerate(assignment.exercises, 1):
        cells += _cells(number, *dealer.deal(exercise, "", assignment.hints))
    path = Path("source", name, f"{name}.ipynb")
    with new_folder(folder, [path]) as draft:
        (draft / path).parent.mkdir(parents=True)
        nbformat.write(notebook(cells), draft / path)
    return folder / path


def _opening(assignment: Assignment) -> str:
    paragraphs = [f"# {as_text(assignment.title)}"]
    if assignment.due:
        due = datetime.fromisoformat(assignment.due)
        paragraphs.append(f"Due on {due:%Y-%m-%d at %H:%M} ({due.tzname()}).")
    return "\n\n".join(filter(None, [*paragraphs, assignment.introduction]))


def _cells(number: int, variant: Exercise, task: Task) -> Iterator[NotebookNode]:
    yield _marked(new_markdown_cell(statement(number, task)), f"question-{number}")
    if isinstance(variant, Written):
        rubric = "\n".join(f"- {text} ({n})" for text, n in task.rubric.items())
        model = new_markdown_cell(f"{task.solution}\n\nRubric:\n\n{rubric}")
        yield _marked(model, f"answer-{number}", task.points, solution=True)
        return
    yield _marked(new_code_cell(_solution_code(variant)), f"answer-{number}", solution=True)
    worths = shares(task.points, [key.points for key in task.keys])
    for part, (key, points) in enumerate(zip(task.keys, worths, strict=True), 1):
        yield _marked(new_code_cell(_test(key)), f"test-{number}-{part}", points)


def _solution_code(variant: Exercise) -> str:
    if isinstance(variant, Calculation):
        blanks = [f"{part.name} = ..." for part in variant.parts]
        answers = [f"{part.name} = {part.right!r}" for part in variant.parts]
        return "\n".join([*blanks, *_region("SOLUTION", answers)])
    assert isinstance(variant, Coding)
    head, body = variant.reference.lines()
    if variant.kind == "find the bug":
        return "\n".join([variant.starter_code(), "", "", *_region("SOLUTION", [*head, *body])])
    return "\n".join([*head, *_region("SOLUTION", body, indent="    ")])


def _test(key: Key) -> str:
    hidden = [
        "from bayes_tutorial.exercises.checking import require",
        f"require({json.dumps(asdict(key))!r}, {key.name})",
    ]
    return "\n".join([f"# A hidden test marks {key.name}.", *_region("HIDDEN TESTS", hidden)])


def _region(name: str, lines: list[str], indent: str = "") -> list[str]:
    return [f"{indent}### BEGIN {name}", *lines, f"{indent}### END {name}"]


def _marked(
    cell: NotebookNode, name: str, points: float = 0, solution: bool = False
) -> NotebookNode:
    role = {"grade": bool(points), "solution": solution, "locked": not solution, "task": False}
    worth = {"points": points} if points else {}
    cell.metadata.nbgrader = {"schema_version": 3, "grade_id": name, **role, **worth}
    return cell
