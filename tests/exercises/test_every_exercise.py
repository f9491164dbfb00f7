"""What every exercise promises.

``chapters/`` has a module for each chapter, with a function for each exercise that checks itself,
named as its id is without the number. For a calculation, it takes the exercise and returns the
answers by another route. For code, it is another valid solution.
"""

import json
import re
import subprocess
from collections import Counter
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

import bayes_tutorial
from bayes_tutorial.exercises import Calculation, Coding, Written, check
from bayes_tutorial.exercises.catalogue import CHAPTERS, find, of_chapter
from bayes_tutorial.exercises.checking import verdicts
from bayes_tutorial.exercises.coding import Mistake
from bayes_tutorial.exercises.declaration import Difficulty, Kind
from bayes_tutorial.exercises.givens import Given
from bayes_tutorial.exercises.keys import restore
from bayes_tutorial.exercises.templates import FIELD
from tests.exercises.selection import NUMBERS

ALL = [each for number in NUMBERS for each in of_chapter(number)]
MATHS = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)


def each(kind=object):
    chosen = [exercise for exercise in ALL if issubclass(exercise, kind)]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.id)


def versions(exercise, count):
    """The book's numbers, then students'."""
    return [exercise(), *(exercise.variant(np.random.default_rng(s)) for s in range(count))]


def other_route(exercise):
    number, _, name = exercise.id.partition("-")
    module = import_module(f"tests.exercises.chapters.{CHAPTERS[int(number)]}")
    return getattr(module, name.replace("-", "_"))


def as_a_learner_runs_it(code, name):
    exec(code, names := {"__name__": "__main__"})
    return names[name]


def texts(version):
    return [version.question_text(), version.hint_text(), version.solution_text()]


@pytest.mark.parametrize("number", NUMBERS)
def test_a_chapter_has_enough_of_every_sort(number):
    exercises = of_chapter(number)
    assert len({e.id for e in exercises}) == len({e.title for e in exercises})
    assert len({e.id for e in exercises}) == len(exercises) >= 8
    assert sum(not issubclass(e, Written) for e in exercises) >= 5
    assert sum(issubclass(e, Coding) and e.kind == "code" for e in exercises) >= 2
    assert {e.kind for e in exercises} == set(get_args(Kind))
    assert {e.difficulty for e in exercises} == set(get_args(Difficulty))
    assert all(re.fullmatch(rf"{number}(-[a-z0-9]+)+", e.id) and find(e.id) is e for e in exercises)


@each()
def test_its_texts_are_whole_for_every_student(exercise):
    assert exercise().well_posed()
    assert exercise().is_fair()
    for version in versions(exercise, 20):
        assert version.points > 0
        for text in texts(version):
            prose = re.sub(r"```.*?```|`.*?`", "", text, flags=re.DOTALL)
            assert len(text) > 20
            assert not re.search(r"<<|>>|\bnan\b|\binf\b|\d\.\d{8}|\de[-+]\d|[-+] -|--\d", prose)
            # A handout stands alone, and must read in any viewer.
            assert not re.search(r"\{eq\}|:::|\]\(|\*\*|Figure \d|^#", prose, re.MULTILINE)
            assert not re.search(r"(?<!\\)%", " ".join(map("".join, MATHS.findall(prose))))


@each()
def test_every_decimal_in_its_solution_is_computed_or_given(exercise):
    def typed(template):
        return set(re.findall(r"\d+\.\d+", FIELD.sub("", template)))

    rubric = " ".join(getattr(exercise, "rubric", ""))
    assert typed(exercise.solution + rubric) <= typed(exercise.question) | {"0.5"}


