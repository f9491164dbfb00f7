"""How a handout passes its answers on. It holds no key, so it can't tell whether they are right."""

import json
import re
from collections import ChainMap
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from .calculation import Asked
from .catalogue import find
from .keys import as_read
from .recording import Recorder
from .responses import plain, run_cases

FUNCTION = "function"
"""The name under which a function is handed in, whatever the student called it."""
receivers: list[Callable[[str, Mapping[str, Any]], None]] = []
"""Empty in a student's own kernel. The grader's sandbox adds its log."""
questions: ChainMap[str, dict[str, Any]] = ChainMap({}, {})
"""Each exercise's ``parts`` or ``cases``: as the grader has them, or else as the handout does."""

NO_SUCH_EXERCISE = "NOT HANDED IN: this handout has no exercise {name!r}. Did you mean {nearest!r}?"
NO_SUCH_PART = "NOT HANDED IN: {name} has no part called {part!r}. Did you mean {nearest!r}?"
PARTS_WANTED = "NOT HANDED IN: {name} asks for answers by name, as in {example}=0.25."
FUNCTION_WANTED = "NOT HANDED IN: {name} asks for a function. Give its name after the id."
NOT_TESTED = (
    "{name}: this function will be tested when the notebook is graded. If the first code cell has "
    "set_questions, run that cell and then this one again."
)
TESTED = "{name}: this function was run on {count} test inputs, and its results are recorded."
RAISES = "{name}: on {count} of them it raises an error, such as {message}"


def set_questions(described: str) -> None:
    """Tell ``hand_in`` the parts of a handout's questions, and the test inputs for its code."""
    questions.maps[-1] = json.loads(described)


def hand_in(name: str, function: Any = None, /, **answers: Any) -> None:
    """Give the answers to an exercise of a handout, or the function that it asks for.

    In a notebook they are recorded in the cell's output, so save the notebook afterwards.

    >>> hand_in("2-junk-mail", word="7%", posterior=...)
    2-junk-mail, word: 0.07
    2-junk-mail, posterior: not answered yet
    >>> hand_in("2-junk-mail", post=0.5)
    NOT HANDED IN: 2-junk-mail has no part called 'post'. Did you mean 'posterior'?
    """
    if function is not None and not callable(function):
        raise TypeError(
            "after the exercise's id, give a function without calling it, or answers by name, "
            "as in posterior=0.25"
        )
    recorder, question = None if receivers else Recorder.of_this_cell(), _question(name)
    if questions and name not in questions:
        nearest = _nearest(name, questions)
        _pass_on(recorder, name, {}, [NO_SUCH_EXERCISE.format(name=name, nearest=nearest)])
    elif function:
        _hand_in_function(recorder, name, function, question)
    else:
        responses = {part: plain(answer) for part, answer in answers.items()}
        lines = [_about_part(name, part, answer, question) for part, answer in responses.items()]
        _pass_on(recorder, name, responses, lines)


def _question(name: str) -> dict[str, Any]:
    """An older handout describes no questions, but the book knows the parts of its own."""
    if name in questions:
        return questions[name]
    with suppress(ValueError, ImportError):
        if parts := find(name).members(Asked):
            return {"parts": {part: list(asked.options) for part, asked in parts.items()}}
    return {}


def _about_part(name: str, part: str, answer: Any, question: dict[str, Any]) -> str:
    if "cases" in question:
        return FUNCTION_WANTED.format(name=name)
    if (parts := question.get("parts")) is None:
        is_word = isinstance(answer, str) and answer[:1].isalpha()
        return f"{name}, {part}: {repr(answer) if is_word else as_read(answer)}"
    if part not in parts:
        return NO_SUCH_PART.format(name=name, part=part, nearest=_nearest(part, parts))
    return f"{name}, {part}: {as_read(answer, parts[part])}"


def _hand_in_function(
    recorder: Recorder | None, name: str, function: Callable[..., Any], question: dict[str, Any]
) -> None:
    if "parts" in question:
        example = next(iter(question["parts"]))
        return _pass_on(recorder, name, {}, [PARTS_WANTED.format(name=name, example=example)])
    if "cases" not in question:
        return print(NOT_TESTED.format(name=name))
    response = run_cases(function, question["cases"])
    errors = [each["message"] for each in response["outcomes"] if isinstance(each, dict)]
    lines = [TESTED.format(name=name, count=len(question["cases"]))]
    lines += [RAISES.format(name=name, count=len(errors), message=each) for each in errors[:1]]
    _pass_on(recorder, name, {FUNCTION: response}, lines)
    # A helper may stand in a cell further down.
    if recorder and (absent := re.search(r"NameError.*: name '(\w+)'", "\n".join(errors))):
        recorder.once_defined(
            absent[1], lambda: _hand_in_function(recorder, name, function, question)
        )


def _pass_on(
    recorder: Recorder | None, name: str, responses: dict[str, Any], lines: list[str]
) -> None:
    for receive in receivers:
        receive(name, responses)
    if recorder:
        recorder.record(name, responses, "\n".join(lines))
    else:
        print(*lines, sep="\n")


def _nearest(name: str, names: Mapping[str, Any]) -> str:
    return get_close_matches(str(name), names, n=1, cutoff=0)[0]
