"""What a marker accepts, and the type size at which a key fits on one page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from unicodedata import east_asian_width

from ....exercises.keys import AnswerKey
from .questions import Question

FEWEST_DIGITS = 4
LETTERS_ABOUT_CODE = 50
TYPE_SIZES = (11, 10, 9, 8, 7)
# In points: two columns under the heading, as narrow as on A4 and as short as on Letter.
COLUMN_WIDTH, HEIGHT_OF_COLUMNS = 220, 2 * 590
# As shares of the type size.
LETTER_WIDTH, LINE_HEIGHT, HEADING_GAP = 0.48, 1.45, 0.9


@dataclass(frozen=True)
class Accepted:
    """The checker passes each of these, and every number from ``low`` to ``high``."""

    right: str
    low: str = ""
    high: str = ""
    rounded: str = ""
    """The answer to two digits, where that passes and lies outside the range."""


def accepted(key: AnswerKey) -> Accepted:
    if not isinstance(key.right, float):
        return Accepted(str(key.right))
    needed = math.ceil(-math.log10(key.tolerance)) + 1 if key.tolerance else 10
    digits = max(FEWEST_DIGITS, needed)
    ends = sorted([key.right * (1 - key.tolerance), key.right / (1 - key.tolerance)])
    right, short = (_rounded(key.right, each, ROUND_HALF_UP) for each in (digits, 2))
    low, high = _rounded(ends[0], digits, ROUND_CEILING), _rounded(ends[1], digits, ROUND_FLOOR)
    is_extra = key.accepts(float(short)) and short != right and not low <= short <= high
    span = (_written(low), _written(high)) if low < high else ("", "")
    return Accepted(_written(right), *span, _written(short) if is_extra else "")


def _rounded(number: float, digits: int, rounding: str) -> Decimal:
    return Context(digits, rounding).create_decimal(f"{number:.14g}")


def _written(number: Decimal) -> str:
    return format(number, "f" if abs(number.adjusted()) < 7 else "e").replace("-", "−")


def type_size(questions: Sequence[Question]) -> int | None:
    """The largest that fits, by a cautious estimate, since a page with no script can't measure."""
    return next((s for s in TYPE_SIZES if _height(questions, s) <= HEIGHT_OF_COLUMNS), None)


def _height(questions: Sequence[Question], size: int) -> float:
    letters_in_a_line = COLUMN_WIDTH / (LETTER_WIDTH * size)
    rows = [row for question in questions for row in _rows(question)]
    lines = sum(math.ceil(_letters(row) / letters_in_a_line) for row in rows)
    return size * (LINE_HEIGHT * lines + HEADING_GAP * len(questions))


def _rows(question: Question) -> list[str]:
    answers = [" or ".join(vars(accepted(key)).values()) for key, _ in question.parts]
    task = question.task
    return [task.title, *(answers or task.rubric or [" " * LETTERS_ABOUT_CODE])]


def _letters(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text) or 1
