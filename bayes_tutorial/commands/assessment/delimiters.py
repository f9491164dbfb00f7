"""Find the formulas and pasted pictures in Markdown, in one pass, before it is parsed.

Jupyter does the same, so that a line of a formula is never taken for a list or a heading.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

# What is left in the text of a picture that is stored beside it.
PASTED = re.compile(
    r"!\[[^\[\]\n]{0,200}\]\((?:attachment:(?:[^()\n]|\([^()\n]{0,20}\)){0,300})?\)"
    r"|<img\s[^<>]{0,300}?src=[\"']?(?:attachment:|data:|[\"'](?=[\s/>]))[^<>]*>"
)
DELIMITER = re.compile(
    rf"{PASTED.pattern}|\\(?:begin|end)\{{[A-Za-z]+\*?\}}|\\\\[()]|\\.|\$|`+|~~~+|\n[ \t]*(?=\n)"
)
CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)"}
WITHIN_A_PARAGRAPH = ("$", r"\(", r"\\(", "`", "``")
BLANK_LINE = "\n"


@dataclass(frozen=True)
class Span:
    """A formula, or with no ``latex`` a pasted picture."""

    start: int
    end: int
    latex: str | None = None
    display: bool = False


def spans_in(text: str) -> Iterator[Span]:
    """In order, and without those in code. A delimiter that is never closed is plain text."""
    found = [(match.start(), match[0].rstrip(" \t")) for match in DELIMITER.finditer(text)]
    places = defaultdict(list)
    for start, delimiter in found:
        places[delimiter].append(start)
    places["$$"] = [start for start in places["$"] if text.startswith("$$", start)]

    def first(delimiter: str, start: int) -> int:
        index = bisect_left(places[delimiter], start)
        return places[delimiter][index] if index < len(places[delimiter]) else len(text)

    done = 0
    for start, opener in found:
        if start < done:
            continue
        if opener.startswith(("!", "<")):
            yield Span(start, done := start + len(opener))
            continue
        opener = "$$" if text.startswith("$$", start) else opener
        if not (closer := _closer(opener)):
            continue
        done = inside = start + len(opener)
        limit = first(BLANK_LINE, inside) if opener in WITHIN_A_PARAGRAPH else len(text)
        if (close := first(closer, inside)) >= limit:
            continue
        done = close + len(closer)
        if opener in CLOSERS:
            yield Span(start, done, text[inside:close], opener not in WITHIN_A_PARAGRAPH)
        elif opener.startswith(r"\begin"):
            yield Span(start, done, text[start:done], display=True)


def _closer(opener: str) -> str | None:
    if opener.startswith(("`", "~")):
        return opener
    if opener.startswith(r"\begin"):
        return opener.replace("begin", "end", 1)
    return CLOSERS.get(opener)
