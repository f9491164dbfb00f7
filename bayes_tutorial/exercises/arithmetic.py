"""Work out arithmetic as people write it: put it in Python's notation, for simpleeval.

The homework page runs this file in Brython, so it needs only the standard library and simpleeval.
"""

import math
import operator
import re

from .reading_texts import TEXTS

MOST_TOKENS, MOST_DEPTH = 150, 20
TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|log10|log2|[A-Za-z]+|\*\*|\S")
CONSTANTS = {"pi": math.pi, "e": math.e}
FUNCTIONS = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "lg": math.log10,
    "log10": math.log10,
    "log2": math.log2,
    "Phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
}
SPELLINGS = {"^": "**", "x": "*", "√": "sqrt", "π": "pi", "Φ": "Phi", "PHI": "Phi", "Phi": "Phi"}
DOUBTFUL = {"log": "log", "phi": "phi", "φ": "phi", "=": "equation", "≈": "equation"}
SIGNS, OPERATORS = ("+", "-"), ("+", "-", "*", "/", "**")


def evaluate(text: str) -> float:
    """The value of tidy text, to 14 digits so that ``0.1*30`` is whole, or a ``ValueError``."""
    # Imported here, since most answers are plain numbers, and the explorers need none of this.
    import ast

    from simpleeval import InvalidExpression, SimpleEval

    source = _Translation(_tokens(text)).source()
    # Every number is a float, so a huge power overflows at once instead of being computed.
    operators = {
        ast.Add: operator.add,
        ast.Sub: operator.sub,
        ast.Mult: operator.mul,
        ast.Div: operator.truediv,
        ast.Pow: math.pow,
        ast.USub: operator.neg,
        ast.UAdd: operator.pos,
    }
    try:
        value = SimpleEval(operators, FUNCTIONS, CONSTANTS).eval(source)
    except ZeroDivisionError:
        raise ValueError(TEXTS["zero"]) from None
    except (OverflowError, ValueError):
        raise ValueError(TEXTS["no value"]) from None
    except (SyntaxError, InvalidExpression):
        raise ValueError(TEXTS["form"]) from None
    if not math.isfinite(value):
        raise ValueError(TEXTS["no value"])
    return float(f"{value:.13e}")


def _tokens(text: str) -> list[str]:
    tokens = [SPELLINGS.get(t) or SPELLINGS.get(t.lower(), t.lower()) for t in TOKEN.findall(text)]
    if len(tokens) > MOST_TOKENS:
        raise ValueError(TEXTS["long"])
    for token in tokens:
        if token in DOUBTFUL:
            raise ValueError(TEXTS[DOUBTFUL[token]])
        if not (_is_value(token) or token in (*FUNCTIONS, *OPERATORS, "(", ")", "%")):
            raise ValueError(TEXTS["form"])
    return tokens


def _is_number(token: str) -> bool:
    return token.lstrip(".")[:1] in tuple("0123456789")


def _is_value(token: str) -> bool:
    return _is_number(token) or token in CONSTANTS


class _Translation:
    """Puts in the brackets and the products that people leave out, or refuses to guess them."""

    def __init__(self, tokens: list[str]) -> None:
        self.ahead = [*tokens, ""]

    def source(self) -> str:
        source = self._expression(0)
        if self.ahead[0]:
            raise ValueError(TEXTS["brackets" if self.ahead[0] == ")" else "form"])
        return source

    def _expression(self, depth: int) -> str:
        source, joint = self._operand(depth), "*"
        while self.ahead[0] not in ("", ")", "%"):
            if self.ahead[0] in OPERATORS:
                joint = self.ahead.pop(0)
            elif joint in ("/", "**") or _is_number(self.ahead[0]) or self.ahead[0] == "e":
                raise ValueError(TEXTS["product"])  # 1/2π, 1 1/2 and 2e^3 have two meanings each
            else:
                joint = "*"
            source += joint + self._operand(depth)
        return source

    def _operand(self, depth: int) -> str:
        sign = self.ahead.pop(0) if self.ahead[0] in SIGNS else ""
        source = self._call(depth) if self.ahead[0] in FUNCTIONS else self._atom(depth)
        if self.ahead[0] == "%":
            self.ahead.pop(0)
            source = f"({source}/100.0)"
        return sign + source

    def _call(self, depth: int) -> str:
        name = self.ahead.pop(0)
        bracketed, argument = self.ahead[0] == "(", self._atom(depth)
        ends = ("", ")", *SIGNS, *(("*", "/") if name == "sqrt" else ()))
        if not bracketed and self.ahead[0] not in ends:
            raise ValueError(TEXTS["argument"])  # √2π and ln 9/2
        return f"{name}({argument})"

    def _atom(self, depth: int) -> str:
        token = self.ahead.pop(0)
        if token in CONSTANTS:
            return token
        if _is_number(token):
            if not math.isfinite(number := float(token)):
                raise ValueError(TEXTS["no value"])
            return f"{number:.17e}"
        if token != "(":
            raise ValueError(TEXTS["form"] if token else TEXTS["unfinished"])
        if depth == MOST_DEPTH:
            raise ValueError(TEXTS["long"])
        inside = self._expression(depth + 1)
        if self.ahead.pop(0) != ")":
            raise ValueError(TEXTS["brackets"])
        return f"({inside})"
