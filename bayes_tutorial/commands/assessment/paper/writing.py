"""Deal the variants, and write each one's paper, key and worked solutions."""

from pathlib import Path
from string import ascii_uppercase

from jinja2 import PackageLoader
from markupsafe import Markup

from ....exercises import Exercise
from ..assigning import new_seed
from ..assignment import Assignment
from ..folder import tidy_points
from ..pages import TEMPLATES, as_html
from ..unfinished import new_folder
from ..variants import Dealer
from . import normal_table
from .advice import advice
from .key import TYPE_SIZES, accepted, type_size
from .questions import Question

FOLDERS = {"paper": "papers", "key": "keys", "solutions": "keys"}
VARIANTS_OUT_OF_RANGE = (
    "papers are lettered A to Z, so --variants must be from 1 to 26, and not {variants}"
)
NOTHING_FOR_PAPER = "each of these questions needs a computer, so none can be set on paper"
NOT_DRAWN = (
    "{place} would be printed as raw LaTeX, since this can't be drawn: {source}\n"
    "Look for a mistyped command or a missing brace"
)


def write_papers(folder: Path, assignment: Assignment, variants: int) -> str:
    """Write a new folder, and return what the instructor should know about it."""
    if not 1 <= variants <= len(ascii_uppercase):
        raise ValueError(VARIANTS_OUT_OF_RANGE.format(variants=variants))
    if not (exercises := [each for each in assignment.exercises if not each.needs_computer]):
        raise ValueError(NOTHING_FOR_PAPER)
    _check_drawn("the introduction", assignment.introduction)
    letters, dealer = ascii_uppercase[:variants], Dealer(new_seed())
    files = [_path(page, letter) for letter in letters for page in FOLDERS]
    with new_folder(folder, files) as draft:
        papers = {
            letter: [_question(dealer, each, letter, assignment.hints) for each in exercises]
            for letter in letters
        }
        for letter, questions in papers.items():
            _write_variant(draft, assignment, letter, questions)
    return advice(folder, assignment, papers)


def _path(page: str, letter: str) -> Path:
    return Path(FOLDERS[page], f"{page}-{letter}.html")


def _question(dealer: Dealer, exercise: type[Exercise], letter: str, hints: bool) -> Question:
    question = Question.of(*dealer.deal(exercise, letter, hints))
    for text in (question.task.title, *question.wording, *question.task.rubric):
        _check_drawn(f"the question {exercise.id}", text)
    return question


def _check_drawn(place: str, markdown: str) -> None:
    _, found, rest = str(as_html(markdown)).partition('class="as-typed">')
    if found:
        source = Markup(rest.partition("<")[0]).unescape()
        raise ValueError(NOT_DRAWN.format(place=place, source=source[:200]))


def _write_variant(
    folder: Path, assignment: Assignment, letter: str, questions: list[Question]
) -> None:
    for page in FOLDERS:
        html = _PAGES.get_template(f"{page}.html").render(
            assignment=assignment,
            letter=letter,
            questions=questions,
            total=tidy_points(sum(question.task.points for question in questions)),
            key_size=type_size(questions) or TYPE_SIZES[-1],
            accepted=accepted,
            normal_table=normal_table,
        )
        (path := folder / _path(page, letter)).parent.mkdir(exist_ok=True)
        path.write_text(html, "utf-8", errors="replace")


_PAGES = TEMPLATES.overlay(loader=PackageLoader(str(__package__)))
