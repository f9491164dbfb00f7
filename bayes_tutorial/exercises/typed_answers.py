"""Read an answer as a person types it."""

import re
import unicodedata

DECIMAL_COMMA = re.compile(r"(?<![\d.,])(0,\d+|\d+,(?!\d{3}(?!\d))\d+)(?![\d.,])")
SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/"})


def read_word(text: str) -> str:
    """Without its letter case, its quotes and spare spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().strip(" \"'").split())


def read_number(text: str) -> float:
    """A decimal, a fraction or a percentage. Anything else is a ``ValueError``.

    >>> {read_number(text) for text in ["0.25", "1/4", "25%", "0,25", "¼", "2.5e-1"]}
    {0.25}
    """
    if re.search(r"\d[^\x00-\x7f]", text) and re.search(r"[¼-¾⅐-⅞²³¹⁰-⁹]", text):
        raise ValueError("write it as one decimal or one fraction")  # NFKC would make 1½ into 11/2
    tidy = DECIMAL_COMMA.sub(lambda m: m[0].replace(",", "."), read_word(text).translate(SIGNS))
    if "," in tidy:
        raise ValueError("its comma could mark thousands or decimals, so write it without one")
    top, slash, bottom = tidy.removesuffix("%").partition("/")
    try:
        return float(top) / (float(bottom) if slash else 1) / (100 if tidy.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise ValueError("write a decimal, a fraction or a percentage") from None
