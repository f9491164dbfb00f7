"""Tell the instructor how to print the papers, and what students may know beforehand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ....exercises import Coding, Exercise
from ....exercises.catalogue import summary
from ..assignment import Assignment
from ..folder import tidy_points
from .key import type_size
from .questions import Question, book_original

WROTE_ONE = "Wrote paper A, worth {total} in all."
WROTE_SEVERAL = "Wrote papers A to {last}, each worth {total} in all."
PRINTING = """\
Open each page in {papers} in a browser, and print it on A4 or Letter.
Keep {keys} private: it has each paper's key and worked solutions.
Keep it safe too, since running this command again draws other numbers."""
LONG_KEY = "With this many questions, a key may run over one page."
LEFT_OUT = "Left out, since they need a computer or a student's own results:"
SAME_AND_SOLVED = "The same for everyone, and solved in the book, so students may know the answer:"
SAME = "The same for everyone:"
METHOD_IN_BOOK = "The book solves these with other numbers:"
REPEATED = "These have too few sets of numbers to differ on every paper:"
CODE = "Students write these functions by hand, and you mark them by reading:"
NOTES = (SAME_AND_SOLVED, SAME, METHOD_IN_BOOK, REPEATED, CODE, LEFT_OUT)


def advice(folder: Path, assignment: Assignment, papers: Mapping[str, list[Question]]) -> str:
    total = tidy_points(sum(question.task.points for question in papers["A"]))
    wrote = WROTE_SEVERAL if len(papers) > 1 else WROTE_ONE
    lines = [wrote.format(last=max(papers), total=total)]
    lines.append(PRINTING.format(papers=folder / "papers", keys=folder / "keys"))
    if not all(map(type_size, papers.values())):
        lines.append(LONG_KEY)
    listed = _questions_by_note(assignment, papers)
    for note in filter(listed.get, NOTES):
        lines += ["", note, *(f"    {question}" for question in listed[note])]
    return "\n".join(lines)


def _questions_by_note(
    assignment: Assignment, papers: Mapping[str, list[Question]]
) -> dict[str, list[str]]:
    listed = defaultdict(list)
    printed = enumerate(zip(*papers.values(), strict=True), 1)
    for exercise in assignment.exercises:
        name = f"{exercise.title} ({exercise.id})"
        if exercise.needs_computer:
            listed[LEFT_OUT].append(name)
            continue
        number, versions = next(printed)
        for note in _notes_on(exercise, versions):
            listed[note].append(f"{number}. {name}")
    return listed


def _notes_on(exercise: type[Exercise], versions: Sequence[Question]) -> Iterator[str]:
    is_in_book = book_original(exercise) is not None
    if summary(exercise).numbers != "vary":
        yield SAME_AND_SOLVED if is_in_book else SAME
    else:
        if is_in_book:
            yield METHOD_IN_BOOK
        if len({question.wording for question in versions}) < len(versions):
            yield REPEATED
    if issubclass(exercise, Coding):
        yield CODE
