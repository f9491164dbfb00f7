"""Say where a chapter's text and its ties disagree."""

import re

from tests.book.ties import kind


def faults(passages, results):
    """One message for each broken tie, wrong number and untied number."""
    found, tied = [], set()
    for line, values in results.items():
        tie = f"line {line.row} of the ties"
        if isinstance(values, Exception):
            found.append(f"{tie} raises {type(values).__name__}: {values}\n    {line.text}")
        if line.is_statement:
            continue
        places = line.places(passages)
        tied |= {(passage, number) for passage, numbers in places for number in numbers}
        if not places:
            found.append(f"{tie} matches no phrase in the text\n    {line.text}")
        elif len(places) > 1:
            cells = ", ".join(str(passage.cell + 1) for passage, _ in places)
            found.append(f"{tie} matches in cells {cells}, so add a word\n    {line.text}")
        elif not isinstance(values, Exception):
            ((passage, numbers),) = places
            found += [
                f'cell {passage.cell + 1}: "{_phrase(passage, number, number.written)}" says '
                f"{number.written}, but `{expression}` gives {value:.8g} ({tie})"
                for number, expression, value in zip(numbers, line.expressions, values, strict=True)
                if not number.reports(value)
            ]
    return found + [
        f"cell {passage.cell + 1}: {number.written} has no tie. Complete and add this line\n"
        f"    {_phrase(passage, number, '`...`')}"
        for passage in passages
        for number in passage.numbers
        if number.needs_tie and (passage, number) not in tied
    ]


def bare_literals(lines):
    """One message for each tie that only repeats the text."""
    return [
        f"line {line.row} of the ties: `{expression}` has no source. Give one, or declare why "
        f"there is none: `{expression} # a year`"
        for line in lines
        for expression in line.expressions
        if not kind(expression, lines)
    ]


def _phrase(passage, number, middle):
    """A few words round a number, with nothing that a file of ties would misread."""
    before = re.split(r"[`#\n]", passage.text[: number.start])[-1].split(" ")
    after = re.split(r"[`#\n]", passage.text[number.end :])[0].split(" ")
    return (" ".join(before[-5:]) + middle + " ".join(after[:3])).strip()
