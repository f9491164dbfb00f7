"""``bayes-tutorial classify`` on 100,000 and a million invented rows, and past its limits."""

import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from bayes_tutorial.files import write_table
from bayes_tutorial.files.limits import LIMITS

START, SMALL, LARGE = 1000, 100_000, 1_000_000
JOBS = {
    "test file, report": "--train few.csv --test rows.txt",
    "test file, --json": "--train few.csv --test rows.txt --json",
    "test file, --out csv": "--train few.csv --test rows.txt --out out.csv --force",
    "both files, --plot": "--train rows.csv --test rows.txt --plot out.png --force",
    "cross-validation": "--train rows.csv",
    "xlsx training file": "--train rows.xlsx --test few.csv",
}
# A child's peak memory starts from its parent's, so a small process stands between.
METER = """
import resource, subprocess, sys
command = [sys.executable, "-c", "from bayes_tutorial.commands import main; main()", *sys.argv[1:]]
status = subprocess.run(command, capture_output=True).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def cost(options: str, status: int = 0) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of one run."""
    command = [sys.executable, "-c", METER, "classify", *options.split()]
    ended, seconds, peak = subprocess.check_output(command, text=True).split()
    if int(ended) != status:
        raise RuntimeError(f"classify {options} ended with status {ended}")
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def people(count: int) -> pd.DataFrame:
    """Four decimals, so that few values repeat: the reader parses each distinct one once."""
    random = np.random.default_rng(count)
    male = random.random(count) < 0.5
    X = random.normal([162, 55], [6, 7], (count, 2)) + np.outer(male, [12, 12])
    return pd.DataFrame(X.round(4), columns=["height", "weight"]).assign(
        sex=np.where(male, "m", "f")
    )


def costs_at(count: int) -> list[tuple[float, float]]:
    rows = people(count)
    rows.to_csv("rows.txt", sep=" ", header=False, index=False)
    write_table(rows, "rows.csv")
    write_table(rows, "rows.xlsx")
    return [cost(options) for options in JOBS.values()]


def growth() -> pd.DataFrame:
    write_table(people(100), "few.csv")
    start, small, large = (np.array(costs_at(count)) for count in (START, SMALL, LARGE))
    ratios = (large - start) / (small - start)
    columns = [
        f"{what}, {when}" for when in ("100,000", "million", "growth") for what in ("s", "MB")
    ]
    table = pd.DataFrame(np.hstack([small, large, ratios]), index=list(JOBS), columns=columns)
    return table.reset_index(names="job")


def refusals() -> pd.DataFrame:
    Path("long.txt").write_text("170 60 m\n" * (LIMITS["lines"] + 1))
    with Path("heavy.txt").open("wb") as file:
        file.truncate(LIMITS["bytes"] + 1)
    files = {"too many lines": "long.txt", "too many bytes": "heavy.txt"}
    rows = [[fault, *cost(f"--train {name}", status=1)] for fault, name in files.items()]
    return pd.DataFrame(rows, columns=["file", "s", "MB"])


def run() -> dict[str, pd.DataFrame]:
    with TemporaryDirectory() as folder, chdir(folder):
        return {
            "CPU time and peak memory. Growth leaves out the cost of 1,000 rows: "
            "10 is in proportion": growth(),
            "Refusing a file past the limits": refusals(),
        }
