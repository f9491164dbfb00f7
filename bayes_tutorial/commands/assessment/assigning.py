"""Write a course: its homework page, its notebooks and its answer key."""

import filecmp
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import nbformat
from tqdm import tqdm

from ..._support.wording import listed
from .assignment import DEFAULT_TITLE, Assignment
from .folder import Course
from .handout_notebook import handout
from .homework import write_homework
from .pages import TEMPLATES
from .pairing import updated
from .roster import Student
from .unfinished import draft_for, new_folder
from .variants import Dealer

HOMEWORK = "homework.html"
STUDENT_FILES = [("key", ".json"), ("key", ".html"), ("handouts", ".ipynb")]


def create_course(folder: Path, assignment: Assignment, students: list[Student]) -> Course:
    course = Course(folder, assignment.title, new_seed(), assignment.hints, assignment.points, [])
    course = replace(_with_settings(course, assignment), students=students)
    with new_folder(folder, [*_files(students), Path(HOMEWORK), Path("course.json")]) as place:
        draft = replace(course, folder=place)
        _write_students(draft, assignment, students, Dealer(course.seed))
        write_homework(draft)
        draft.save()
    return course


def add_students(course: Course, assignment: Assignment, roster: list[Student]) -> list[Student]:
    """Enrol those of the roster who are new, and take over a new title, date, rule or book.

    Nobody else's notebook or key changes.
    """
    _check_same_questions(course, assignment)
    if course.format == 1 and assignment.rules not in (None, course.rules):
        raise ValueError(
            f"{course.folder} began in an earlier release, and takes no late_penalty or attempt"
        )
    with course.locked():
        course = _with_settings(Course.open(course.folder), assignment)
        known, new = updated(course.students, roster)
        dealer = Dealer(course.seed)
        for task in (task for student in course.students for task in course.tasks(student)):
            dealer.remember(task.id, task.keys)
        with draft_for(course.folder / "additions", files := list(_files(new))) as place:
            _write_students(replace(course, folder=place), assignment, new, dealer)
            _move(files, place, course.folder)
        course = replace(course, students=[*known, *new])
        course.save()
        if course.format > 1:
            write_homework(course)
    return new


def new_seed() -> str:
    return secrets.token_hex(16)


def _with_settings(course: Course, assignment: Assignment) -> Course:
    return replace(
        course,
        title=course.title if assignment.title == DEFAULT_TITLE else assignment.title,
        due=assignment.due,
        introduction=assignment.introduction,
        book=assignment.book or course.book,
        questions=assignment.questions,
        rules=assignment.rules or course.rules,
    )


def _check_same_questions(course: Course, assignment: Assignment) -> None:
    if list(assignment.points) != list(course.points):
        raise ValueError(f"{course.folder} was set with other exercises: {listed(course.points)}")
    changed = [name for name, points in assignment.points.items() if points != course.points[name]]
    if course.questions != assignment.questions:
        before, after = course.questions or [{}] * len(course.points), assignment.questions
        pairs = zip(course.points, before, after, strict=False)
        changed = [name for name, old, new in pairs if old != new] or list(course.points)
    if changed or assignment.hints != course.hints:
        raise ValueError(
            f"{course.folder} was set with other "
            + (f"words, answers or points for {listed(changed)}. " if changed else "hints. ")
            + "Everyone in a course has the same questions: to keep those, give only --add, "
            "--roster and --out. To change them, choose a new --out"
        )


def _files(students: Sequence[Student]) -> Iterator[Path]:
    return (Path(part, f"{s.stem}{suffix}") for s in students for part, suffix in STUDENT_FILES)


def _write_students(
    course: Course, assignment: Assignment, students: list[Student], dealer: Dealer
) -> None:
    """``course`` is a draft, so its files need no drafts of their own, which would be hidden."""
    (course.folder / "handouts").mkdir()
    key_page = TEMPLATES.get_template("key.html")
    for student in tqdm(students, disable=None):
        tasks = [dealer.task(each, student.id, course.hints) for each in assignment.exercises]
        course.save_tasks(student, tasks)
        page = key_page.render(course=course, student=student, tasks=tasks)
        course.path("key", student, ".html").write_text(page, "utf-8", errors="replace")
        nbformat.write(handout(course, student, tasks), course.path("handouts", student, ".ipynb"))


def _move(files: list[Path], draft: Path, folder: Path) -> None:
    """A file that is there already with the same content comes from an interrupted run."""
    for file in files:
        if (folder / file).exists() and not filecmp.cmp(draft / file, folder / file, shallow=False):
            raise ValueError(f"{folder / file} is in the way of a new student's: move it away")
    for file in files:
        (folder / file).parent.mkdir(exist_ok=True)
        (draft / file).replace(folder / file)
