"""``import bayes_tutorial``, which includes NumPy, beside ``import numpy`` alone."""

import os
import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from .report import Row

TARGET = 1.5


def import_seconds(module: str, bytecode: str) -> float:
    """In a new interpreter, whose own start is not counted."""
    code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
    # Both are loaded from bytecode, as after ``pip install``, even where a checkout keeps none.
    settings = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", code], env=settings))


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as bytecode:
        modules = ("bayes_tutorial", "numpy")
        rounds = [[import_seconds(module, bytecode) for module in modules] for _ in range(15)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    ratio, detail = ours / theirs, f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms"
    yield Row(
        "import bayes_tutorial", "import numpy", ratio, f"<= {TARGET}", ratio <= TARGET, detail
    )