def test_katex_can_set_every_formula():
    found = [m for e in ALL for text in texts(e()) for m in MATHS.findall(text)]
    program = """
    const katex = require("katex"), formulas = JSON.parse(require("fs").readFileSync(0));
    for (const [display, inline] of formulas)
      katex.renderToString(display || inline, { displayMode: !!display, strict: "error" });
    """
    result = subprocess.run(
        ["node", "-e", program],
        input=json.dumps(found),
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert found
    assert result.returncode == 0, re.findall("ParseError:.*", result.stderr) or result.stderr


@each((Calculation, Coding))
def test_its_key_survives_json(exercise):
    for key in exercise().keys:
        stored = json.dumps(asdict(key))
        assert json.dumps(asdict(restore(json.loads(stored)))) == stored
        assert len(stored) < 60_000


@each(Calculation)
def test_another_route_gives_the_same_answers_and_they_pass_when_rounded(exercise):
    for version in versions(exercise, 12):
        answers = other_route(exercise)(version)
        words = {p.name: p.right for p in version.parts if p.options}
        numbers = {p.name: p.right for p in version.parts if not p.options}
        assert answers == words | {n: pytest.approx(x, rel=1e-4) for n, x in numbers.items()}
        typed = {name: f"{x:.3g}" if isinstance(x, float) else x for name, x in answers.items()}
        assert all(verdict.is_right for verdict in verdicts(version, typed).values())
    assert check(exercise.id, **other_route(exercise)(exercise()))


@each(Calculation)
def test_a_blank_a_constant_and_each_known_mistake_fail(exercise):
    parts = exercise().parts
    assert {verdict.state for verdict in check(exercise.id).parts.values()} == {"blank"}
    assert not any(check(exercise.id, *[constant] * len(parts)) for constant in (0, 0.5, 1, 2))
    assert sum(len(part.mistakes) for part in parts) >= 2
    for part in parts:
        for wrong, feedback in part.mistakes:
            verdict = check(exercise.id, **{part.name: wrong}).parts[part.name]
            assert (verdict.state, verdict.feedback) == ("wrong", feedback)
            assert not re.search(r"\d\.\d|\$|<<", feedback)


@each(Calculation)
def test_variants_are_well_posed_and_copied_answers_do_not_fit(exercise):
    book, *students = versions(exercise, 150)
    numeric = [k for k, part in enumerate(book.parts) if not part.options]
    assert numeric
    for student in students:
        assert not any(student.parts[k].accepts(book.parts[k].right) for k in numeric)
        for part in student.parts:
            assert not any(part.mark(wrong).is_right for wrong, _ in part.mistakes)
    copies = [
        all(mine.parts[k].accepts(friend.parts[k].right) for k in numeric)
        for at, mine in enumerate(students)
        for friend in students[:at]
    ]
    assert np.mean(copies) < 0.004
    # Two students who read the same question must have the same answers.
    assert max(Counter(s.question_text() for s in students).values()) <= 4
    assert all(re.search(rf"\b{name}\b", exercise.question) for name in exercise.members(Given))


@each(Coding)
def test_the_printed_solution_and_a_different_method_pass(exercise):
    book = exercise()
    printed = as_a_learner_runs_it(book.code(book.reference), book.key.name)
    assert book.reference.function.__doc__
    assert check(exercise.id, printed)
    for version in versions(exercise, 25):
        assert len(version.key.cases) >= 4
        for function in (printed, other_route(exercise)):
            (verdict,) = verdicts(version, {version.key.name: function}).values()
            assert verdict.is_right, verdict.feedback


@each(Coding)
def test_the_starter_a_constant_and_each_wrong_function_fail(exercise):
    book, mistakes = exercise(), exercise.members(Mistake).values()

    def verdict(function):
        return check(exercise.id, function).parts[book.key.name]

    planted = [each for each in mistakes if each.planted]
    assert len(planted) == (exercise.kind == "find the bug")
    starter = verdict(as_a_learner_runs_it(book.starter_code(), book.key.name))
    assert starter.state == ("wrong" if planted else "blank")
    for constant in [0, *book.key.right]:
        assert not verdict(lambda *_, constant=constant: constant).is_right
    assert len(mistakes) >= 2
    for wrong in mistakes:
        found = verdict(as_a_learner_runs_it(book.code(wrong), book.key.name))
        assert (found.state, found.feedback) == ("wrong", wrong.feedback)
        assert "NameError" not in str(book.key.mistakes)


@each(Coding)
def test_right_results_fail_if_the_package_did_the_work(exercise):
    def with_the_package(*arguments):
        bayes_tutorial.zero_one_loss(2)
        return other_route(exercise)(*arguments)

    assert bool(check(exercise.id, with_the_package)) != exercise.own_work
    assert bool(check(exercise.id, exercise().reference.function)) != exercise.own_work


@each(Written)
def test_a_written_exercise_has_a_rubric(exercise):
    assert exercise.kind in ("derive", "interpret", "find the bug")
    assert len(exercise().rubric_items()) >= 2
    with pytest.raises(ValueError, match="answered in writing"):
        check(exercise.id, 1)
