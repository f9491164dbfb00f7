"""``marking/EXERCISE.html``: every listed answer to an exercise, to read without a server."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from markupsafe import Markup

from ..folder import Course
from ..pages import TEMPLATES, write_page
from ..scoring import Grade
from ..statuses import OTHER_WORK

BLOCK = 2**16


@contextmanager
def marking_pages(course: Course) -> Iterator[Callable[[Grade], None]]:
    """A function to call with each grade in turn. The answers wait on disk, and not in memory."""
    macros: Any = TEMPLATES.get_template("marking_parts.html").module
    spools: dict[str, IO[str]] = {}

    def add(grade: Grade) -> None:
        for score in (score for score in grade.all_scores if score.entry):
            if is_first := score.task.id not in spools:
                spools[score.task.id] = files.enter_context(
                    TemporaryFile("w+", encoding="utf-8", errors="replace", dir=course.folder)  # noqa: SIM115
                )
            spools[score.task.id].write(macros.listed(grade, score, is_first))

    with ExitStack() as files:
        yield add
        for exercise in [*course.points, OTHER_WORK]:
            path = course.folder / "marking" / f"{exercise}.html"
            if exercise in spools:
                answers = _blocks(spools[exercise])
                write_page(path, "marking", course=course, exercise=exercise, answers=answers)
            else:
                path.unlink(missing_ok=True)


def _blocks(spool: IO[str]) -> Iterator[Markup]:
    spool.seek(0)
    while block := spool.read(BLOCK):
        yield Markup(block)
