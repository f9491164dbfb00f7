"""Read a chapter's file of ties, and find each tie's place in the text.

A tie is a phrase of the text, with a Python expression in backticks in place of each number.
docs/chapters.md describes the file.
"""

import ast
import re
from dataclasses import dataclass
from functools import cached_property

from tests.book.prose import NUMBER


@dataclass(frozen=True)
class Line:
    """A tie, or a statement after `>>>` that defines a name for the ties below it."""

    row: int
    text: str
    after: str

    @property
    def is_statement(self):
        return self.text.startswith(">>> ")

    @property
    def expressions(self):
        return [] if self.is_statement else self.text.split("`")[1::2]

    @property
    def python(self):
        if self.is_statement:
            return [self.text.removeprefix(">>> ")]
        return [f"({expression}\n)" for expression in self.expressions]

    @cached_property
    def _pattern(self):
        words = [r"\s+".join(map(re.escape, re.split(" +", s))) for s in self.text.split("`")[::2]]
        return re.compile(f"({NUMBER})".join(words))

    def places(self, passages):
        """Each passage that has this phrase, with the numbers that the expressions stand for."""
        found = []
        for passage in passages:
            by_span = {(number.start, number.end): number for number in passage.numbers}
            for match in self._pattern.finditer(passage.text):
                numbers = [by_span.get(span) for span in match.regs[1:]]
                if numbers and all(numbers):
                    found.append((passage, numbers))
        return found


def read_lines(text):
    lines = []
    for row, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            body, _, after = line.partition(" # after: ")
            lines.append(Line(row, body.strip(), after.strip()))
            for python in lines[-1].python:
                ast.parse(python, f"line {row} of the ties")
    return lines


def names_read(python):
    nodes = ast.walk(ast.parse(python))
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def kind(expression, lines):
    """Where a number comes from. A literal is no source, unless it says why or is put to use."""
    python = f"({expression}\n)"
    if names_read(python):
        return "computed"
    if re.search(r"# *\w", expression):
        return "declared"
    named = re.match(r"(\w+) *:=", expression)
    if named and any(named[1] in names_read(each) for line in lines for each in line.python):
        return "setting"
    return None
