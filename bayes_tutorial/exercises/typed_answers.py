"""Read an answer as a person types it. The book, the homework and the grader all do it here.

The homework page runs this file in Brython, so it needs only the standard library and simpleeval.
"""

import math
import re
import unicodedata

from .arithmetic import evaluate
from .reading_texts import TEXTS

LONGEST = 500
DECIMAL_COMMA = re.compile(r"(?<![\d.,])(0,\d+|\d+,(?!\d{3}(?!\d))\d+)(?![\d.,])")
WITH_COMMAS = re.compile(r"[0-9.]*,[0-9.,]*")
GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")
SPACED = re.compile(r"[-+]?[1-9][0-9]{0,2}( [0-9]{3})+(\.[0-9]*)?")
ALONE = re.compile(r"[-+]? ?[0-9,]+ ?%?")
MANTISSA = re.compile(r"[-+]?[0-9],[0-9]+ ?([eE]|[*xX] ?10 ?(\^|\*\*))[-+() 0-9]+")
FRACTION = "[¼-¾⅐-⅞]"
SUPERSCRIPT = "[⁰¹²³⁴-⁹⁺⁻]+"
LOOK_ALIKES = {
    "-": "−‐‑‒–—―⁃─ー➖",
    "*": "×✕✖∗",
    "·": "⋅∙•・",
    "/": "÷⁄∕➗",
    ".": "。",
    "^": "ˆ",
    "(": "[{【〔",
    ")": "]}】〕",
    "": "\u200b\u200e\u200f\u2060\ufe0f\ufeff",
}
PLAIN_SIGNS = {ord(each): sign for sign, alike in LOOK_ALIKES.items() for each in alike}


def read_word(text: str) -> str:
    """Without its letter case, its quotes and spare spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().strip(" \"'").split())


def read_number(text: str) -> float:
    """A number or arithmetic that has one meaning. Anything else is a ``ValueError``.

    >>> {read_number(text) for text in ["0.25", "1/4", "25%", "0,25", "¼", "≈2.5×10⁻¹", "√(1/16)"]}
    {0.25}
    """
    number, *others = readings(text)
    if others:
        raise ValueError(TEXTS["comma"])
    return number


def readings(text: str) -> list[float]:
    """What the text may mean. Only a lone number can mean two things, a thousandfold apart.

    >>> readings("3,438"), readings("3,438.5")
    ([3438.0, 3.438], [3438.5])
    """
    if len(text) > LONGEST:
        raise ValueError(TEXTS["long"])
    if (number := _simple(text)) is not None:
        return [number]
    tidy = _tidy(text)
    first, *others = [evaluate(each) for each in _without_commas(tidy)]
    if not others or math.isclose(first, others[0], rel_tol=1e-12):
        return [first]
    if not ALONE.fullmatch(tidy):  # arithmetic could be built to give any two answers
        raise ValueError(TEXTS["comma"])
    return [first, *others]


def report(text: str) -> tuple[bool, str]:
    """Whether the text can be read, and a sentence that says as what, or why not."""
    try:
        numbers = [shown(number) for number in finite(readings(text))]
    except ValueError as error:
        return False, TEXTS["unreadable"].format(reason=error)
    if len(numbers) == 1:
        return True, TEXTS["read"].format(number=numbers[0])
    return True, TEXTS["read twice"].format(grouped=numbers[0], decimal=numbers[1])


def finite(numbers: list[float]) -> list[float]:
    if not all(map(math.isfinite, numbers)):
        raise ValueError(TEXTS["finite"])
    return numbers


def shown(number: float) -> str:
    """Whole, or else to ten digits. Brython's ``.10g`` would round 0.9999999998 to 1."""
    rounded = number if float(number).is_integer() else float(f"{number:.9e}")
    return repr(rounded + 0).removesuffix(".0")  # adding 0 makes −0 into 0


def _simple(text: str) -> float | None:
    """A decimal, a fraction or a percentage. A % after a fraction applies to all of it."""
    if re.search(r"\d[^\x00-\x7f]", text) and re.search(f"{FRACTION}|[²³¹⁰-⁹]", text):
        return None  # NFKC would make 1½ into 11/2, and 10² into 102
    word = read_word(text).replace("−", "-").replace("–", "-").replace("⁄", "/")
    tidy = DECIMAL_COMMA.sub(lambda match: match[0].replace(",", "."), word)
    top, slash, bottom = tidy.removesuffix("%").partition("/")
    try:
        return float(top) / (float(bottom) if slash else 1) / (100 if tidy.endswith("%") else 1)
    except (ValueError, ZeroDivisionError, TypeError):  # the last is Brython's, for an emoji
        return None


def _tidy(text: str) -> str:
    """With one sign for each meaning, and without what people put around an answer."""
    text = "".join(map(_narrow, text))
    if re.search(rf"\d\s*{FRACTION}", text):
        raise ValueError(TEXTS["mixed"])
    text = re.sub(FRACTION, lambda match: f"({match[0]})", text)
    text = re.sub(SUPERSCRIPT, lambda match: f"^({match[0]})", text)
    # A Chinese keyboard types its dash as two characters.
    text = unicodedata.normalize("NFKC", text.replace("——", "-")).translate(PLAIN_SIGNS)
    text = " ".join(text.split()).strip(" \"'“”‘’$").lstrip(" =≈≃≅≒~约").rstrip(" .")
    text = re.sub(r"(?<=[0-9]) ?\. (?=[0-9])", ".", text)
    text = re.sub(r"(?<=[0-9.]) ?[eE] ?([-+]?) ?(?=[0-9])", lambda match: f"e{match[1]}", text)
    if re.search(r"(?<![0-9.,])[0-9]+·[0-9]+(?![0-9.,^]|\*\*)", text):
        raise ValueError(TEXTS["dot"])
    if re.search(r"[0-9%] \(|\.[0-9]*\([0-9]+\)", text):
        raise ValueError(TEXTS["product"])  # 0.25 (25%) is a remark, and 0.1(6) may recur
    return text.replace(" ", "") if SPACED.fullmatch(text) else text.replace("·", "*")


def _narrow(character: str) -> str:
    """Brython's ``re`` fails past U+FFFF, where the emoji are, and the italic 𝜋 of Word."""
    if ord(character) <= 0xFFFF:
        return character
    plain = unicodedata.normalize("NFKC", character)
    return plain if all(ord(each) <= 0xFFFF for each in plain) else "?"


def _without_commas(text: str) -> list[str]:
    """The text with its commas as marks of thousands, then as decimal points, where they can be."""
    numbers = WITH_COMMAS.findall(text)
    grouped = all(GROUPED.fullmatch(each) for each in numbers) and not MANTISSA.fullmatch(text)
    decimal = all(re.fullmatch("[0-9]+,[0-9]+", each) for each in numbers)
    if grouped and ("." in text or not numbers or not decimal):
        return [text.replace(",", "")]
    if not decimal:
        raise ValueError(TEXTS["comma"])
    return [text.replace(",", "")] * grouped + [text.replace(",", ".")]
