"""Write a course's handouts and its answer key."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import nbformat
from tqdm import tqdm

from ..._support.wording import listed
from ...exercises import Exercise
from ...files.writing import replacing
from .folder import Course, Task
from .handouts import handout
from .pages import write_page
from .roster import Student, caseless
from .variants import Dealer

Exercises = Sequence[type[Exercise]]


def create_course(
    folder: Path, title: str, exercises: Exercises, students: list[Student], hints: bool
) -> None:
    points = {exercise.id: exercise().points for exercise in exercises}
    with new_folder(folder) as draft:
        course = Course(draft, title, new_seed(), hints, points, [])
        _enrol(course, exercises, students)


def add_students(course: Course, exercises: Exercises, roster: list[Student]) -> list[Student]:
    """Enrol those of the roster who are new. Nobody else's files change."""
    if [(each.id, each().points) for each in exercises] != list(course.points.items()):
        raise ValueError(f"{course.folder} was set with other exercises: {listed(course.points)}")
    with course.locked():
        course = Course.open(course.folder)
        known = {caseless(student.id) for student in course.students}
        new = [student for student in roster if caseless(student.id) not in known]
        _enrol(course, exercises, new)
    return new


def new_seed() -> str:
    return secrets.token_hex(16)


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A draft that only its owner can read, and that becomes ``folder`` once it is whole."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(
            f"{folder} already exists, and is left as it is. Choose another --out, "
            "or pass --add to enrol more students in a course"
        )
    if folder.resolve() == Path.cwd():
        raise ValueError("--out must name a new folder, and not the one that you are in")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with replacing(folder) as draft:
        draft.mkdir(mode=0o700)
        yield draft
        if folder.exists():
            folder.resolve().rmdir()  # empty, and Windows would not rename onto it


def _enrol(course: Course, exercises: Exercises, students: list[Student]) -> None:
    dealer = Dealer(course.seed)
    for task in (task for student in course.students for task in course.tasks(student)):
        dealer.remember(task.id, task.keys)
    (course.folder / "handouts").mkdir(exist_ok=True)
    for student in tqdm(students):
        variants = [dealer.deal(exercise, student.id) for exercise in exercises]
        course.save_tasks(student, tasks := [Task.of(each, course.hints) for each in variants])
        key_page = course.path("key", student, ".html")
        write_page(key_page, "key", course=course, student=student, tasks=tasks)
        notebook = handout(course.title, course.tag, student, variants, course.hints)
        nbformat.write(notebook, course.path("handouts", student, ".ipynb"))
    replace(course, students=[*course.students, *students]).save()
