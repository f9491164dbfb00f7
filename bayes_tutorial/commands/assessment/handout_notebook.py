"""Make a student's notebook: their questions, and cells for the answers."""

import json
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .folder import Course, Task
from .handouts import METADATA, PLACEHOLDER, answer_code, described, opening, statement
from .roster import Student

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SETUP = """\
# Run this cell first, and leave it as it is.
import numpy as np

from bayes_tutorial.exercises import hand_in
from bayes_tutorial.exercises.handing_in import set_questions

set_questions({questions!r})"""


def handout(course: Course, student: Student, tasks: Sequence[Task]) -> NotebookNode:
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


def notebook(cells: list[NotebookNode], **metadata: object) -> NotebookNode:
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"  # not random, so that one seed gives the same files
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL, **metadata})


def _fixed(text: str) -> NotebookNode:
    return new_markdown_cell(text, metadata={"editable": False, "deletable": False})
