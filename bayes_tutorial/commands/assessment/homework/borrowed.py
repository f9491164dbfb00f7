"""Other projects' scripts that the page embeds, taken from their installed packages."""

import json
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from typing import Any

from .... import exercises

READER = ("typed_answers", "arithmetic", "reading_texts")
# What importing the reader loads in Brython, out of 5 MB.
LIBRARY = """__future__ _ast _contextvars _operator _py_warnings _thread ast enum math
operator python_re re sys types unicodedata warnings"""
# simpleeval imports these only to forbid them, or to offer what the reader does not use.
STAND_INS = {"os": "def popen(): pass\ndef system(): pass", "random": "def random(): pass"}
IS_PACKAGE = 1
# Brython would look for its own address, and a worker of a file: page has none.
NOWHERE = 'globalThis.__BRYTHON__ = { brython_path: "about:blank/" };'


def katex() -> str:
    return _installed("sphinxcontrib-katex", "sphinxcontrib/katex.min.js")


def sha256() -> str:
    """CryptoJS's, since a page served over plain http may not use the browser's own."""
    return _brython_library()["crypto_js.rollups.sha256"][1]


def python_with_reader() -> str:
    """Brython, and as ``MODULES`` the package's own reader of answers with all that it imports."""
    sources = STAND_INS | {"simpleeval": _installed("simpleeval", "simpleeval.py")}
    for name in READER:
        sources[f"reader.{name}"] = (files(exercises) / f"{name}.py").read_text("utf-8")
    modules = {name: _brython_library()[name] for name in LIBRARY.split()}
    modules |= {name: [".py", source, []] for name, source in sources.items()}
    modules["reader"] = [".py", "", [], IS_PACKAGE]
    brython = _installed("brython", "brython/data/brython.js")
    return f"{NOWHERE}\n{brython};\nconst MODULES = {json.dumps(modules)};\n"


@cache
def _brython_library() -> dict[str, Any]:
    script = _installed("brython", "brython/data/brython_stdlib.js")
    return json.loads(script[script.index("{") : script.rindex("}") + 1])


def _installed(project: str, path: str) -> str:
    return Path(str(distribution(project).locate_file(path))).read_text(encoding="utf-8")
