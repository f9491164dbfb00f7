"""Find what a student wrote, for the exercises that a person marks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from .folder import Task
from .handouts import PLACEHOLDER, label
from .submission import Cell

LONGEST_ANSWER = 50_000


@dataclass(frozen=True)
class WrittenAnswer:
    text: str = ""
    pictures: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.text or self.pictures)

    def under(self, remark: str) -> "WrittenAnswer":
        return joined([WrittenAnswer(f"({remark})"), self])


def joined(answers: Iterable[WrittenAnswer]) -> WrittenAnswer:
    answers = list(answers)
    text = "\n\n".join(answer.text for answer in answers if answer.text)
    if len(text) > LONGEST_ANSWER:
        text = f"{text[:LONGEST_ANSWER]}\n\n(It goes on: see the notebook.)"
    return WrittenAnswer(text, [picture for answer in answers for picture in answer.pictures])


def written_answers(
    tasks: Sequence[Task], sections: Mapping[str, list[Cell]]
) -> dict[str, WrittenAnswer]:
    """An answer is blank only if it can't be somewhere else, since a blank one gets 0 unseen."""
    stray = joined(
        _added_to(cell, task)
        for task in tasks
        for cell in sections.get(task.id, [])
        if not task.rubric and not cell.is_code
    )
    answers = {}
    for task in filter(lambda task: task.rubric, tasks):
        answer = joined(_added_to(cell, task) for cell in sections.get(task.id, []))
        if task.id not in sections:
            answer = answer.under("This exercise's cells are not in the notebook. Look through it.")
        elif stray and not answer:
            answer = stray.under("Nothing is under the question. This is under other questions.")
        answers[task.id] = answer
    return answers


def _added_to(cell: Cell, task: Task) -> WrittenAnswer:
    """What the student put in a cell, which may be the question's own."""
    text = cell.source.replace(PLACEHOLDER, "").strip()
    if cell.is_code:
        text = "\n\n".join(f"~~~~\n{part}\n~~~~" for part in (text, cell.printed) if part)
    elif label(task.id) in text:
        opening = rf"## \d+\. {re.escape(task.title)}|{re.escape(label(task.id))} \d+ points?"
        text = re.sub(opening, "", text.replace(task.question, "")).strip()
    return WrittenAnswer(text, cell.pictures)
