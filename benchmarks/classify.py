"""``bayes-tutorial classify`` on a class's files, on up to a million rows, and past its limits."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pandas as pd

from bayes_tutorial.files import write_table
from bayes_tutorial.files.limits import LIMITS

from .report import Row

CLASS, START, SMALL, LARGE = 100, 1000, 100_000, 1_000_000
RUNS = 3
JOBS = {
    "--test": "--train rows.csv --test rows.txt",
    "--json": "--train few.csv --test rows.txt --json",
    "--out": "--train few.csv --test rows.txt --out out.csv --force",
    "cross-validated": "--train rows.csv",
    "xlsx": "--train rows.xlsx --test few.csv",
}
# Imports vary between runs by as much as 100,000 rows take, so each run notes what its own took.
COMMAND = """
import pathlib, time
import bayes_tutorial.commands.classify.result
from bayes_tutorial.commands import main
pathlib.Path("imports").write_text(str(time.process_time()))
main()
"""
# What a student would write instead. It checks nothing, and reads only these clean files.
SCRIPT = """
import pandas as pd
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
train = pd.read_csv("rows.csv")
test = pd.read_csv("rows.txt", sep=" ", names=train.columns)
y, truth = train.pop("sex"), test.pop("sex")
model = QuadraticDiscriminantAnalysis().fit(train, y)
print(model.predict_proba(test), confusion_matrix(truth, model.predict(test)))
"""
# A child's peak memory starts from its parent's, so a small process stands between.
METER = """
import resource, subprocess, sys
status = subprocess.run([sys.executable, "-c", *sys.argv[1:]], capture_output=True).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    importing: float
    """The seconds of the command that go on its imports."""

    @property
    def of_work(self) -> np.ndarray:
        return np.array([self.seconds - self.importing, self.megabytes])

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def cost(program: str, *arguments: str, status: int = 0) -> Cost:
    """The CPU time and peak memory of a fresh process, in its fastest run."""
    costs = []
    for _ in range(RUNS):
        command = [sys.executable, "-c", METER, program, *arguments]
        ended, seconds, peak = subprocess.check_output(command, text=True).split()
        if int(ended) != status:
            raise RuntimeError(f"{arguments or program} ended with status {ended}")
        megabytes = int(peak) / 2 ** (20 if sys.platform == "darwin" else 10)
        importing = float(Path("imports").read_text()) if program == COMMAND else 0
        costs.append(Cost(float(seconds), megabytes, importing))
    return min(costs)


def classify(options: str, status: int = 0) -> Cost:
    return cost(COMMAND, "classify", *options.split(), status=status)


def people(count: int, seed: int) -> pd.DataFrame:
    """Invented, with four decimals so that few values repeat."""
    random = np.random.default_rng(seed)
    male = random.random(count) < 0.5
    X = random.normal([162, 55], [6, 7], (count, 2)) + np.outer(male, [12, 12])
    frame = pd.DataFrame(X.round(4), columns=["height", "weight"])
    return frame.assign(sex=np.where(male, "m", "f"))


def costs_at(count: int) -> dict[str, Cost]:
    table = people(count, seed=1)
    people(count, seed=2).to_csv("rows.txt", sep=" ", header=False, index=False)
    write_table(table, "rows.csv")
    write_table(table, "rows.xlsx")
    jobs = {job: classify(options) for job, options in JOBS.items()}
    return jobs | {"script": cost(SCRIPT)}


def against_the_script(count: int, costs: dict[str, Cost]) -> Row:
    ours, theirs = costs["--test"], costs["script"]
    ratio, detail = theirs.seconds / ours.seconds, f"{ours} against {theirs}"
    return Row(f"classify, {count:,} rows", "pandas and QDA", ratio, "> 1", ratio > 1, detail)


def growth(job: str, start: Cost, small: Cost, large: Cost) -> Row:
    """Time or memory, whichever grows more, less the cost of starting. 10 is in proportion."""
    ratio = max((large.of_work - start.of_work) / (small.of_work - start.of_work))
    work, detail = f"classify {job}, {LARGE:,} rows", f"{large} against {small}"
    return Row(work, f"{SMALL:,} rows", ratio, "< 13", ratio < 13, detail)


def refusals(reading: Cost) -> Iterator[Row]:
    Path("lines.txt").write_text("170 60 m\n" * (LIMITS["lines"] + 1))
    with Path("bytes.txt").open("wb") as file:
        file.truncate(LIMITS["bytes"] + 1)
    Path("columns.txt").write_text("1," * 40_000_000)
    for unit in ("lines", "bytes", "columns"):
        refusal = classify(f"--train {unit}.txt", status=1)
        ratio = refusal.seconds / reading.seconds
        yield Row(f"Refuse too many {unit}", "a small run", ratio, "< 2", ratio < 2, str(refusal))


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, chdir(folder):
        write_table(people(CLASS, seed=3), "few.csv")
        costs = {count: costs_at(count) for count in (CLASS, START, SMALL, LARGE)}
        table = [
            *(against_the_script(count, costs[count]) for count in (CLASS, SMALL, LARGE)),
            *(growth(job, *(costs[count][job] for count in (START, SMALL, LARGE))) for job in JOBS),
            *refusals(costs[CLASS]["--test"]),
        ]
    yield from table  # back in the caller's folder
