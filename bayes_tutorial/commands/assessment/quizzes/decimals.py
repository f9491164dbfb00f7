"""Write out the numbers that a key accepts, for a box that compares only text."""

import math
from collections.abc import Iterator
from decimal import ROUND_CEILING, Context, Decimal

from ....exercises.keys import AnswerKey

USUAL_DIGITS, ALL_DIGITS = 3, 15
# With one digit more than was asked for, this covers the whole of the usual tolerance.
MOST_LONGER_NUMBERS = 101


def digits_needed(key: AnswerKey) -> int:
    """The significant digits at which rounding never makes a right answer wrong."""
    if key.tolerance == 0:
        return ALL_DIGITS
    digits = math.ceil(round(math.log10(5 / key.tolerance), 9))
    return min(max(digits, USUAL_DIGITS), ALL_DIGITS)


def model_answer(key: AnswerKey) -> str:
    """The right number, as short as a student is asked to give it."""
    short = f"{key.right:.{digits_needed(key)}g}"
    return _plain(Decimal(short if key.accepts(float(short)) else repr(key.right)))


def spellings(key: AnswerKey) -> list[str]:
    """Right answers as students would type them when told how to round, the model first."""
    right, digits = Decimal(repr(key.right)), digits_needed(key)
    asked_for = [Decimal(model_answer(key)), *_accepted(key, digits)]
    nearest = sorted(_accepted(key, digits + 1), key=lambda number: abs(number - right))
    unrounded = [Context(prec=more).plus(right) for more in range(digits, ALL_DIGITS + 1)]
    # An exact 2.5 is typed with a zero or two, and never with fourteen.
    padded = USUAL_DIGITS + 1 if digits == ALL_DIGITS else digits + 1
    texts = [text for number in asked_for for text in _with_zeros(number, padded)]
    texts += [text.replace("0.", ".", 1) for text in texts if text.lstrip("-").startswith("0.")]
    texts += [text for number in asked_for for text in _with_exponent(number)]
    longer = [*nearest[:MOST_LONGER_NUMBERS], *unrounded, right]
    texts += [text for number in longer for text in _with_zeros(number, padded)]
    return [text for text in dict.fromkeys(texts) if key.accepts(float(text))]


def _accepted(key: AnswerKey, digits: int) -> Iterator[Decimal]:
    """Every number of so many significant digits in the key's ranges."""
    context = Context(prec=digits, rounding=ROUND_CEILING)
    for low, high in key.ranges(key.right):
        # One step beyond each end, which binary floats blur. The key has the last word.
        number = context.plus(Decimal(repr(low)))
        number = context.next_minus(number) if low else number
        while True:
            if key.accepts(float(number)):
                yield number
            if number >= Decimal(repr(high)):
                break
            number = context.next_plus(number)


def _plain(number: Decimal) -> str:
    return f"{number.normalize() + 0:f}"


def _with_zeros(number: Decimal, most_digits: int) -> list[str]:
    """
    >>> _with_zeros(Decimal("0.25"), 4), _with_zeros(Decimal(20), 3)
    (['0.25', '0.250', '0.2500'], ['20', '20.0'])
    """
    shortest = _plain(number)
    fewest, most = len(shortest.partition(".")[2]), most_digits - 1 - number.adjusted()
    return [shortest, *(f"{number:.{places}f}" for places in range(fewest + 1, most + 1))]


def _with_exponent(number: Decimal) -> list[str]:
    """Only where a calculator would show one.

    >>> _with_exponent(Decimal("0.0000125")), _with_exponent(Decimal("0.125"))
    (['1.25e-5', '1.25e-05'], [])
    """
    if -3 <= (power := number.adjusted()) < 6:
        return []
    mantissa = _plain(number.scaleb(-power))
    return [f"{mantissa}e{power}", f"{mantissa}e{power:+03}"]
