"""Find numbers in a chapter's prose that its code does not give.

A number must equal, at the precision that it is written, one that a code cell of the same `##`
section prints or contains. A section with no code, such as the summary, may draw on all of them,
and a decimal or a percentage that has passed may be repeated later.
"""

import re
from decimal import Decimal

NUMBER = re.compile(r"(?<![\w.])([-−]?)(\d+(?:\.\d+)?(?:e[-+]?\d+)?)(\\?%)?")
MATHS = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
NOT_RESULTS = re.compile(
    r"^#.*|^\s*\d+\. |`[^`]*`|\]\([^)]*\)|^For further reading.*"
    r"|\b(?:of|in|NHANES) (?:19|20)\d\d(?:–\d{4})?\b|95%(?= (?:confidence )?interval)"
    r"|\b(?:figure|chapter|section|step)s?\s\d+(?:\.\d+)?(?:(?:,| and| to) \d+(?:\.\d+)?)*",
    re.IGNORECASE | re.MULTILINE,
)
POWER_OF_TEN = re.compile(r"(\d) ?\\times 10\^\{?(-?\d+)\}?")
# In a formula, such a number is algebra and no result.
SMALL = 4


def quoted(markdown):
    """Each number in the text, as (sign, digits, percent sign)."""
    text = POWER_OF_TEN.sub(r"\1e\2", NOT_RESULTS.sub(" ", markdown))
    in_maths = NUMBER.findall(re.sub(r"[_^]\{[^{}]*\}|[_^]\d", " ", " ".join(MATHS.findall(text))))
    results = [n for n in in_maths if not (n[1].isdigit() and int(n[1]) <= SMALL)]
    return results + [
        n for n in NUMBER.findall(MATHS.sub(" ", text)) if n[1] not in ("0", "1", "2")
    ]


def computed(cell):
    texts = [cell.source]
    for output in cell.outputs:
        if "data" in output and output.data["text/plain"].startswith("<Figure"):
            continue
        texts.append(output.get("text") or output.data["text/plain"])
    numbers = NUMBER.findall(re.sub(r"(?<=\d)_(?=\d)", "", " ".join(texts)))
    # A printed 4.4% may be quoted as 0.044, or as 4.4 percentage points.
    return [
        _value(sign, digits, unit) for sign, digits, percent in numbers for unit in {percent, ""}
    ]


def _value(sign, digits, percent):
    return Decimal(("-" if sign else "") + digits).scaleb(-2 if percent else 0)


def is_given(number, values):
    written = _value(*number)
    slack = Decimal("0.5").scaleb(written.as_tuple().exponent)
    if number[1].isdigit() and not number[2] and abs(written) <= 10:
        slack = 0  # a small count is never a rounding
    # After another term, a minus sign may be a subtraction.
    readings = [written, abs(written)]
    return any(abs(value - reading) <= slack for value in values for reading in readings)


def is_exercise(cell):
    """An exercise computes its own numbers, which are no support for the chapter's."""
    return bool({"exercise", "answer"} & set(cell.metadata.get("tags", [])))


def sections(notebook):
    """The prose and the code cells of each section."""
    found = [([], [])]
    for cell in notebook.cells:
        if is_exercise(cell):
            continue
        if cell.cell_type == "code":
            found[-1][1].append(cell)
            continue
        continued, *started = re.split(r"^(?=## )", cell.source, flags=re.MULTILINE)
        found[-1][0].append(continued)
        found += [([text], []) for text in started]
    return [("\n\n".join(texts), cells) for texts, cells in found]


def unsupported(notebook):
    """Each number that the code does not give, with the heading of its section."""
    all_code = [cell for _, cells in sections(notebook) for cell in cells]
    faults, passed = [], set()
    for position, (text, cells) in enumerate(sections(notebook)):
        values = [v for cell in (cells if cells and position else all_code) for v in computed(cell)]
        heading = text.partition("\n")[0]
        for number in quoted(text):
            written = "".join(number).replace("\\", "")
            if written not in passed and not is_given(number, values):
                faults.append((heading, written))
            elif not written.isdigit():
                passed.add(written)
    return faults
