"""Find what a student wrote in a notebook for a person to read. Each piece is filed once."""

import re
from collections.abc import Mapping, Sequence

from .folder import Task
from .handouts import PLACEHOLDER, function_key, label
from .notebook_cells import Cell
from .statuses import OTHER_WORK
from .work import WrittenAnswer, fenced, joined

NO_CELLS = "This exercise's cells are not in the notebook. Look through it."
# The last words of the title cell, in the handouts of every release.
END_OF_OPENING = "Keep the file's name."
SETUP_LINE = re.compile(r"(import|from) |set_questions\(|# Run this cell first|[%!]|$")


def written_answers(
    tasks: Sequence[Task], sections: Mapping[str, list[Cell]]
) -> dict[str, WrittenAnswer]:
    """The written answers, any working under other exercises, and what is above them all."""
    answers = {OTHER_WORK: joined(map(_above_the_questions, sections[OTHER_WORK]))}
    for task in tasks:
        answers[task.id] = joined(_added_to(cell, task) for cell in sections.get(task.id, []))
        if task.rubric and task.id not in sections:
            answers[task.id] = WrittenAnswer().under(NO_CELLS)
    return answers


def _above_the_questions(cell: Cell) -> WrittenAnswer:
    if not cell.is_code:
        return WrittenAnswer(cell.source.rpartition(END_OF_OPENING)[2].strip(), cell.pictures)
    own = [line for line in cell.source.splitlines() if not SETUP_LINE.match(line)]
    return _as_code("\n".join(own), cell) if own else WrittenAnswer()


def _added_to(cell: Cell, task: Task) -> WrittenAnswer:
    """What the student put in a cell, which may be the question's own."""
    text = cell.source.replace(PLACEHOLDER, "").strip()
    if cell.is_code and task.rubric:
        return _as_code(text, cell)
    if cell.is_code:  # beside numbers, a comment may be working, or even the answer
        return fenced("" if function_key(task) else "\n".join(re.findall("#.*", text)))
    if label(task.id) in text:
        opening = rf"## \d+\. {re.escape(task.title)}|{re.escape(label(task.id))} [\d.]+ points?"
        text = re.sub(opening, "", text.replace(task.question, "")).strip()
    return WrittenAnswer(text, cell.pictures)


def _as_code(source: str, cell: Cell) -> WrittenAnswer:
    return joined([fenced(source), fenced(cell.printed), WrittenAnswer("", cell.pictures)])
