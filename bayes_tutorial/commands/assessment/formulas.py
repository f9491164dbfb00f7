"""Turn one formula into MathML, without letting it overflow the converter's stack."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from math_core import LatexError, LatexToMathML

LONGEST_FORMULA, DEEPEST_FORMULA = 5000, 60
# The converter recurses in native code, by about 1.2 kB for each character at worst.
FITS_ANY_STACK, LARGE_STACK = 200, 64 * 2**20
# A macro can grow a short formula to any size or depth.
DEFINITION = re.compile(
    r"\\([egx]?def|(future)?let|(re)?new(command|environment)|providecommand|Declare\w+)(?![a-z])"
)
# What Jupyter draws and the converter doesn't know, each with its nearest equivalent.
EQUIVALENTS = {
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
    r"\\(begin|end)\{smallmatrix\}": r"\\\1{matrix}",
    r"\\(begin|end)\{displaymath\}": r"\\\1{equation*}",
    r"\\(begin|end)\{(?:flalign|alignat)(\*?)\}(?:\{\d\})?": r"\\\1{align\2}",
    r"\\(begin|end)\{alignedat\}(?:\{\d\})?": r"\\\1{aligned}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{array}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{array}",
    r"\\[mh]box(?![a-z])": r"\\text",
    r"\\text\{([^{}$]*)\$([^$]{1,80})\$": r"\\text{\1}\2\\text{",
}
TAG = re.compile(r"<(/?)[^<>]*?(/?)>")
LINK = re.compile(r"</?a\b[^<>]*>")

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True, id_prefix="formula-")


@lru_cache(maxsize=1024)
def as_mathml(latex: str, display: bool) -> str | None:
    """None if the formula is faulty, or too long or too deep to draw."""
    if len(latex) > LONGEST_FORMULA or DEFINITION.search(latex):
        return None
    latex = _in_known_terms(latex, display)
    convert = _convert if len(latex) <= FITS_ANY_STACK else _convert_on_a_large_stack
    try:
        mathml = convert(latex, display)
    except LatexError:
        return None
    return LINK.sub("", mathml) if _depth(mathml) <= DEEPEST_FORMULA else None


def _in_known_terms(latex: str, display: bool) -> str:
    for unknown, known in EQUIVALENTS.items():
        latex = re.sub(unknown, known, latex)
    if not re.search(r"\\begin\{(align|equation|gather|multline)\*?\}", latex):
        latex = re.sub(r"\\(nonumber|notag)\b|\\label\{[^{}]*\}", "", latex)
        if display and r"\\" in latex and r"\begin" not in latex:
            latex = f"\\begin{{gathered}}{latex}\n\\end{{gathered}}"
        latex = re.sub(r"\\tag\*?\{([^{}]*)\}", r"\\qquad\\text{(\1)}", latex)
    return latex


def _convert(latex: str, display: bool) -> str:
    return _CONVERTER.convert_with_local_state(latex, displaystyle=display)


def _convert_on_a_large_stack(latex: str, display: bool) -> str:
    with ThreadPoolExecutor(1) as thread:
        usual = threading.stack_size(LARGE_STACK)
        try:
            conversion = thread.submit(_convert, latex, display)
        finally:
            threading.stack_size(usual)
        return conversion.result()


def _depth(mathml: str) -> int:
    depth = deepest = 0
    for closes, is_empty in TAG.findall(mathml):
        depth += -1 if closes else not is_empty
        deepest = max(deepest, depth)
    return deepest
