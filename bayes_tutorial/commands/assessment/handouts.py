"""A student's notebook: their questions, and cells for the answers."""

import re
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..._support.wording import counted
from ...exercises import Exercise
from .roster import Student

METADATA = "bayes_tutorial"
PLACEHOLDER = "*Write your answer here. You may add cells, and paste pictures into them.*"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
INSTRUCTIONS = """\
The numbers in these questions are your own. Answers from the book or from a friend won't fit.

- This notebook needs the book's package, `bayes_tutorial`, installed as for the chapters.
- Replace each `...` with your answer, and run the cell. `hand_in` shows how it reads the answer,
  and doesn't say whether it is right.
- Give three significant digits, or an expression. `0.25`, `1/4` and `"25%"` are the same answer.
- Put a derivation or an explanation in the text cell under its question.
- The grader runs this notebook from top to bottom, with no network and none of your files. Before
  you submit it, restart the kernel, run all cells, and save. Keep the file's name."""


def handout(
    title: str, tag: str, student: Student, variants: Sequence[Exercise], hints: bool
) -> NotebookNode:
    owner = ", ".join(filter(None, [student.name, student.id]))
    cells = [
        _fixed(f"# {as_text(title)}\n\nFor {as_text(owner)}.\n\n{INSTRUCTIONS}"),
        new_code_cell("import numpy as np\n\nfrom bayes_tutorial.exercises import hand_in"),
    ]
    for number, variant in enumerate(variants, 1):
        code = variant.answer_code("hand_in")
        answer = new_code_cell(code) if code else new_markdown_cell(PLACEHOLDER)
        for cell in (_fixed(statement(number, variant, hints)), answer):
            cell.metadata[METADATA] = variant.id
            cells.append(cell)
    return notebook(cells, **{METADATA: {"course": tag, "student": student.id}})


def notebook(cells: list[NotebookNode], **metadata: object) -> NotebookNode:
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"  # not random, so that one seed gives the same files
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL, **metadata})


def statement(number: int, variant: Exercise, hints: bool) -> str:
    heading = f"## {number}. {variant.title}"
    worth = f"{label(variant.id)} {counted(variant.points, 'point')}"
    return "\n\n".join([heading, worth, question(variant, hints)])


def question(variant: Exercise, hints: bool) -> str:
    return variant.question_text() + f"\n\nHint: {variant.hint_text()}" * hints


def label(exercise: str) -> str:
    """Marks a question's cell in its text, for editors that drop a cell's metadata."""
    return f"Exercise `{exercise}`,"


def as_text(text: str) -> str:
    """Markdown that shows the text as it is, on one line."""
    return re.sub(r"[^\w\s,.'-]|_", lambda m: f"&#{ord(m[0])};", " ".join(text.split()))


def _fixed(text: str) -> NotebookNode:
    return new_markdown_cell(text, metadata={"editable": False, "deletable": False})
