"""How a handout passes its answers on. It holds no key, so it can't tell whether they are right."""

from collections.abc import Callable, Mapping
from typing import Any

from .keys import read_answer
from .responses import plain

FUNCTION = "function"
"""The name under which a function is handed in, whatever the student called it."""
receivers: list[Callable[[str, Mapping[str, Any]], None]] = []
"""Empty in a student's own kernel. The grader adds its recorder."""


def hand_in(name: str, function: Any = None, /, **answers: Any) -> None:
    """Give the answers to an exercise of a handout, or the function that it asks for.

    >>> hand_in("2-junk-mail", word="7%", posterior=...)
    2-junk-mail, word: 0.07
    2-junk-mail, posterior: not answered yet
    """
    if function is not None and not callable(function):
        raise TypeError(
            "after the exercise's id, give a function without calling it, or answers by name, "
            "as in posterior=0.25"
        )
    for receive in receivers:
        receive(name, {FUNCTION: function} if function else answers)
    if function:
        print(f"{name}: this function will be tested when the notebook is graded")
    for part, answer in answers.items():
        print(f"{name}, {part}: {_as_read(plain(answer))}")


def _as_read(answer: Any) -> str:
    if isinstance(answer, str) and answer[:1].isalpha():
        return repr(answer)
    try:
        number = read_answer(answer, [])
    except ValueError as error:
        return f"{answer!r} can't be read as a number: {error}"
    return "not answered yet" if number is None else f"{number:.10g}"
