"""Write an assignment file for the instructor to edit."""

import inspect
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...exercises import Exercise
from ...exercises.calculation import Asked
from ...exercises.catalogue import summary

OPENING = """\
# Edit this file in any text editor, such as Notepad, and then run
#     bayes-tutorial assign {file} --roster roster.csv --out {folder}
# A line that starts with # is a comment: delete the # to use the line.
# Text may be in any language, with Markdown and $maths$. Put it between 'single quotes', or
# between ''' and ''' if it has an apostrophe or several lines. Double quotes spoil LaTeX.

title = {title}
# due = 2027-03-12 18:00:00    # by this computer's clock; a date alone means the end of that day
# late_penalty = '10% per day'    # of the total; or '10%' once, or '2 points'
# attempt = 'best'    # of several that a student hands in; otherwise the latest counts
# introduction = '''Show your working.'''
# hints = true
# book = 'https://example.edu/bayes/'    # where the book is published; only code needs it

# The questions are set in this order. To reword one, give it a `text`, and keep its <<fields>>,
# which become each student's own numbers. `bayes-tutorial exercises ID` prints the text to copy.
"""
OWN_EXAMPLES = r"""
# Questions of your own have the same numbers for everyone. Here is one of each sort.

# [[question]]
# id = 'two-dice'
# title = 'Two dice'
# text = '''Two fair dice are thrown. Find $P(\text{the sum is } 7)$.'''
# answer = '1/6'
# tolerance = '1%'
# mistakes = [{answer = '1/11', feedback = 'The eleven sums are not equally likely.'}]

# [[question]]
# id = 'dearer-misses'
# title = 'Dearer misses'
# text = '''A miss becomes more costly. What happens to the number of false alarms?'''
# choices = ['it rises', 'it falls']
# answer = 'it rises'

# [[question]]
# id = 'why-priors'
# title = 'Why priors matter'
# text = '''Explain why most positive results of a good test can be false.'''
# [question.rubric]
# 'Says that the condition is rare' = 1
# 'Compares the numbers of true and false positives' = 2
"""


def write_starter(
    path: Path, title: str, exercises: Sequence[type[Exercise]], wording: bool
) -> None:
    names = {"file": _argument(path.name), "folder": _argument(path.stem)}
    questions = [f"\n{question_table(exercise, wording)}\n" for exercise in exercises]
    text = "".join([OPENING.format(title=_string(title), **names), *questions, OWN_EXAMPLES])
    try:
        with path.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        raise ValueError(f"{path} already exists, and is left as it is. Name a new file") from None


def question_table(exercise: type[Exercise], wording: bool) -> str:
    """With ``wording``, it holds the exercise's own words, ready to be changed."""
    about = summary(exercise)
    lines = [
        "[[question]]",
        f"exercise = '{about.id}'    # {about.kind}, {about.difficulty}",
        f"title = {_string(about.title)}",
        f"points = {about.points}",
    ]
    return "\n".join([*lines, *(_wording(exercise) if wording else [])])


def _wording(exercise: type[Exercise]) -> Iterator[str]:
    yield f"text = {_string(inspect.cleandoc(exercise.question))}"
    for name, part in exercise.members(Asked).items():
        yield f"labels.{name if name.isascii() else _string(name)} = {_string(part.label)}"


def _string(text: str) -> str:
    """A literal string where one will do, since it keeps LaTeX as it is typed."""
    if "'''" in text:
        return json.dumps(text, ensure_ascii=False)
    if "\n" in text:
        return f"'''\n{text}\n'''"
    return f"'''{text}'''" if "'" in text else f"'{text}'"


def _argument(name: str) -> str:
    return name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'
