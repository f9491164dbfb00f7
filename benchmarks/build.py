"""The cold build, the rebuild after one chapter changes, and the weight of each page."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from tests.browser.harness import (
    ROOT,
    borrow_fetched_files,
    chromium,
    pages,
    served_site,
    weight_before_python,
)

from .report import Row, spread

SOURCES = ["_config.yml", "_toc.yml", "book", "notebooks", "bayes_tutorial"]
MOST_MEGABYTES = 1.5


def build(folder: Path) -> tuple[float, int]:
    """The seconds that it takes, and how many notebooks it runs."""
    start = time.perf_counter()
    log = subprocess.check_output(["jupyter-book", "build", folder], stderr=subprocess.STDOUT)
    return time.perf_counter() - start, log.count(b"Executing notebook")


def rebuild_row(folder: Path) -> Row:
    borrow_fetched_files(folder)
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    cold, _ = build(folder)
    chapter = nbformat.read(path := folder / "notebooks/07-normal-classifier.ipynb", as_version=4)
    chapter.cells.append(nbformat.v4.new_code_cell("changed = True"))
    nbformat.write(chapter, path)
    again, run = build(folder)
    detail = f"{again:.0f} s against {cold:.0f} s; notebooks run: {run}"
    return Row("Rebuild, one chapter", "cold build", cold / again, "only it runs", run == 1, detail)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        yield rebuild_row(Path(folder))
    with chromium() as browser, served_site() as site:
        sizes = [weight_before_python(browser, site, path) / 1e6 for path in pages()]
    share = max(sizes) / MOST_MEGABYTES
    yield Row("Heaviest page", f"{MOST_MEGABYTES} MB", share, "< 1", share < 1, spread(sizes, "MB"))
