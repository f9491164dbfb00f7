"""Read TOML as people type it, and say what is wrong in their terms."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from ..._support.wording import listed
from ...files.text import ENCODINGS

LARGEST_FILE = 1_000_000
_COMMENT_OR_STRING = re.compile(
    r"""\#.*|'''[\s\S]*?'{3,5}|'[^'\n]*'"""
    r'''|(?P<escaping>"""(?:\\[\s\S]|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*")'''
)
# A lower-case letter after \n makes \nu or \neq. Two backslashes before a space end a matrix's row.
_ESCAPE = re.compile(
    r'(?P<meant>\\\\\\\\|\\\\(?! )|\\"|\\n(?![a-z])|\\u[\dA-Fa-f]{4}|\\U[\dA-Fa-f]{8}|\\ *\n)'
    r"|\\(?:[A-Za-z]+|.)"
)
# For a line that can't be read, with its texts emptied. The first that matches is given.
_ADVICE = {
    r"[“”‘’＝，：【】［］＃｛｝\u3000\xa0]": "Outside a text, type English punctuation and spaces",
    r"^\s*due\s*=": "Write a date as 2027-03-12, or with a time as 2027-03-12 23:59:00",
    r"^\s*hints\s*=": "Write true or false, in small letters",
    r"^\s*points\s*=": "Write a plain number, such as 5 or 0.5",
    r"^\s*\[+(question|question\.\w+)\]+\s*$": "Each question starts with [[question]]",
    r"^\s*[^\s'\"=#\[]*([^\x00-\x7f]| [^\s=])[^=]*=": "Put the words before = between 'quotes'",
    r"=\s*[^\s\[{]": "Put text between ''' and ''', which allow apostrophes and several lines",
}


@dataclass(frozen=True)
class Form:
    """What a key holds. ``items`` are the types of a list's or a table's values."""

    description: str
    types: tuple[type, ...]
    items: tuple[type, ...] = ()

    def fits(self, value: Any) -> bool:
        inner = value.values() if isinstance(value, dict) else value
        return type(value) in self.types and (
            not self.items or all(type(each) in self.items for each in inner)
        )


TEXT = Form("text between quotes", (str,))
NUMBER = Form("a number, without quotes", (int, float))


def read_toml(path: Path) -> dict[str, Any]:
    text = _decoded(path)
    _check_backslashes(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explained(str(error), text)) from None
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None


def check_table(table: Mapping[str, Any], forms: Mapping[str, Form], *needed: str) -> None:
    for key, value in table.items():
        if key not in forms:
            raise ValueError(f"there is no key {key!r} here: {nearest(key, forms)}")
        if not forms[key].fits(value):
            raise ValueError(f"{key} must be {forms[key].description}, and not {_shown(value)}")
    if absent := [key for key in needed if not str(table.get(key, "")).strip()]:
        raise ValueError(f"it lacks {listed(absent)}")


def nearest(name: str, names: Mapping[str, Any]) -> str:
    choice = f"Choose from {listed(names, most=30)}"
    close = get_close_matches(name.lower(), names, n=1, cutoff=0.3)
    return f"the nearest is {close[0]!r}. {choice}" if close else choice.replace("C", "c", 1)


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put the place in front of any complaint from inside."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def _shown(value: Any) -> str:
    shown = repr(value) if isinstance(value, str) else str(value).lower()
    return shown if len(shown) <= 60 else f"{shown[:60]}…"


def _decoded(path: Path) -> str:
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"an assignment file may have up to {LARGEST_FILE:,} bytes")
    readings = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1)
    best = min(readings, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if best is None or "\0" in (text := str(best)):
        raise ValueError("it is not plain text. Save it from Notepad, in UTF-8")
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _check_backslashes(text: str) -> None:
    r"""Between double quotes, TOML would silently make a tab and "heta" of ``\theta``."""
    for string in _COMMENT_OR_STRING.finditer(text):
        for escape in _ESCAPE.finditer(string["escaping"] or ""):
            if not escape["meant"]:
                line = text.count("\n", 0, string.start() + escape.start()) + 1
                raise ValueError(
                    f"line {line}: between double quotes, {escape[0]} loses its backslash. "
                    "Put that text between ''' and ''' instead"
                )


def _explained(error: str, text: str) -> str:
    if not (place := re.search(r" \(at line (\d+), column \d+\)", error)):
        if "end of document" in error and not text.endswith("\n"):
            try:
                tomllib.loads(text := f"{text}\n")
            except tomllib.TOMLDecodeError as located:
                return _explained(str(located), text)
        return f"{error}. Check that every quote and bracket is closed"
    line = text.split("\n")[int(place[1]) - 1]
    syntax = _COMMENT_OR_STRING.sub("''", line[:200])
    advice = [words for pattern, words in _ADVICE.items() if re.search(pattern, syntax)]
    if "overwrite a value" in error and "=" in line:
        advice = ["That key is set twice. Is a line [[question]] missing above it?"]
    problem = f"line {place[1]}: cannot read {line.strip()[:60]} ({error.replace(place[0], '')})"
    return ". ".join([problem, *advice[:1]])
