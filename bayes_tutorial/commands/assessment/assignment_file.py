"""Read an assignment file: a few settings, and a ``[[question]]`` for each question."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from ...exercises import Exercise
from ...exercises.catalogue import pick
from ...exercises.templates import fields
from .assignment import DEFAULT_TITLE, Assignment, book_address
from .own_questions import OWN_QUESTION, own_question
from .rewording import reworded
from .rules import LATEST, PENALTY_FORMS, read_rules
from .selection import check_id, check_points, known_exercises
from .toml_text import NUMBER, TEXT, Form, at, check_table, read_toml

SETTINGS = {
    "title": TEXT,
    "due": Form("a date such as 2027-03-12, or 2027-03-12 18:00:00", (date, datetime, str)),
    "late_penalty": Form(PENALTY_FORMS, (str,)),
    "attempt": Form("'latest' or 'best'", (str,)),
    "introduction": TEXT,
    "book": TEXT,
    "hints": Form("true or false, without quotes", (bool,)),
    "question": Form("questions that each start with [[question]]", (list,), (dict,)),
}
CHOSEN_QUESTION = {
    **dict.fromkeys(["exercise", "id", "title", "text", "hint"], TEXT),
    "points": NUMBER,
    "labels": Form("a text for each part, as in labels.posterior = '…'", (dict,), (str,)),
}
END_OF_DAY = time(23, 59, 59)


def read_assignment(path: Path, own: Path | None = None) -> Assignment:
    """``own`` is a folder of exercises in Python. The file can't name one, so it runs no code."""
    known = known_exercises(own)
    with at(path):
        table = read_toml(path)
        check_table(table, SETTINGS)
        if not table.get("question"):
            raise ValueError("it has no questions. Start each with a line [[question]]")
        rules = read_rules(table.get("attempt", LATEST), table.get("late_penalty", ""))
        if rules.penalty and "due" not in table:
            raise ValueError("late_penalty needs a due date. Add a line such as due = 2027-03-12")
        return Assignment(
            exercises_of(table["question"], known),
            title=" ".join(table.get("title", "").split()) or DEFAULT_TITLE,
            hints=table.get("hints", False),
            due=_due(table["due"]) if "due" in table else "",
            introduction=table.get("introduction", "").strip(),
            book=book_address(table["book"]) if table.get("book") else "",
            questions=table["question"],
            rules=rules,
        )


def exercises_of(
    questions: Sequence[Mapping[str, Any]], known: Sequence[type[Exercise]]
) -> list[type[Exercise]]:
    exercises: dict[str, type[Exercise]] = {}
    for number, question in enumerate(questions, 1):
        name = question.get("id") or question.get("exercise") or question.get("title")
        with at(f"question {number} ({name})" if name else f"question {number}"):
            exercise = _exercise(question, known)
            if (folded := exercise.id.casefold()) in exercises:  # as Windows compares file names
                raise ValueError("an earlier question has the same id. Add id = 'another-name'")
            exercises[folded] = exercise
    return list(exercises.values())


def _exercise(question: Mapping[str, Any], known: Sequence[type[Exercise]]) -> type[Exercise]:
    if misplaced := [key for key in question if key in SETTINGS and key not in OWN_QUESTION]:
        if misplaced[0] == "question":
            raise ValueError("there is no key 'question' here: a question's words are its 'text'")
        raise ValueError(f"{misplaced[0]} belongs at the top, above the first [[question]]")
    check_table(question, CHOSEN_QUESTION | OWN_QUESTION)
    if "points" in question:
        check_points(question["points"])
    if "title" in question:
        if fields(question["title"]):
            raise ValueError("a title is the same for everyone, so it can hold no <<field>>")
        question = {**question, "title": " ".join(question["title"].split())}
    if "id" in question:
        check_id(question["id"])
        if question["id"] != question.get("exercise") and question["id"] in {e.id for e in known}:
            raise ValueError(f"that id is taken. To set it, write exercise = {question['id']!r}")
    if "exercise" not in question:
        if not question.keys() & {"id", "answer", "part", "rubric"}:
            raise ValueError("it needs an exercise from the book, or an id and an answer of yours")
        return own_question(question)
    if fixed := [key for key in question if key not in CHOSEN_QUESTION]:
        raise ValueError(
            f"the exercise has its own answers, so it takes no {fixed[0]}. "
            "For a question of your own, delete the line with `exercise`"
        )
    check_table(question, CHOSEN_QUESTION, *question.keys() & {"exercise", "title"})
    return reworded(pick(question["exercise"].strip(), known), question)


def _due(typed: date | str) -> str:
    """A bare date is the end of that day, and a time with no offset is by this computer's clock."""
    try:
        if isinstance(due := typed, str):
            is_bare = re.fullmatch(r"[\d-]{1,10}", due.strip())
            due = (date if is_bare else datetime).fromisoformat(due.strip())
        moment = due if isinstance(due, datetime) else datetime.combine(due, END_OF_DAY)
        return (moment if moment.tzinfo else moment.astimezone()).isoformat(timespec="seconds")
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"due must be {SETTINGS['due'].description}, and not '{typed}'") from None
