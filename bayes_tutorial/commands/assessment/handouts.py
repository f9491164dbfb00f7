"""A student's notebook: their questions, and cells for the answers."""

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...exercises import Exercise
from ...exercises.keys import AnswerKey, FunctionKey
from .roster import Student

if TYPE_CHECKING:
    from nbformat import NotebookNode

    from .folder import Course, Task

METADATA = "bayes_tutorial"
PLACEHOLDER = "*Write your answer here. You may add cells, and paste pictures into them.*"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
INSTRUCTIONS = """\
The numbers in these questions are your own. Answers from the book or from a friend won't fit.

- This notebook needs the book's package, `bayes_tutorial`, installed as for the chapters.
- Run the next cell first. Then replace each `...` with your answer, and run its cell. `hand_in`
  records the answer and shows how it reads it, but doesn't say whether it is right.
- Give three significant digits, or an expression. `0.25`, `1/4` and `"25%"` are the same answer.
- Put a derivation or an explanation in the text cell under its question.
- What counts is what the saved notebook has recorded. Before you submit it, restart the kernel,
  run all cells, and save. Keep the file's name."""
SETUP = """\
# Run this cell first, and leave it as it is.
import numpy as np

from bayes_tutorial.exercises import hand_in
from bayes_tutorial.exercises.handing_in import set_questions

set_questions({questions!r})"""


def handout(course: "Course", student: Student, tasks: Sequence["Task"]) -> "NotebookNode":
    from nbformat.v4 import new_code_cell, new_markdown_cell

    questions = {task.id: described(task) for task in tasks if task.keys}
    setup = SETUP.format(questions=json.dumps(questions, ensure_ascii=False))
    cells = [
        _fixed(opening(course, student)),
        new_code_cell(setup, metadata={"jupyter": {"source_hidden": True}}),
    ]
    for number, task in enumerate(tasks, 1):
        answer = new_code_cell(answer_code(task)) if task.keys else new_markdown_cell(PLACEHOLDER)
        for cell in (_fixed(statement(number, task)), answer):
            cell.metadata[METADATA] = task.id
            cells.append(cell)
    return notebook(cells, **{METADATA: {"course": course.tag, "student": student.id}})


def notebook(cells: list["NotebookNode"], **metadata: object) -> "NotebookNode":
    from nbformat.v4 import new_notebook

    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"  # not random, so that one seed gives the same files
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL, **metadata})


def opening(course: "Course", student: Student) -> str:
    owner = ", ".join(filter(None, [student.name, student.id]))
    due = course.due and f"Due: {course.due[:16].replace('T', ' ')} (UTC{course.due[-6:]})."
    title = f"# {as_text(course.title)}", f"For {as_text(owner)}."
    return "\n\n".join(filter(None, [*title, due, course.introduction, INSTRUCTIONS]))


def statement(number: int, task: "Task") -> str:
    worth = "1 point" if task.points == 1 else f"{task.points:g} points"
    return "\n\n".join([f"## {number}. {task.title}", f"{label(task.id)} {worth}", task.question])


def question(variant: Exercise, hints: bool) -> str:
    return variant.question_text() + f"\n\nHint: {variant.hint_text()}" * hints


def answer_code(task: "Task") -> str:
    """The cell to fill in, for a task that has keys."""
    if key := function_key(task):
        return f"{task.starter}\n\n\n{handing_in(task, key)}"
    blanks = "".join(f"    {key.name}=...,\n" for key in task.keys)
    return f'hand_in(\n    "{task.id}",\n{blanks})'


def handing_in(task: "Task", key: FunctionKey) -> str:
    return f'hand_in("{task.id}", {key.name})'


def function_key(task: "Task") -> FunctionKey | None:
    return next((key for key in task.keys if isinstance(key, FunctionKey)), None)


def described(task: "Task") -> dict[str, Any]:
    """What ``hand_in`` must know of a task. It has the test inputs, and none of the answers."""
    if key := function_key(task):
        return {"cases": key.cases}
    return {"parts": {key.name: key.options for key in task.keys if isinstance(key, AnswerKey)}}


def label(exercise: str) -> str:
    """Marks a question's cell in its text, for editors that drop a cell's metadata."""
    return f"Exercise `{exercise}`,"


def as_text(text: str) -> str:
    """Markdown that shows the text as it is, on one line."""
    return re.sub(r"[^\w\s,.'-]|_", lambda m: f"&#{ord(m[0])};", " ".join(text.split()))


def _fixed(text: str) -> "NotebookNode":
    from nbformat.v4 import new_markdown_cell

    return new_markdown_cell(text, metadata={"editable": False, "deletable": False})
