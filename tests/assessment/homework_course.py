"""A small course with a homework page, and what that page holds."""

import base64
import gzip
import re

import numpy as np

from bayes_tutorial.commands.assessment.folder import Course, Task
from bayes_tutorial.commands.assessment.homework import write_homework
from bayes_tutorial.commands.assessment.roster import Student
from bayes_tutorial.exercises import Written
from bayes_tutorial.exercises.catalogue import find, of_chapter
from bayes_tutorial.exercises.keys import AnswerKey

NUMBERS, CODE, CHOICE = "2-junk-mail", "2-many-results", "choice"
WRITTEN = next(each.id for each in of_chapter(2) if issubclass(each, Written))
STUDENTS = [
    Student("S2024001", "Ada Lovelace"),
    Student("S2024002", "王小明"),
    Student("x/7"),
    Student("A 1", "Grace Hopper"),
    Student("A1", "Grace Hopper"),
]
DECISION = AnswerKey("decision", "Decide on $x$", "ill", [], ["healthy", "ill"], 0.005)


def homework_course(folder, students=STUDENTS, seed="private seed", **settings):
    folder.mkdir(exist_ok=True)
    course = Course(folder, "Homework <b>2</b>", seed, False, {}, students, **settings)
    random = np.random.default_rng(0)
    for student in students:
        tasks = [Task.of(find(name).variant(random), False) for name in (NUMBERS, CODE, WRITTEN)]
        choice = Task(CHOICE, "A choice", "", "Hidden.", [DECISION], {}, "Choose one.")
        course.save_tasks(student, [*tasks, choice])
    write_homework(course)
    return course


def packed_groups(course):
    page = (course.folder / "homework.html").read_text(encoding="utf-8")
    return re.findall(r'class="group"[^>]*>([^<]*)<', page)


def unpacked(packed):
    return gzip.decompress(base64.b64decode(packed)).decode()
