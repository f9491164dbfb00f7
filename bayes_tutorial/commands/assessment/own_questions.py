"""Turn a question that an instructor wrote in an assignment file into an exercise."""

import keyword
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...exercises import Calculation, Exercise, Written
from ...exercises.keys import AnswerKey, read_answer
from ...exercises.typed_answers import read_number, read_word
from .rewording import without_fields
from .selection import check_points
from .toml_text import NUMBER, TEXT, Form, at, check_table

USUAL_TOLERANCE = 0.005
NO_SOLUTION = "No worked solution was given."
ANSWER = Form("a number, or text between quotes", (int, float, str))
MISTAKE = {"answer": ANSWER, "feedback": TEXT}
ANSWERING = {
    "answer": ANSWER,
    "tolerance": Form("a percentage between quotes, such as '1%'", (str,)),
    "choices": Form("a list of texts, such as ['yes', 'no']", (list,), (str,)),
    "mistakes": Form("a list such as [{answer = 0.5, feedback = '…'}]", (list,), (dict,)),
    "label": TEXT,
}
PART = ANSWERING | {"name": TEXT}
OWN_QUESTION = {
    **dict.fromkeys(["id", "title", "text", "hint", "solution"], TEXT),
    "points": NUMBER,
    **ANSWERING,
    "part": Form("parts that each start with [[question.part]]", (list,), (dict,)),
    "rubric": Form("a table of points, such as {'States the rule' = 2}", (dict,), (int, float)),
}


def own_question(table: Mapping[str, Any]) -> type[Exercise]:
    check_table(table, OWN_QUESTION, "id", "title", "text")
    if len(table.keys() & {"answer", "part", "rubric"}) != 1:
        raise ValueError("give it just one of these: an answer, [[question.part]]s, or a rubric")
    if "answer" not in table and (stray := [key for key in table if key in ANSWERING]):
        raise ValueError(f"{stray[0]} belongs beside an answer")
    attributes = {
        **{key: table[key] for key in ("id", "title", "points") if key in table},
        "difficulty": "medium",
        "question": without_fields(table["text"]),
        "hint": without_fields(table.get("hint", "")),
        "solution": without_fields(table.get("solution", NO_SOLUTION)),
    }
    if "rubric" in table:
        attributes |= {"kind": "interpret", "rubric": _rubric(table["rubric"])}
        return type("OwnWritten", (Written,), attributes)
    return type("OwnCalculation", (Calculation,), attributes | {"parts": _parts(table)})


def _rubric(rubric: Mapping[str, float]) -> Mapping[str, float]:
    if not rubric:
        raise ValueError("its rubric is empty")
    for criterion, points in rubric.items():
        if criterion in OWN_QUESTION:
            raise ValueError(f"{criterion} has become part of the rubric: move it above that")
        with at(f"rubric, {criterion!r}"):
            without_fields(criterion)
            check_points(points)
    return rubric


def _parts(question: Mapping[str, Any]) -> list[AnswerKey]:
    if "answer" in question:
        return [_key("answer", {"label": "Your answer", **question})]
    keys: dict[str, AnswerKey] = {}
    for number, part in enumerate(question["part"], 1):
        with at(f"part {number}"):
            if above := [key for key in part if key in OWN_QUESTION and key not in PART]:
                raise ValueError(f"{above[0]} belongs above the first [[question.part]]")
            check_table(part, PART, "label", "answer")
            name = part.get("name", f"answer_{number}")
            if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or _is_reserved(name):
                raise ValueError(f"{name!r} can't name a part: use a word such as least_risk")
            if name in keys:
                raise ValueError(f"another part is called {name!r}")
            keys[name] = _key(name, part)
    if not keys:
        raise ValueError("it has no parts")
    return list(keys.values())


def _is_reserved(name: str) -> bool:
    """A part's name becomes an argument in a handout, and a variable in nbgrader's notebook."""
    return keyword.iskeyword(name) or name in ("function", "np", "require")


def _key(name: str, part: Mapping[str, Any]) -> AnswerKey:
    options = _options(part) if "choices" in part else []
    right, tolerance = _answer(part["answer"], options), USUAL_TOLERANCE
    if "tolerance" in part:
        if options or right == 0:
            raise ValueError("a choice, or an answer of 0, can have no tolerance")
        right, tolerance = float(right), _tolerance(part["tolerance"])
    label = without_fields(" ".join(part["label"].split()))
    key = AnswerKey(name, label, right, [], options, tolerance)
    return replace(key, mistakes=[_mistake(each, key) for each in part.get("mistakes", [])])


def _options(part: Mapping[str, Any]) -> list[str]:
    options = [" ".join(option.split()) for option in part["choices"]]
    words = set(map(read_word, options))
    if len(options) < 2 or len(words) < len(options) or "" in words:
        raise ValueError("choices needs two or more texts, which differ in more than letter case")
    if unfit := [option for option in options if re.search(r'["`\\]|.{200}', option)]:
        raise ValueError(
            f"students must be able to type a choice, and {unfit[0][:60]!r} is too hard for that. "
            "Put the choices in the text as A, B and C, and write choices = ['A', 'B', 'C']"
        )
    return options


def _answer(typed: Any, options: list[str]) -> Any:
    try:
        answer = read_answer(typed, options)
    except ValueError as error:
        advice = "" if options else " An answer in words needs choices, or a rubric."
        raise ValueError(f"the answer {typed!r} can't be used: {error}{advice}") from None
    if answer is None:
        raise ValueError("the answer is empty")
    is_whole = isinstance(typed, str) and not options and re.fullmatch(r"\s*-?\d+\s*", typed)
    return int(answer) if is_whole else answer


def _tolerance(typed: str) -> float:
    share = math.nan
    if typed.strip().endswith(("%", "％")):
        with at("tolerance"):
            share = read_number(typed)
    if not 0 <= share < 1:
        raise ValueError(f"tolerance must be a percentage below 100, such as '1%', not {typed!r}")
    return share


def _mistake(mistake: Mapping[str, Any], key: AnswerKey) -> list[Any]:
    with at("mistakes"):
        check_table(mistake, MISTAKE, "answer", "feedback")
        if key.accepts(wrong := _answer(mistake["answer"], key.options)):
            raise ValueError(f"{mistake['answer']!r} would pass as the right answer")
    return [wrong, mistake["feedback"]]
