"""An invented class, driven through the command as an instructor and students would."""

import csv
import json
import os
import re
import shutil
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from bayes_tutorial.commands import main
from bayes_tutorial.commands.assessment import assigning
from bayes_tutorial.commands.assessment.handouts import PLACEHOLDER

NUMERIC, CODE, WRITTEN = "2-junk-mail", "2-many-results", "2-order-of-results"
BY_LOOP = """
def after_results(priors, table, results):
    belief = list(priors)
    for result in results:
        belief = [b * row[result] for b, row in zip(belief, table)]
    return [b / sum(belief) for b in belief]

hand_in("2-many-results", after_results)
"""
needs_sandbox = pytest.mark.skipif(
    not shutil.which("bwrap") and not os.environ.get("CI"), reason="bubblewrap is not installed"
)


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def refusal(*arguments):
    result = command(*arguments)
    assert result.exit_code != 0
    return " ".join(result.output.split())


class Classroom:
    def __init__(self, folder, ids, exercises=(NUMERIC, CODE), names=(), options=(), seed="s"):
        """With the seed None, the course makes its own."""
        self.course, self.inbox = folder / "course", folder / "inbox"
        self.inbox.mkdir()
        self.roster = folder / "roster.csv"
        with self.roster.open("w", encoding="utf-8", newline="") as stream:
            rows = zip(ids, names or [""] * len(ids), strict=True)
            csv.writer(stream).writerows([("id", "name"), *rows])
        chosen = ["--exercises", ",".join(exercises)] if exercises else []
        with patch.object(assigning, "new_seed", lambda: seed) if seed else nullcontext():
            files = ["--roster", self.roster, "--out", self.course]
            result = command("assign", *chosen, *files, *options)
        assert result.exit_code == 0, result.output

    def handout(self, stem):
        return nbformat.read(self.course / "handouts" / f"{stem}.ipynb", 4)

    def solved(self, stem, writing=""):
        """Worked from the numbers in the question, and without the key."""
        notebook = self.handout(stem)
        for cell in notebook.cells[2:]:
            if cell.cell_type == "code" and NUMERIC in cell.source:
                word, posterior = self.numbers(stem).values()
                cell.source = f'hand_in("{NUMERIC}", word={word}, posterior="{posterior:.2%}")'
            elif cell.cell_type == "code" and CODE in cell.source:
                cell.source = BY_LOOP
            elif cell.source == PLACEHOLDER and writing:
                cell.source = writing
        return notebook

    def numbers(self, stem):
        """The right answers to the numeric exercise, worked from its question."""
        (question,) = [cell for cell in self.handout(stem).cells if f"`{NUMERIC}`" in cell.source]
        junk, a, b = (float(x) / 100 for x in re.findall(r"([\d.]+)%", question.source))
        return {"word": (word := junk * a + (1 - junk) * b), "posterior": junk * a / word}

    def submit(self, name, notebook, between=None):
        """``between`` is a cell of code that goes after the first answer."""
        if between:
            notebook.cells.insert(4, new_code_cell(between))
        (path := self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(notebook), encoding="utf-8")

    def grade(self, *options, source=None):
        self.result = command("grade", self.course, source or self.inbox, *options)
        assert self.result.exit_code == 0, self.result.output
        return self.grades()

    def grades(self):
        return {row["id"]: row for row in rows_of(self.course / "grades.csv")}

    def marks(self):
        return rows_of(self.course / "marks.csv") if (self.course / "marks.csv").exists() else []

    def add_marks(self, *rows):
        """As an instructor adds rows of id, exercise and mark to the table, and grades again."""
        with (self.course / "marks.csv").open("a", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
        assert command("grade", self.course).exit_code == 0
        return self.grades()

    def page(self, path):
        return (self.course / path).read_text(encoding="utf-8")


def executed(notebook, order=None):
    """As a student leaves it after running all its cells, or those at the positions ``order``."""
    client = NotebookClient(notebook, allow_errors=True, record_timing=False)
    with client.setup_kernel():
        for position in range(len(notebook.cells)) if order is None else order:
            client.execute_cell(notebook.cells[position], position)
    return notebook


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def outcome(row):
    return row["status"], row["score"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
