"""What a student's notebook says, which writing it and grading it both go by."""

import re
from typing import TYPE_CHECKING, Any

from ...exercises import Exercise
from ...exercises.keys import AnswerKey, FunctionKey
from .roster import Student

if TYPE_CHECKING:
    from .folder import Course, Task

METADATA = "bayes_tutorial"
PLACEHOLDER = "*Write your answer here. You may add cells, and paste pictures into them.*"
INSTRUCTIONS = """\
The numbers in these questions are your own. Answers from the book or from a friend won't fit.

- This notebook needs the book's package, `bayes_tutorial`, installed as for the chapters.
- Run the next cell first. Then replace each `...` with your answer, and run its cell. `hand_in`
  records the answer and shows how it reads it, but doesn't say whether it is right.
- Give three significant digits, or an expression. `0.25`, `1/4` and `"25%"` are the same answer.
- Put a derivation or an explanation in the text cell under its question.
- What counts is what the saved notebook has recorded. Before you submit it, restart the kernel,
  run all cells, and save. Keep the file's name."""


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
